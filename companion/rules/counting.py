"""The `count` move, which sets the app's chips to those that are really on the table."""

from companion.rules import hand, moves, people
from companion.rules.chips import BANK, CENTRE, Account, Balances, Transfer, evened_out
from companion.rules.errors import Illegal
from companion.rules.fields import MOST_CHIPS
from companion.rules.table import Outcome, Player, Table


def to_count(table: Table) -> Balances:
    """Return the app's chip balances for the players still in, the horses and the centre."""
    places: list[Account] = [*(player.id for player in table.present), *table.terms.horses, CENTRE]
    return {place: table.chips[place] for place in places}


def count(table: Table, move: moves.Count) -> Outcome:
    if move.chips.keys() != {str(player.id) for player in table.present}:
        raise Illegal("A count needs the chips of everyone who is still in, and nobody else’s.")
    if move.horses.keys() != set(table.terms.horses):
        raise Illegal("A count needs the chips on each of this game’s four horses.")
    check_total(table, move)
    found = _found(move)
    gains = {place: found[str(place)] - chips for place, chips in to_count(table).items()}
    gains[BANK] = -sum(gains.values())
    transfers = tuple(Transfer(*each, "counted") for each in evened_out(gains))
    took_part = _took_part(table, move)
    after = _after_counted_rounds(_with_bought(table, move), move.rounds)
    if move.rounds:
        after = after.having_played(took_part)._replace(got_going=True)
    dealt = after.round if after.phase == "playing" else after.rounds_played
    return Outcome(after._replace(counted_to=dealt), transfers)


def check_total(table: Table, move: moves.Count) -> int:
    """Return the total chips in a `count` move. Raise `Illegal` if it is too high or too low."""
    newly_bought = _all_bought(_with_bought(table, move)) - _all_bought(table)
    expected = sum(to_count(table).values()) + newly_bought
    total = sum(_found(move).values())
    if total != expected:
        difference = f"{abs(total - expected):,} too {'many' if total > expected else 'few'}"
        raise Illegal(f"That makes {total:,}, which is {difference}. Count again.")
    return total


def changes_nothing(table: Table, move: moves.Count) -> bool:
    """Return whether a `count` move adds no rounds and matches the app's chips and loans."""
    held = {str(place): chips for place, chips in to_count(table).items()}
    return not move.rounds and _found(move) == held and _with_bought(table, move) == table


def may_be_absent(table: Table) -> list[Player]:
    """Return the players who are still in, but have not yet played a round.

    If some rounds were played without the app, the banker is asked whether each took part.
    """
    return [player for player in table.present if player.id not in table.played]


def _found(move: moves.Count) -> dict[str, int]:
    return {**move.chips, **move.horses, CENTRE: move.centre}


def _unchanged(table: Table, move: moves.Count, player: Player) -> bool:
    return move.chips.get(str(player.id)) == table.chips[player.id]


def _all_bought(table: Table) -> int:
    return sum(player.bought for player in table.players)


def _with_bought(table: Table, move: moves.Count) -> Table:
    """Return the table with each player's total of bought chips taken from the `count` move."""
    if move.bought is None:
        return table
    people.check_loans_allowed(table)
    if not move.bought.keys() <= move.chips.keys():
        raise Illegal("A count can say what was borrowed only for the players that it counts.")
    for player in table.present:
        bought = move.bought.get(str(player.id), player.bought)
        field = f"bought.{player.id}"
        if bought < table.terms.starting_chips:
            raise Illegal(f"{player.name} cannot have borrowed less than nothing.", field)
        if bought > player.bought + MOST_CHIPS:
            raise Illegal(f"A count can give {player.name} {MOST_CHIPS:,} more at most.", field)
        table = table.with_player(player._replace(bought=bought))
    return table


def _took_part(table: Table, move: moves.Count) -> set[int]:
    """Return the ids of the players who took part in the rounds that a `count` move adds.

    If the move has no `absent` list, a player is assumed absent only if they have sat out before
    and their chips have not changed.
    """
    present = {player.id for player in table.present}
    if move.absent is None:
        unchanged = {player.id for player in table.present if _unchanged(table, move, player)}
        return present - (unchanged & table.sat_out_a_deal)
    if not present.issuperset(move.absent):
        raise Illegal("Only a player who is still in can be absent from a count.")
    if move.absent and present == set(move.absent):
        raise Illegal("Somebody must have played in the rounds that are counted.")
    return present - set(move.absent)


def _after_counted_rounds(table: Table, rounds: int) -> Table:
    if not rounds:
        return table.cleared("betting") if table.phase == "betting" else table
    if table.phase == "finished":
        raise Illegal("The game is over, so no more rounds can be counted.", "rounds")
    left = table.terms.rounds - table.rounds_played
    if table.terms.format == "rounds" and rounds > left:
        raise Illegal(f"The game has only {left:,} more to play. Add rounds first.", "rounds")
    return hand.after_rounds(table, rounds)
