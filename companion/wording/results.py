"""Sentences about how a game stands or ended, such as who wins."""

from companion.evening.evening import Evening
from companion.rules import people, settle
from companion.rules.standings import (
    Standing,
    anyone_topped_up,
    did_not_play,
    leaders,
    never_got_going,
    standings,
    unclaimed,
)
from companion.rules.table import Table
from companion.wording.commentary import Line
from companion.wording.sentence import say
from companion.wording.words import counted, money, name_list, up_or_down, who


def headline(table: Table, decided: bool) -> Line:
    """Say who wins or, until that is decided, who is ahead."""
    if never_got_going(table):
        return Line("", "No winner: the game never got going")
    first = leaders(table)
    if not decided and len(first) == len(table.players):
        return Line("", "Everyone is level")
    if len(first) == 1:
        verb = "wins" if decided else "is ahead"
    else:
        verb = "win" if decided else "are ahead"
    names = name_list(row.player.name for row in first)
    return Line(names, f" {verb}{_winning_score(table, first)}")


def outcome(evening: Evening, code: str) -> Line:
    """Say in a few words who won one of an evening's games, or how it stands."""
    summary = evening.games[code].summary
    if summary.is_false_start:
        return Line("", "Ended before it got going")
    if not summary.decided:
        return Line("", "A face-up deal to come" if summary.finished else "Not finished")
    sittings = evening.sittings_in(code)
    winners = [evening.people[s.person] for s in sittings if s.result and s.result.won]
    return Line(name_list(winners), " won")


def _winning_score(table: Table, first: list[Standing]) -> str:
    leader = first[0]
    if anyone_topped_up(table):
        if leader.net == 0:
            return ", level"
        return f", {abs(leader.net):,} {'up' if leader.net > 0 else 'down'}"
    if leader.player.away and table.terms.format == "elimination":
        # Everyone has dropped out, so the places go by who lasted longest and not by chips.
        return ""
    chips = counted(leader.chips, "chip")
    return f" with {chips}" if len(first) == 1 else f" with {chips} each"


def score_and_detail(table: Table, row: Standing) -> tuple[str, str]:
    """Return the score that a player is ranked by, and a detail: ("23 chips", "up 3")."""
    chips, net = counted(row.chips, "chip"), up_or_down(row.net)
    if did_not_play(table, row):
        return "Did not play", ""
    if row.player.away and table.terms.format == "elimination":
        return f"Lasted {counted(row.player.dropped_after, 'round')}", net
    if anyone_topped_up(table):
        return net.capitalize(), chips + loan_note(table, row)
    return chips, net


def loan_note(table: Table, row: Standing) -> str:
    """Return text such as ", borrowed 10" if the player has borrowed chips, or else ""."""
    borrowed = people.topped_up_by(table, row.player)
    return f", borrowed {borrowed:,}" if borrowed else ""


def sums_with_shares(table: Table) -> list[tuple[str, str]]:
    """Return (explanation, total) for the money that each player won or lost.

    The explanation splits the total into their own chips and their share of the unclaimed chips.
    """
    owed, currency = settle.owed(table), table.terms.currency
    lines: list[tuple[str, str]] = []
    for row in standings(table):
        for_chips = settle.owed_at_the_door(table, row.player)
        share = owed[row.player.id] - for_chips
        plus = f"+ {money(share, currency)} share" if share else "and no share"
        sentence = say(
            "{}: {} in chips {}", who(table, row.player.id), money(for_chips, currency), plus
        )
        lines.append((sentence, money(owed[row.player.id], currency)))
    return lines


def rounds_played(table: Table) -> str:
    """Say how many rounds have been played: "10 rounds", or "4 rounds so far"."""
    rounds = counted(table.rounds_played, "round")
    return rounds if table.phase == "finished" else f"{rounds} so far"


def unknown_rounds_note(rounds: int) -> str:
    """Say that this many rounds were played without the app. Return "" for 0."""
    if rounds == 0:
        return ""
    if rounds == 1:
        return "1 round was played without the app, so who won what in it is unknown."
    return f"{rounds:,} rounds were played without the app, so who won what in them is unknown."


def unclaimed_note(table: Table) -> str:
    """Say what becomes of the chips left on the table at the end, or nothing if there are none."""
    chips = unclaimed(table)
    if not chips:
        return ""
    went_unclaimed = f"{counted(chips, 'chip')} went unclaimed"
    if not settle.applies(table):
        return f"{went_unclaimed}."
    value = money(settle.unclaimed_worth(table), table.terms.currency)
    return f"{went_unclaimed}, so those still at the table share {value} equally."
