"""Players who arrive, leave, buy chips, pay one another or are knocked out."""

from companion.rules import betting, moves
from companion.rules.chips import BANK, CENTRE, Transfer
from companion.rules.errors import Illegal
from companion.rules.fields import MOST_AT_TABLE, MOST_IN_GAME
from companion.rules.names import check_visible, same_name
from companion.rules.table import Outcome, Player, Table


def pay(table: Table, move: moves.Pay) -> Outcome:
    payer = table.present_player(move.player)
    if move.to == payer.id:
        raise Illegal(f"{payer.name} must pay somebody else, the centre or a horse.", "to")
    if isinstance(move.to, int):
        table.present_player(move.to)
    elif move.to != CENTRE:
        table.check_horse(move.to)
    held = betting.shown(table)[payer.id]
    if move.chips > held:
        has = f"only {held:,}" if held else "nothing"
        raise Illegal(f"{payer.name} has {has} to pay with.", "chips")
    return _parting_with(table, Transfer(payer.id, move.to, move.chips, "paid"))


def _parting_with(table: Table, payment: Transfer) -> Outcome:
    """Return the outcome of a player paying out chips.

    A player left with no chips is removed from `sitting_out`, because only a player who has chips
    can choose between betting and sitting out.
    """
    if payment.chips == table.chips[payment.source]:
        table = table._replace(sitting_out=table.sitting_out - {payment.source})
    return Outcome(table, (payment,))


def check_loans_allowed(table: Table) -> None:
    if table.terms.format == "elimination":
        raise Illegal("Nobody can borrow chips in an elimination game.")


def top_up(table: Table, move: moves.TopUp) -> Outcome:
    check_loans_allowed(table)
    player = table.present_player(move.player)
    return Outcome(
        table.with_player(player._replace(bought=player.bought + move.chips)),
        (Transfer(BANK, player.id, move.chips, "bought"),),
    )


def topped_up_by(table: Table, player: Player) -> int:
    """Return how many chips a player has bought beyond their starting chips."""
    return player.bought - table.terms.starting_chips


def hand_back(table: Table, move: moves.HandBack) -> Outcome:
    player = table.present_player(move.player)
    extra, held = topped_up_by(table, player), betting.shown(table)[player.id]
    if not extra:
        raise Illegal(f"{player.name} has no loan to hand back.")
    if move.chips > extra:
        raise Illegal(f"{player.name} has borrowed only {extra:,}.", "chips")
    if move.chips > held:
        has = f"only {held:,}" if held else "nothing"
        raise Illegal(f"{player.name} has {has} to hand back.", "chips")
    table = table.with_player(player._replace(bought=player.bought - move.chips))
    return _parting_with(table, Transfer(player.id, BANK, move.chips, "handed back"))


def check_can_join(table: Table) -> None:
    if table.terms.format == "elimination" and table.rounds_played:
        raise Illegal("Nobody can join an elimination game once a round has been played.")
    if len(table.players) >= MOST_IN_GAME:
        raise Illegal(f"A game can have {MOST_IN_GAME} players in all, and this one has.")
    _check_free_seat(table)


def join(table: Table, move: moves.Join) -> Outcome:
    check_can_join(table)
    newcomer = Player(len(table.players) + 1, move.name, table.terms.starting_chips)
    _check_name_is_free(table, newcomer)
    neighbour = table.players[-1] if move.after is None else table.player(move.after)
    seat = table.players.index(neighbour) + 1
    return Outcome(
        table._replace(players=(*table.players[:seat], newcomer, *table.players[seat:])),
        (Transfer(BANK, newcomer.id, newcomer.bought, "bought"),),
    )


def leave(table: Table, move: moves.Leave) -> Outcome:
    player = table.present_player(move.player)
    gone = player._replace(away="gone", dropped_after=table.rounds_played)
    return Outcome(table.without_choice(player.id).with_player(gone))


def come_back(table: Table, move: moves.ComeBack) -> Outcome:
    if table.terms.format == "elimination":
        raise Illegal("Nobody can come back to an elimination game.")
    player = table.player(move.player)
    if player.away != "gone":
        raise Illegal(f"{player.name} has not left.")
    _check_free_seat(table)
    return Outcome(table.with_player(player._replace(away=None, dropped_after=0)))


def rename(table: Table, move: moves.Rename) -> Outcome:
    renamed = table.player(move.player)._replace(name=move.name)
    _check_name_is_free(table, renamed)
    return Outcome(table.with_player(renamed))


def knock_out(table: Table) -> Table:
    """Put out everyone who has no chips, and finish the game if fewer than two are left."""
    for player in table.players:
        if not player.away and not table.chips[player.id]:
            out = player._replace(away="out", dropped_after=table.rounds_played)
            table = table.with_player(out)
    return table if len(table.present) > 1 else table.cleared("finished")


def _check_free_seat(table: Table) -> None:
    if len(table.seated) >= MOST_AT_TABLE:
        raise Illegal(
            f"The table is full, with {MOST_AT_TABLE} players. Two can share a seat, swap in when "
            "somebody leaves, or start a second table."
        )


def check_new_name(table: Table, move: moves.Move) -> None:
    """Raise `Illegal` if a join or rename gives a name that is blank or too like another player's.

    Only new moves get this check, and not moves that are already stored.
    """
    if move.type == "join" or move.type == "rename":
        check_visible(move.name)
        renamed = move.player if move.type == "rename" else None
        for other in table.players:
            if other.id != renamed and same_name(other.name, move.name):
                raise _name_taken(table, other)


def _check_name_is_free(table: Table, player: Player) -> None:
    for other in table.players:
        if other.id != player.id and other.name == player.name:
            raise _name_taken(table, other)


def _name_taken(table: Table, owner: Player) -> Illegal:
    taken = f"There is already a player called {owner.name}"
    if owner.away != "gone":
        return Illegal(f"{taken}.", "name")
    advice = " “Add a player” can bring them back." if table.terms.format == "rounds" else ""
    return Illegal(f"{taken}, who has left.{advice}", "name")
