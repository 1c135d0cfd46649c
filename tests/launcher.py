"""`boxcars` with loaded dice: faces come from the file named in LOADED_DICE while it has any."""

import os
import threading
from collections.abc import Sequence
from pathlib import Path

from config.cli import main
from rolls import dice

fair_draw = dice.draw
turn = threading.Lock()


def loaded_draw(sides: Sequence[int]) -> list[int]:
    file = Path(os.environ["LOADED_DICE"])
    with turn:
        loaded = file.read_text().split()
        if loaded:
            file.write_text(" ".join(loaded[len(sides) :]))
    faces = [int(face) for face in loaded[: len(sides)]]
    assert all(1 <= face <= most for face, most in zip(faces, sides, strict=False)), (faces, sides)
    return faces + fair_draw(sides[len(faces) :])


if __name__ == "__main__":
    dice.draw = loaded_draw
    main()
