"""Checking that each pasted game's chips add up to zero, and are not running totals."""

from collections import defaultdict
from collections.abc import Sequence

from companion.leagues.paste.questions import Questions
from companion.leagues.types import PastResult
from companion.rules.errors import Refusal
from companion.rules.names import name_key
from companion.wording import words
from companion.wording.sentence import join_texts, named, say

_WORST_NAMED = 3
_NO_RUNNING_TOTALS = (
    "Running totals cannot be added, since they do not show who was away or where a season began "
    "again. Paste each game’s own chips in their place: in the spreadsheet, take each total away "
    "from the one after it, and leave a blank for anyone who was away."
)


def ask_what_the_figures_are(
    results: Sequence[PastResult], started_with: int, questions: Questions
) -> None:
    """Ask the banker whether the pasted chips are running totals, and raise `Refusal` if so.

    Nothing is asked if no player is in more than one game.
    """
    first_two: defaultdict[str, list[tuple[str, int, PastResult]]] = defaultdict(list)
    for result in results:
        for name, net, _ in result.scores:
            if len(theirs := first_two[name_key(name)]) < 2:
                theirs.append((name, net, result))
    pairs = [theirs for theirs in first_two.values() if len(theirs) == 2]
    if not pairs:
        return
    # The two readings differ most for whoever was furthest from level after their first game.
    (name, first, earlier), (_, second, later) = max(pairs, key=lambda pair: abs(pair[0][1]))
    question = say(
        "What are the figures? {} has {} on {}, and then {} on {}. After the two, that is {} if "
        "they are each game’s own, and {} if they are running totals.",
        named(name),
        words.signed(first + started_with),
        words.date(earlier.date),
        words.signed(second + started_with),
        words.date(later.date),
        words.up_or_down(first + second),
        words.up_or_down(second),
    )
    options = {"own": "Each game’s own", "running": "Running totals"}
    if questions.ask("figures", question, options) == "running":
        raise Refusal(_NO_RUNNING_TOTALS)


def ask_if_chips_do_not_add_up(
    results: Sequence[tuple[str, PastResult]], questions: Questions
) -> None:
    """Ask the banker about any games in which the wins and losses do not cancel out."""
    totals = [(where, each, sum(score.net for score in each.scores)) for where, each in results]
    wrong = [(where, result, total) for where, result, total in totals if total]
    if not wrong:
        return
    worst = sorted(wrong, key=lambda each: abs(each[2]), reverse=True)[:_WORST_NAMED]
    question = say(
        "The chips of {} do not add up to nothing{}. {} Mend the sheet or a column’s menu, or fill "
        "in “Everyone started with” if they are final stacks. Or were chips left on the horses?",
        words.counted(len(wrong), "game"),
        ", and these are the furthest out" if len(wrong) > len(worst) else "",
        join_texts(
            " ", (say("{} adds up to {}.", at, words.signed(total)) for at, _, total in worst)
        ),
    )
    about = [(result.date, total) for _, result, total in wrong]
    questions.ask("sums", question, {"right": "These are right"}, about)
