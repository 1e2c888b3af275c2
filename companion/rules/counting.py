"""The `count` move, which sets the app's chips to those that are really on the table."""

from companion.rules import hand, moves
from companion.rules.chips import CENTRE, Account, Balances, Transfer, evened_out
from companion.rules.errors import Illegal
from companion.rules.table import Outcome, Table


def to_count(table: Table) -> Balances:
    """Return each place that a count covers, with the chips that the app has there."""
    places: list[Account] = [*(player.id for player in table.present), *table.terms.horses, CENTRE]
    return {place: table.chips[place] for place in places}


def count(table: Table, move: moves.Count) -> Outcome:
    if move.chips.keys() != {str(player.id) for player in table.present}:
        raise Illegal("A count needs the chips of everyone who is still in, and nobody else’s.")
    if move.horses.keys() != set(table.terms.horses):
        raise Illegal("A count needs the chips on each of this game’s four horses.")
    held, found = to_count(table), {**move.chips, **move.horses, CENTRE: move.centre}
    if total_is_out := why_out(table, sum(found.values())):
        raise Illegal(total_is_out)
    gains = {place: found[str(place)] - chips for place, chips in held.items()}
    transfers = tuple(Transfer(*each, "counted") for each in evened_out(gains))
    after = _after_counted_rounds(table, move.rounds)
    if move.rounds:
        # Somebody who has been sitting out, and whose chips have not moved, is probably not there.
        took_part = [p.id for p in table.present if gains[p.id] or p.id not in table.sat_out_a_deal]
        after = after.having_played(took_part)._replace(got_going=True)
    dealt = after.round if after.phase == "playing" else after.rounds_played
    return Outcome(after._replace(counted_to=dealt), transfers)


def why_out(table: Table, total: int) -> str | None:
    """Return what is wrong with a count that comes to this total, or None if it is right."""
    expected = sum(to_count(table).values())
    if total == expected:
        return None
    difference = f"{abs(total - expected):,} too {'many' if total > expected else 'few'}"
    return f"That makes {total:,}, which is {difference}. Count again."


def _after_counted_rounds(table: Table, rounds: int) -> Table:
    if not rounds:
        return table.cleared("betting") if table.phase == "betting" else table
    if table.phase == "finished":
        raise Illegal("The game is over, so no more rounds can be counted.", "rounds")
    left = table.terms.rounds - table.rounds_played
    if table.terms.format == "rounds" and rounds > left:
        raise Illegal(f"The game has only {left:,} more to play. Add rounds first.", "rounds")
    return hand.after_rounds(table, rounds)
