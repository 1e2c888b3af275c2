"""What to do with the cards, for a table that may never have played."""

from companion.rules import hand
from companion.rules.table import Table
from companion.wording.commentary import Line
from companion.wording.sentence import say
from companion.wording.words import who

_ROUNDS_TAUGHT = 3
_HOW_TO_LEAD = (
    "pick a suit, and play your lowest card in it. Aces are high. "
    "Whoever has that suit’s next card plays it."
)
_HOW_TO_GO_ON = (
    "If nobody has the next card, the last to play picks a suit. "
    "Play a horse to win its chips. Empty your hand to win the round."
)


def coaching(table: Table) -> list[Line]:
    """Return a line for the dealer, a line for whoever plays first, and how the hand goes on.

    The first few rounds spell it all out, and later ones only name the two players. There is
    nothing to say before the deal, or once a horse has been played and the hand is under way.
    """
    leader = hand.leader(table)
    if leader is None or table.last_dealer is None or table.claims:
        return []
    dealer, first = who(table, table.last_dealer), who(table, leader.id)
    if table.round > _ROUNDS_TAUGHT:
        return [Line("", say("{} deals.", dealer)), Line(say("{} plays first.", first), "")]

    hands = hand.hands_dealt(table)
    deal = Line(
        say("{}: deal the whole pack into {} hands,", dealer, hands),
        " one a dummy that nobody sees.",
    )
    if house_rules := table.terms.house_rules:
        return [deal, Line(say("{} plays first.", first), f" House rules: {house_rules}")]
    return [deal, Line(say("{} plays first:", first), f" {_HOW_TO_LEAD}"), Line("", _HOW_TO_GO_ON)]


def reminder(table: Table) -> list[Line]:
    """Return how a hand goes on, during the first few rounds of a game with the usual rules."""
    if table.phase != "playing" or table.round > _ROUNDS_TAUGHT or table.terms.house_rules:
        return []
    return [Line("", _HOW_TO_GO_ON, aloud=False)]
