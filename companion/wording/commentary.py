"""Sentences that describe moves. `news.py` chooses which of them a screen shows."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple, assert_never

from companion.rules import betting, hand, moves, staking
from companion.rules.cards import CARDS
from companion.rules.chips import CENTRE
from companion.rules.log import Entry, GameLog
from companion.rules.steps import Step
from companion.rules.table import Stakes, Status, Table
from companion.taps import undoing
from companion.wording.house_rules import CHIP_RULES
from companion.wording.sentence import join_texts, say
from companion.wording.words import counted, listed, money, name_list, up_or_down, who

_MOST_STEPS_SEARCHED = 40
_ROUTINE = ("bet", "bets", "sit_out", "clear_bet", "deal")


class Line(NamedTuple):
    """A line of commentary in two parts, so that a screen can highlight the first."""

    lead: str
    """The opening words, such as who has won what. It may be empty."""
    rest: str
    aloud: bool = True
    """False for a line that is shown, but is not read out by a screen reader or by "Speak"."""

    @property
    def sentence(self) -> str:
        return say("{}{}", self.lead, self.rest)

    def __str__(self) -> str:
        return self.lead + self.rest


def latest(log: GameLog, me: int | None = None) -> Line | None:
    """Return a line about the last tap, if there was one. The player `me` is called "you"."""
    if undone := undoing.just_taken_back(log):
        told = join_texts(" ", (tell_entry(log, entry, me).sentence for entry in undone))
        return Line("", say("Undone: {}", told))
    if log.latest is None:
        return None
    first, *others = (tell_entry(log, entry, me) for entry in reversed(log.latest_tap()))
    return Line(first.lead, join_texts(" ", [first.rest, *(line.sentence for line in others)]))


def bets_lost(log: GameLog) -> list[str]:
    """Return sentences for the board about phone bets that an undo or a correction took back.

    A bet is left out if its player has chosen again.
    """
    table = log.table
    lost = [
        bet
        for bet in undoing.bets_lost(log)
        if bet.round > table.round or not betting.has_chosen(table, bet.player)
    ]
    sentences: list[str] = []
    for (number, cause), bets in groupby(lost, key=lambda bet: (bet.round, bet.cause)):
        names = name_list(table.player(bet.player).name for bet in bets)
        what = "Undo" if cause == "Undo" else "A correction"
        sentences.append(say("{} took back what {} chose for round {:,}.", what, names, number))
    if to_bet := [table.player(bet.player).name for bet in lost if _can_bet_again(table, bet)]:
        sentences.append(say("{} must bet again.", name_list(to_bet)))
    return sentences


def own_bet_lost(log: GameLog, me: int) -> str:
    """Return a sentence for a player whose bet was taken back, or "" if it was not."""
    for bet in undoing.bets_lost(log):
        if bet.player == me:
            advice = " Bet again." if _can_bet_again(log.table, bet) else ""
            return f"The banker’s {bet.cause} took your bet back in round {bet.round:,}.{advice}"
    return ""


def _can_bet_again(table: Table, bet: undoing.LostBet) -> bool:
    is_open = table.hand == (bet.round, "betting")
    return is_open and table.player(bet.player) in betting.still_to_choose(table)


def earlier(log: GameLog, me: int | None, count: int) -> list[Line]:
    """Return up to `count` lines about the plays before the latest one, newest first.

    Bets, sitting out and deals are left out.
    """
    # The last step is the latest news, unless the latest move took it back or replaced it.
    skip = 0 if log.latest and log.latest.move.type in ("undo", "correct") else 1
    steps = islice(log.steps(), skip, _MOST_STEPS_SEARCHED)
    notable = (step for step in steps if step.move.type not in _ROUTINE)
    return [_Teller(step, me).line() for step in islice(notable, count)]


def tell_entry(log: GameLog, entry: Entry, me: int | None = None) -> Line:
    if entry.target:
        done = "Undone" if entry.move.type == "undo" else "Redone"
        return Line("", say("{}: {}", done, tell_entry(log, entry.target, me).sentence))
    if isinstance(entry.move, moves.Correct):
        effect = correction_effect(log.table_before(entry), entry.steps[-1].after)
        return Line(f"Round {entry.move.round} corrected.", say(" {}", effect))
    return tell(entry.steps[-1], me)


def correction_effect(before: Table, after: Table) -> str:
    """Return a sentence on whose chips differ between two tables: "Ann down 3, Cai up 3"."""
    was, now = betting.shown(before), betting.shown(after)
    changes = [
        say("{} {}", who(after, player.id), up_or_down(now[player.id] - was[player.id]))
        for player in after.players
        if now[player.id] != was[player.id]
    ]
    return say("{}.", join_texts(", ", changes)) if changes else "Nobody’s chips change."


def tell(step: Step, me: int | None = None) -> Line:
    """Return a line about one play and its effects. The player `me` is called "you"."""
    line = _Teller(step, me).line()
    return Line(line.lead, join_texts(" ", [line.rest, *_aftermath(step)]))


class _Teller:
    """Describes one play in a sentence. The player `me` is called "you"."""

    def __init__(self, step: Step, me: int | None) -> None:
        self.step = step
        self.me = me

    def does(self, player: int, verb: str, to_you: str = "") -> str:
        """Return "Ann bets" or "You bet". Give `to_you` for an irregular verb, such as "are"."""
        if player == self.me:
            return f"You {to_you or verb.removesuffix('s')}"
        return say("{} {}", who(self.step.after, player), verb)

    def line(self) -> Line:
        before, after, move = self.step.before, self.step.after, self.step.move
        match move.type:
            case "horse":
                return self.horse(move.player, move.horse)
            case "went_out":
                return self.went_out(move.player)
            case "pay":
                payee = "you" if move.to == self.me else who(after, move.to)
                pays = say("{} {:,}", self.does(move.player, "pays"), move.chips)
                return Line(pays, say(" to {}.", payee))
            case "bet":
                plain = self.bet(move)
            case "bets":
                names = name_list(after.player(bet.player).name for bet in move.bets)
                plain = say("Bets are in for {}.", names)
            case "sit_out":
                plain = say("{} this round out.", self.does(move.player, "sits"))
            case "clear_bet":
                whose = "Your" if move.player == self.me else say("{}’s", who(after, move.player))
                plain = say("{} bet is cleared.", whose)
            case "deal":
                assert after.last_dealer, "a deal has a dealer"
                plain = say("{} round {:,}.", self.does(after.last_dealer, "deals"), after.round)
            case "abandon":
                left = counted(after.chips[CENTRE], "chip")
                plain = f"The hand is stopped, leaving {left} in the centre."
            case "end":
                plain = "The banker ends the game."
            case "top_up":
                plain = say(
                    "{} {}.", self.does(move.player, "borrows"), counted(move.chips, "chip")
                )
            case "hand_back":
                chips = counted(move.chips, "borrowed chip")
                plain = say("{} back {}.", self.does(move.player, "hands"), chips)
            case "join":
                stack = counted(after.terms.starting_chips, "chip")
                plain = say("{} with {}.", self.does(len(after.players), "joins"), stack)
            case "leave":
                stack = counted(after.chips[move.player], "chip")
                plain = say("{} with {}.", self.does(move.player, "leaves"), stack)
            case "come_back":
                plain = say("{} back.", self.does(move.player, "is", "are"))
            case "rename":
                plain = say(
                    "{} is now called {}.", who(before, move.player), who(after, move.player)
                )
            case "change":
                plain = join_texts(
                    " ", dict.fromkeys(_changed(after, field) for field in move.changed)
                )
            case "count":
                missed = f", after {counted(move.rounds, 'round')} without the app"
                plain = f"The chip counts are fixed{missed if move.rounds else ''}."
            case "close":
                plain = f"{counted(after.on_horses, 'chip')} on the horses, left unclaimed."
            case _:
                assert_never(move)
        return Line("", plain)

    def bet(self, move: moves.Bet) -> str:
        table, player = self.step.after, move.player
        kind = staking.of(table)
        old, new = self.step.before.bets.get(player), table.bets[player]
        if not kind.picks:
            return say("{} in.", self.does(player, "is", "are"))
        if kind.spreads:
            return say("{} {}.", self.does(player, "has", "have"), _on_each(new))
        now = listed(CARDS[horse] for horse in new)
        if old and old != new:
            was = listed(CARDS[horse] for horse in old)
            return say("{} bet from the {} to the {}.", self.does(player, "changes"), was, now)
        return say("{} on the {}.", self.does(player, "bets"), now)

    def horse(self, player: int, horse: str) -> Line:
        if pot := self.step.before.chips[horse]:
            how = " in the face-up deal" if self.step.before.phase == "finished" else ""
            takes = say("{} {:,}", self.does(player, "takes"), pot)
            return Line(takes, f" from the {CARDS[horse]}{how}.")
        plays = self.does(player, "plays")
        return Line("", say("{} the {}, with nothing on it.", plays, CARDS[horse]))

    def went_out(self, player: int) -> Line:
        pot = self.step.before.chips[CENTRE]
        for_cards = sum(each.chips for each in self.step.transfers if each.why == "cards")
        lead, rest = say("{} out", self.does(player, "goes", "go")), ""
        if pot:
            lead = say("{} and {} {:,}", lead, "take" if player == self.me else "takes", pot)
            rest += " from the centre"
        if for_cards:
            rest += f", with {for_cards:,} for the cards left"
        return Line(lead, f"{rest}.")


def _on_each(stakes: Stakes) -> str:
    return listed(f"{chips:,} on the {CARDS[horse]}" for horse, chips in stakes.items())


def _changed(table: Table, field: str) -> str:
    """Return a sentence that gives the new value of one setting."""
    terms = table.terms
    if field in CHIP_RULES:
        return CHIP_RULES[field].told(getattr(terms, field))
    match field:
        case "title":
            return f"The game is now called “{terms.title}”." if terms.title else "No title now."
        case "house_rules":
            return "The house rules have changed." if terms.house_rules else "No house rules now."
        case "rounds" if table.is_last_round:
            return f"Round {table.round:,} is the last."
        case "rounds":
            return f"The game now lasts {counted(terms.rounds, 'round')}."
        case "horses":
            return f"The horses are now the {listed(CARDS[horse] for horse in terms.horses)}."
        case "seats":
            names = name_list(player.name for player in table.seated or table.players)
            return say("The seats now go {}.", names)
        case "dealer" if table.named_dealer:
            return say("{} deals next.", who(table, table.named_dealer))
        case "chip_value" | "currency" if terms.chip_value:
            return f"A chip is now worth {money(terms.chip_value, terms.currency)}."
        case "chip_value" | "currency":
            return "The game is not for money."
    return "The settings have changed."


def _aftermath(step: Step) -> Iterator[str]:
    """Yield a sentence for each side effect of a play, such as a player going broke."""
    before, after = step.before, step.after
    if step.move.type == "deal" and (leader := hand.leader(after)):
        yield say("{} plays first.", who(after, leader.id))
    if step.ends_round and after.on_horses:
        yield _left_on_the_horses(after)
    if step.ends_round and after.phase != "finished":
        if after.ante > before.ante:
            yield f"The ante rises to {after.ante:,}."
        if after.is_last_round:
            yield f"Round {after.round:,} is the last."
    was_betting = before.phase == after.phase == "betting" and before.bets
    if step.move.type in ("count", "change") and was_betting and not after.bets:
        yield "The bets are handed back, to be made again."
    if step.ends_round or step.move.type in ("pay", "hand_back", "count"):
        if names := newly(before, after, "broke"):
            yield say("{} broke.", _are(names))
        if names := newly(before, after, "out"):
            yield say("{} out of the game.", _are(names))


def _are(names: list[str]) -> str:
    """Return "Ann is" or "Ann and Bob are"."""
    return say("{} {}", name_list(names), "is" if len(names) == 1 else "are")


def newly(before: Table, after: Table, status: Status) -> list[str]:
    """Return the names of the players who have this status in `after`, but not in `before`."""
    had_it = {player.id for player in before.players if before.status(player) == status}
    return [p.name for p in after.players if after.status(p) == status and p.id not in had_it]


def _left_on_the_horses(table: Table) -> str:
    pots = [
        (table.chips[horse], CARDS[horse]) for horse in table.terms.horses if table.chips[horse]
    ]
    if len(pots) > 2:
        return f"{table.on_horses:,} stay on the horses."
    (chips, horse), *others = pots
    parts = [f"{chips:,} {'stays' if chips == 1 else 'stay'} on the {horse}"]
    parts += [f"{chips:,} on the {horse}" for chips, horse in others]
    return f"{listed(parts)}."
