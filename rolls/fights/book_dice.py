"""Dice as older books print them, such as 2-8, or as an average with its dice: 9 (2d8)."""

import re

RANGE = r"(?P<low>\d{1,3}) ?[-–] ?(?P<high>\d{1,3})"


def as_dice(text: str) -> str:
    """A range becomes the dice that give it. Anything else is a formula already."""
    if not (match := re.fullmatch(RANGE, text)):
        return text
    low, high = int(match["low"]), int(match["high"])
    if low >= high:
        return text
    if low and high % low == 0:
        return f"{low}d{high // low}"
    return f"1d{high - low + 1}{low - 1:+}"


def health_dice(text: str) -> str:
    with_average = re.fullmatch(r"\d+ ?\((\d*d[^()]+)\)", text, re.IGNORECASE)
    return with_average[1] if with_average else as_dice(text)
