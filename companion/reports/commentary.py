"""What just happened, in words."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from companion.reports.words import chip_price, counted, listed, signed, who
from companion.rules import betting, moves
from companion.rules.cards import CARDS
from companion.rules.chips import CENTRE
from companion.rules.night import Entry, Night
from companion.rules.steps import Step
from companion.rules.table import Table


class Line(NamedTuple):
    lead: str
    """The words to pick out, when chips have been won."""
    rest: str

    def __str__(self) -> str:
        return self.lead + self.rest


def latest(night: Night, me: int | None = None) -> Line | None:
    """The last move recorded, which may be an undo, a redo or a correction."""
    if night.latest is None:
        return None
    if night.latest.move.type == "undo" and night.undone:
        return Line("", f"Undone: {_tell_entry(night, night.undone.entry, me)}")
    assert night.top, "only an undo can leave nothing in force"
    line = _tell_entry(night, night.top, me)
    return Line("", f"Redone: {line}") if night.latest.move.type == "redo" else line


def recent(night: Night, me: int | None, count: int) -> list[Line]:
    """The latest move, then what came before it less the bets. Newest first."""
    first = latest(night, me)
    if first is None:
        return []
    told_already = night.latest is not None and night.latest.move.type not in ("undo", "correct")
    earlier = islice(night.steps(), int(told_already), 40)
    notable = (step for step in earlier if step.move.type not in ("bet", "bets", "sit_out", "deal"))
    return [first, *(_Teller(step, me).line() for step in islice(notable, count - 1))]


def _tell_entry(night: Night, entry: Entry, me: int | None) -> Line:
    if isinstance(entry.move, moves.Correct):
        effect = correction_effect(night.table_before(entry), entry.steps[-1].after)
        return Line(f"Round {entry.move.round} corrected.", f" {effect}")
    return tell(entry.steps[-1], me)


def correction_effect(before: Table, after: Table) -> str:
    was, now = betting.shown(before), betting.shown(after)
    changes = [
        f"{who(after, player.id)} {signed(now[player.id] - was[player.id])}"
        for player in after.players
        if now[player.id] != was[player.id]
    ]
    return f"{', '.join(changes)}." if changes else "Nobody’s chips change."


def tell(step: Step, me: int | None = None) -> Line:
    """One play, told to everyone or to the player `me`."""
    lead, rest = _Teller(step, me).line()
    return Line(lead, " ".join([rest, *_aftermath(step)]))


class _Teller:
    def __init__(self, step: Step, me: int | None) -> None:
        self.step = step
        self.me = me

    def does(self, player: int, verb: str, to_you: str = "") -> str:
        if player == self.me:
            return f"You {to_you or verb.removesuffix('s')}"
        return f"{who(self.step.after, player)} {verb}"

    def line(self) -> Line:
        match self.step.move:
            case moves.Horse(player=player, horse=horse):
                return self.horse(player, horse)
            case moves.WentOut(player=player):
                return self.went_out(player)
            case moves.Pay(player=player, to=to, chips=chips):
                payee = "you" if to == self.me else who(self.step.after, to)
                return Line(f"{self.does(player, 'pays')} {chips:,}", f" to {payee}.")
        return Line("", self.plain())

    def horse(self, player: int, horse: str) -> Line:
        if pot := self.step.before.chips[horse]:
            how = " in the face-up deal" if self.step.before.phase == "finished" else ""
            return Line(f"{self.does(player, 'takes')} {pot:,}", f" from the {CARDS[horse]}{how}.")
        return Line("", f"{self.does(player, 'plays')} the {CARDS[horse]}, with nothing on it.")

    def went_out(self, player: int) -> Line:
        pot = self.step.before.chips[CENTRE]
        for_cards = sum(each.chips for each in self.step.transfers if each.why == "cards")
        takes = f" and take{'s' * (player != self.me)} {pot:,}" if pot else ""
        return Line(
            f"{self.does(player, 'goes', 'go')} out{takes}",
            (" from the centre" if pot else "")
            + (f", with {for_cards:,} for the cards left." if for_cards else "."),
        )

    def plain(self) -> str:
        before, after = self.step.before, self.step.after
        match self.step.move:
            case moves.Bet(player=player, horse=None):
                return f"{self.does(player, 'is', 'are')} in."
            case moves.Bet(player=player, horse=str(horse)):
                if (old := before.bets.get(player)) and old != horse:
                    changes = self.does(player, "changes")
                    return f"{changes} bet from the {CARDS[old]} to the {CARDS[horse]}."
                return f"{self.does(player, 'bets')} on the {CARDS[horse]}."
            case moves.Bets(bets=bets):
                return f"Bets are in for {listed(after.player(bet.player).name for bet in bets)}."
            case moves.SitOut(player=player):
                return f"{self.does(player, 'sits')} this round out."
            case moves.Deal() if after.last_dealer:
                return f"{self.does(after.last_dealer, 'deals')} round {after.round:,}."
            case moves.Abandon():
                left = counted(after.chips[CENTRE], "chip")
                return f"The hand is stopped, leaving {left} in the centre."
            case moves.TopUp(player=player, chips=chips):
                return f"{self.does(player, 'buys')} {counted(chips, 'more chip')}."
            case moves.Join():
                stack = counted(after.terms.starting_chips, "chip")
                return f"{self.does(len(after.players), 'joins')} with {stack}."
            case moves.Leave(player=player):
                return f"{self.does(player, 'leaves')} with {counted(after.chips[player], 'chip')}."
            case moves.ComeBack(player=player):
                return f"{self.does(player, 'is', 'are')} back."
            case moves.Rename(player=player):
                return f"{who(before, player)} is now called {who(after, player)}."
            case moves.Change() as change:
                return " ".join(dict.fromkeys(_changed(after, field) for field in change.changed))
        return "The banker ends the game."


def _changed(table: Table, field: str) -> str:
    terms = table.terms
    match field:
        case "title":
            return f"The game is now called “{terms.title}”." if terms.title else "No title now."
        case "rounds":
            return f"The game now lasts {counted(terms.rounds, 'round')}."
        case "ante":
            return f"The ante is now {table.ante:,}."
        case "ante_rises_every" if terms.ante_rises_every:
            return f"The ante rises every {counted(terms.ante_rises_every, 'round')}."
        case "ante_rises_every":
            return "The ante no longer rises."
        case "horses":
            return f"The horses are now the {listed(CARDS[horse] for horse in terms.horses)}."
        case "seats":
            return f"The seats now go {listed(p.name for p in table.seated or table.players)}."
        case "dealer" if table.named_dealer:
            return f"{who(table, table.named_dealer)} deals next."
    if terms.chip_value:
        return f"A chip is now worth {chip_price(terms.chip_value, terms.currency)}."
    return "The game is not for money."


def _aftermath(step: Step) -> Iterator[str]:
    before, after = step.before, step.after
    if step.ends_round:
        pots = [(after.chips[horse], horse) for horse in after.terms.horses if after.chips[horse]]
        if pots:
            (first, horse), *others = pots
            stay = f"{first:,} stay{'s' * (first == 1)} on the {CARDS[horse]}"
            yield listed([stay, *(f"{pot:,} on the {CARDS[horse]}" for pot, horse in others)]) + "."
        if after.ante > before.ante and after.phase != "finished":
            yield f"The ante rises to {after.ante:,}."
    if step.ends_round or step.move.type == "pay":
        for status, word in (("broke", "broke"), ("out", "out of the game")):
            names = [
                player.name
                for player in after.players
                if after.status(player) == status
                and before.status(before.player(player.id)) != status
            ]
            if names:
                yield f"{listed(names)} {'is' if len(names) == 1 else 'are'} {word}."


class Label(NamedTuple):
    """A move in a few words, for the undo button. The horse, if any, comes last."""

    words: str
    horse: str | None = None


def label(night: Night, entry: Entry) -> Label:
    move = entry.move
    name = who(night.table, move.player) if hasattr(move, "player") else ""
    match move:
        case moves.Horse():
            got = "gets" if night.table_before(entry).phase == "finished" else "played"
            return Label(f"{name} {got}", move.horse)
        case moves.Join():
            return Label(f"{who(night.table, len(night.table.players))} joining")
        case moves.Correct():
            return Label(f"correcting round {move.round}")
        case moves.Change():
            first, *others = move.changed
            return Label(f"changing the {'settings' if others else _SETTINGS.get(first, first)}")
    return Label(_LABELS[move.type].format(name))


_LABELS = {
    "bet": "{}’s bet",
    "bets": "the bets",
    "sit_out": "{} sits out",
    "deal": "the deal",
    "went_out": "{} went out",
    "abandon": "stopping the hand",
    "end": "ending the game",
    "pay": "{}’s payment",
    "top_up": "{}’s top-up",
    "leave": "{} leaving",
    "come_back": "{} coming back",
    "rename": "renaming {}",
}
_SETTINGS = {"ante_rises_every": "rising ante", "chip_value": "chip value"}
