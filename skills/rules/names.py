import unicodedata

# Unicode does not count a stroke as an accent, but people typing a name do.
_UNSTRUCK = str.maketrans("øłđħı", "oldhi")


def name_key(name: str) -> str:
    """What is left of a name without its case, accents, punctuation and spaces.

    Only the accents of European scripts are dropped: in others a combining mark is a vowel.
    """
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_UNSTRUCK)
    key = "".join(
        letter
        for letter in letters
        if unicodedata.category(letter).startswith(("L", "M", "N", "So"))
        and not "\u0300" <= letter <= "\u036f"
    )
    return key or name.strip()
