import secrets


def random_id() -> str:
    """An id that says nothing of how many others there are: a gap would betray a secret."""
    return secrets.token_hex(8)
