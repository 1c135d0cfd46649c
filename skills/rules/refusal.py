class Refusal(Exception):
    """A move that is not allowed. The message says why, and what to do next, to a player."""
