"""Short labels for actions, used on the Undo and Redo buttons and in messages about taps."""

from typing import NamedTuple, assert_never

from companion.rules.cards import CARDS
from companion.rules.log import Entry, GameLog
from companion.rules.table import Table
from companion.taps.actions import Action
from companion.wording.sentence import named, say

_SETTINGS = {
    "ante_rises_every": "rising ante",
    "chip_value": "chip value",
    "dealer_double": "dealer’s stake",
    "house_rules": "house rules",
    "per_card": "payment for cards",
}


class Label(NamedTuple):
    words: str
    horse: str | None = None
    """A horse to show after the words, if any. It is separate so that it can be drawn as a card."""

    def __str__(self) -> str:
        return f"{self.words} {CARDS[self.horse]}" if self.horse else self.words


def entry_label(log: GameLog, entry: Entry) -> Label:
    return label(log.table_before(entry), entry.move)


def label(table: Table, action: Action) -> Label:
    player = getattr(action, "player", None)
    name = next((named(each.name) for each in table.players if each.id == player), "somebody")
    match action.type:
        case "horse":
            return Label(
                say("{} {}", name, "gets" if table.phase == "finished" else "played"), action.horse
            )
        case "bet" | "add_chip":
            return Label(say("{}’s bet", name))
        case "bets":
            return Label("the bets")
        case "same_again":
            return Label("same again")
        case "sit_out":
            return Label(say("{} sits out", name))
        case "deal":
            return Label("the deal")
        case "went_out":
            return Label(say("{} went out", name))
        case "abandon":
            return Label("stopping the hand")
        case "end":
            return Label("ending the game")
        case "pay":
            return Label(say("{}’s payment", name))
        case "clear_bet":
            return Label(say("clearing {}’s bet", name))
        case "hand_back":
            return Label(say("{} handing chips back", name))
        case "count" | "count_up":
            return Label("fixing the counts")
        case "close":
            return Label("leaving the chips unclaimed")
        case "top_up" | "lend":
            return Label(say("{}’s loan", name))
        case "join":
            return Label(say("{} joining", named(action.name)))
        case "leave":
            return Label(say("{} leaving", name))
        case "come_back":
            return Label(say("{} coming back", name))
        case "rename":
            return Label(say("renaming {}", name))
        case "change":
            first, *others = action.changed
            return Label(f"changing the {'settings' if others else _SETTINGS.get(first, first)}")
        case "correct" | "missed_horse":
            return Label(f"correcting round {action.round}")
        case "sit_after":
            return Label("changing the seats")
        case "free_seat":
            return Label(say("freeing {}’s seat", name))
        case "let_phones_bet":
            return Label("bets from phones")
        case "no_change" | "invalid_form":
            return Label("the form")
        case "undo" | "redo":
            return Label(action.type.title())
        case _:
            assert_never(action)
