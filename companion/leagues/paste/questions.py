"""The questions that a doubtful sheet raises. None has a default, so nothing is ever guessed."""

from collections.abc import Mapping
from typing import NamedTuple


class Question(NamedTuple):
    name: str
    """The name of its field in the form."""
    text: str
    options: dict[str, str]
    """The label of each answer, by its value."""
    answer: str | None


class Questions:
    """Gives each question its answer from the form, and keeps a list of those that were asked."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self.asked: list[Question] = []

    def ask(self, name: str, text: str, options: dict[str, str]) -> str | None:
        """Return the answer to this question, or None if it has not been given yet."""
        answer = self._answers.get(name)
        self.asked.append(Question(name, text, options, answer if answer in options else None))
        return self.asked[-1].answer

    @property
    def all_answered(self) -> bool:
        return all(question.answer for question in self.asked)
