"""The questions that the banker must answer about a spreadsheet. None has a default answer."""

import hashlib
from collections.abc import Mapping
from typing import NamedTuple


class Question(NamedTuple):
    name: str
    """The name of its field in the form."""
    text: str
    options: dict[str, str]
    """A map from each answer's form value to its label."""
    about: str
    """A hash of the cells that the question is about, used to notice if they are edited."""
    answer: str | None


class Questions:
    """Collects the questions asked about a spreadsheet, and looks up their answers in the form."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self.asked: list[Question] = []

    def ask(self, name: str, text: str, options: dict[str, str], about: object = "") -> str | None:
        """Return the answer to this question, or None if it has not been given yet.

        `about` is the part of the spreadsheet that is in doubt. If the banker edits that part, the
        old answer is dropped and the question is asked again.
        """
        answer, subject = self._answers.get(name), digest(about)
        if answer not in options or self._answers.get(f"{name}_about", subject) != subject:
            answer = None
        self.asked.append(Question(name, text, options, subject, answer))
        return answer

    @property
    def all_answered(self) -> bool:
        return all(question.answer for question in self.asked)


def digest(value: object) -> str:
    """Return a short hash of a value, to put in a hidden form field."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]
