"""One-line notes in the history."""
