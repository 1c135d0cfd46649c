"""Words in a file that may be slips for known ones. Only whoever wrote the file can say."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from skills.files.transfer import MOST_FAULTS, Faults
from skills.rules.names import name_key


class Question(NamedTuple):
    place: str
    word: str
    text: str
    choices: dict[str, str]  # Each answer, and what it means. The word itself means "no slip".
    answer: str  # Empty until it is given.

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


class Questions:
    def __init__(self, answers: Mapping[str, str] | None = None) -> None:
        """An answer is filed under a question's id, or under the word that was asked about."""
        self._answers = {name_key(word): name_key(said) for word, said in (answers or {}).items()}
        self.asked: dict[str, Question] = {}

    @property
    def open(self) -> dict[str, Question]:
        return {id_: question for id_, question in self.asked.items() if not question.answer}

    def meant(
        self, word: str, thing: str, known: Mapping[str, str], place: str, otherwise: str = ""
    ) -> str:
        """The known name that the word stands for, or nothing. `known` is keyed by `name_key`.

        An open question gets its likeliest answer, so that the rest of the file can be checked.
        """
        word = word[:80]
        id_ = name_key(f"{thing} {word}")
        if id_ not in self.asked:
            # A sheet's title is often a shorter or longer form, such as Classes for Social classes.
            keys = get_close_matches(name_key(word), known, 3, 0.7 if thing == "sheet" else 0.85)
            near = list(dict.fromkeys(known[key] for key in keys))
            if not near:
                return ""
            choices = {name: f"Yes, {name}" for name in near}
            choices |= {word: f"No, {otherwise}"} if otherwise else {}
            said = self._answers.get(id_) or self._answers.get(name_key(word))
            answer = next((choice for choice in choices if name_key(choice) == said), "")
            text = f"There is no {thing} “{word}”. Is it “{'” or “'.join(near)}”?"
            self.asked[id_] = Question(place, word, text, choices, answer)
            if len(self.open) > MOST_FAULTS:
                self.insist()
        question = self.asked[id_]
        meant = question.answer or next(iter(question.choices))
        return "" if meant == question.word else meant

    def insist(self) -> None:
        if self.open:
            raise Faults([str(question) for question in self.open.values()])
