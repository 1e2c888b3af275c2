"""The `change` move, which alters a game's settings after it has started."""

from collections.abc import Mapping

from companion.rules import betting, moves
from companion.rules.errors import Illegal
from companion.rules.table import Outcome, Stakes, Table

# The settings that move no chips, or none before the hand is over, and so can change at any time.
_ANY_TIME = ("title", "chip_value", "currency", "house_rules", "rounds")
# What a refusal calls each of the others, which can change only while bets are being placed.
_BETWEEN_HANDS = {
    "ante": "The ante",
    "ante_rises_every": "The rising ante",
    "stake": "The stake",
    "staking": "Where the stake goes",
    "dealer_double": "The dealer’s stake",
    "per_card": "The payment for cards left",
    "horses": "The horses",
    "seats": "The seats",
    "dealer": "The dealer",
}


def why_cannot_change(table: Table, field: str) -> str | None:
    """Return why this setting cannot be changed now, or None if it can."""
    if field == "rounds" and table.terms.format == "elimination":
        return "An elimination game has no set number of rounds."
    if field in _ANY_TIME or table.phase == "betting":
        return None
    when = "until this hand is over" if table.phase == "playing" else "now that the game is over"
    return f"{_BETWEEN_HANDS[field]} cannot change {when}."


def change(table: Table, move: moves.Change) -> Outcome:
    changed = move.changed
    for field in changed:
        if reason := why_cannot_change(table, field):
            raise Illegal(reason, field)
    if move.rounds is not None:
        table = _check_rounds_and_reopen(table, move.rounds)
    if move.ante is not None:
        table = table._replace(ante=move.ante)
    if move.staking is not None and move.staking != table.terms.staking:
        # Bets made in the old way mean nothing in the new one.
        table = table._replace(bets={}, last_bets={})
    if move.horses is not None:
        table = _swap_horses(table, move.horses)
    if move.seats is not None:
        table = _reseat(table, move.seats)
    if move.dealer is not None:
        betting.check_can_play(table, move.dealer)
        table = table._replace(named_dealer=move.dealer)
    terms = {field: value for field, value in changed.items() if field not in ("seats", "dealer")}
    return Outcome(table._replace(terms=table.terms.model_copy(update=terms)))


def _check_rounds_and_reopen(table: Table, rounds: int) -> Table:
    """Check the new number of rounds, and reopen the game if it had finished."""
    if rounds <= table.rounds_played:
        played = table.rounds_played
        raise Illegal(f"The rounds must be more than the {played:,} already played.", "rounds")
    return table.cleared("betting") if table.phase == "finished" else table


def _swap_horses(table: Table, horses: tuple[str, ...]) -> Table:
    """Move each old horse's chips and bets to the new horse at the same index."""
    new = dict(zip(table.terms.horses, horses, strict=True))

    def moved(bets: Mapping[int, Stakes]) -> Mapping[int, Stakes]:
        return {who: {new[horse]: n for horse, n in bet.items()} for who, bet in bets.items()}

    # Only the horses' accounts are renamed. The players' and the centre's stay as they are.
    chips = {new.get(str(account), account): held for account, held in table.chips.items()}
    return table._replace(
        chips=chips,
        bets=moved(table.bets),
        last_bets=moved(table.last_bets),
    )


def _reseat(table: Table, seats: tuple[int, ...]) -> Table:
    if sorted(seats) != sorted(player.id for player in table.players):
        raise Illegal("Every player must have one seat, and only one.", "seats")
    return table._replace(players=tuple(map(table.player, seats)))
