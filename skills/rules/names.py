import unicodedata

# Unicode does not count a stroke as an accent, but people typing a name do.
_UNACCENTED = str.maketrans("øłđħı", "oldhi", "".join(map(chr, range(0x300, 0x370))))
_PLURALS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("men", "man")),
    *(("ves", "f"), ("ves", "fe"), ("ves", "ff")),
)


def unaccented(text: str) -> str:
    """Text without its case, or the accents of European scripts: in others, a mark is a vowel."""
    return unicodedata.normalize("NFKD", text).casefold().translate(_UNACCENTED)


def name_key(name: str) -> str:
    """What is left of a name without its case, accents, punctuation and spaces."""
    key = "".join(
        letter
        for letter in unaccented(name)
        if unicodedata.category(letter).startswith(("L", "M", "N", "So"))
    )
    return key or name.strip()


def singulars_of(key: str) -> set[str]:
    """What an English word could be the plural of."""
    return {key.removesuffix(many) + one for many, one in _PLURALS if key.endswith(many)}
