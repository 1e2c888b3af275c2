"""Reading a paste as the page does when nothing has been touched but the answers given.

The figures are said to be each game's own, unless another answer is given.
"""

from datetime import date

from companion.leagues.paste.columns import suggested_roles
from companion.leagues.paste.questions import Questions
from companion.leagues.paste.reading import read_results
from companion.leagues.paste.spreadsheet import read_spreadsheet

TODAY = date(2026, 12, 31)


class Asked(Exception):
    """ "Add these" would not be offered, as a question is open."""


def read(text, menus=None, started_with=None, **answers):
    spreadsheet, questions = read_spreadsheet(text), Questions({"figures": "own"} | answers)
    roles = suggested_roles(spreadsheet) | (menus or {})
    reading = read_results(spreadsheet, roles, started_with, TODAY, questions)
    for question in questions.asked:
        if not question.answer:
            raise Asked(f"{question.text} {' / '.join(question.options.values())}")
    return reading


def games_in(text, **options):
    """Each game as one line: its date, and then each player's chips, best first."""
    return [
        " ".join([str(result.date), *(f"{name}{net:+}" for name, net, _ in result.scores)])
        for result in read(text, **options).results
    ]
