"""Reading an evening from the database, and recording its payments and aliases."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from threading import Lock

from sqlalchemy import Connection, select

from companion import codes
from companion.evening import alias_rows
from companion.evening.aliases import Alias, Aliases
from companion.evening.evening import Evening, Person, Sitting
from companion.evening.payments import Debt, bills
from companion.evening.standings import RankBy
from companion.rules.errors import Refusal
from companion.storage import evenings, payments
from companion.storage.errors import GameDamaged
from companion.storage.evening_models import PaymentRow
from companion.storage.evenings import Linked
from companion.storage.games import Games
from companion.storage.league_models import AliasRow, LeagueRow
from companion.storage.models import GameRow
from companion.storage.payments import RecordedPayment


class Evenings:
    """Every stored evening. Each is found by the code of any one of its games."""

    def __init__(self, games: Games) -> None:
        self._games = games
        # Two screens may tick one line together, and the second must see what the first did.
        self._paying = Lock()

    def of(self, code: str) -> Evening:
        with self._games.transaction() as connection:
            linked = evenings.evening_of(connection, code)
        return self.read(linked)

    def latest_first(self) -> list[list[Linked]]:
        """Return each evening as a list of its games, latest evening first.

        An evening is left out if all its games have been removed.
        """
        rows = self._games.readable_rows(evenings.EVERY_GAME)
        every = evenings.grouped([Linked(*row) for row in rows])
        listed = [games for games in reversed(every) if not all(game.removed for game in games)]
        return sorted(listed, key=lambda games: games[0].date, reverse=True)

    def depends_on_league(self, code: str) -> bool:
        """Return whether taking this game out of its league would split its evening in two."""
        with self._games.transaction() as connection:
            linked = evenings.evening_of(connection, code)
        without = [game._replace(league_id=None) if game.code == code else game for game in linked]
        return len(evenings.grouped(without)) > 1

    def read(self, linked: Sequence[Linked]) -> Evening:
        """Load the evening that is made up of these games."""
        chosen = GameRow.code.in_([game.code for game in linked])
        with self._games.transaction() as connection:
            aliases = _aliases(connection, linked, alias_rows.read(connection, chosen))
            paid = payments.read(connection, chosen, ~PaymentRow.undone)
            rank_by = _rank_by(connection, linked)
        games = self._games.listings_where(chosen)
        if not games:
            raise GameDamaged(linked[0].code)
        found = {game.code for game in games}
        damaged = [game.code for game in linked if game.code not in found and not game.removed]
        return Evening(games, aliases, paid, rank_by, damaged)

    def tick(self, code: str, lines: Sequence[Debt]) -> bool:
        """Record a payment for each debt in `lines` that is still unpaid.

        `code` is the code of any game in the evening. Return whether all of the debts are now paid,
        by this call or by an earlier one.
        """
        with self._paying:
            evening = self.of(code)
            debts = [debt for bill in bills(evening) for debt in bill.debts]
            # A payment that is stored with a game under way would make the other lines wait.
            homes = [game for game in evening.games if not evening.is_under_way(game)]
            self._store(
                evening, [_payment(evening, debt, homes) for debt in debts if debt in lines]
            )
        listed = [debt._replace(paid_by=None) for debt in debts]
        return all(line in listed for line in lines)

    def add_payment(self, code: str, paid: Debt, at_the_door: bool, token: str) -> None:
        """Record a payment of any amount, or raise a `Refusal` that says what is wrong.

        `code` is the code of a game in the evening. `at_the_door` means that a player is paying as
        they leave that game, and the payment is then stored with it. `token` identifies the form,
        so that sending the form twice records only one payment.
        """
        with self._paying:
            evening = self.of(code)
            _check(evening, paid)
            game, payment = _payment(evening, paid, [code] if at_the_door else list(evening.games))
            with self._games.transaction() as connection:
                earlier = payments.read(connection, PaymentRow.code == token)
            if any(_is_repeated_by(each, payment) for _, each in earlier):
                return
            if not earlier and codes.is_valid(token, payments.CODE_LENGTH):
                payment = payment.model_copy(update={"code": token})
            self._store(evening, [(game, payment)])

    def undo_payment(self, code: str, payment: str) -> None:
        """Undo the payment whose code is `payment`, if it is in the evening of the game `code`."""
        evening = self.of(code)
        if any(each.code == payment for _, each in evening.payments):
            with self._games.transaction() as connection:
                payments.undo(connection, payment)
                evenings.amend(connection, [evening.date])

    def every_games_aliases(self) -> Aliases:
        """Return every game's own aliases. No league's aliases are included."""
        with self._games.transaction() as connection:
            return Aliases(alias_rows.read(connection))

    def change_aliases(self, add: Iterable[Alias] = (), take_back: Iterable[Alias] = ()) -> None:
        with self._games.transaction() as connection:
            alias_rows.change(connection, add, take_back)

    def _store(self, evening: Evening, new: Sequence[tuple[str, RecordedPayment]]) -> None:
        if new:
            with self._games.transaction() as connection:
                for game, payment in new:
                    payments.add(connection, game, payment)
                evenings.amend(connection, [evening.date])


def _league_aliases(connection: Connection, league_id: int | None) -> list[Alias]:
    """Return the aliases that apply to all of a league's games. With no league there are none."""
    if league_id is None:
        return []
    query = select(AliasRow.name, AliasRow.member).filter_by(league_id=league_id, game="")
    return [Alias(*row) for row in connection.execute(query.order_by(AliasRow.id))]


def _aliases(
    connection: Connection, linked: Sequence[Linked], own: list[Alias]
) -> dict[str, Aliases]:
    """Map each game's code to the aliases that apply to that game.

    A game that is in no league uses the aliases of the evening's first league, if there is one.
    """
    first = next((game.league_id for game in linked if game.league_id), None)
    leagues = {game.league_id or first for game in linked}
    aliases = {each: Aliases(own + _league_aliases(connection, each)) for each in leagues}
    return {game.code: aliases[game.league_id or first] for game in linked}


def _rank_by(connection: Connection, linked: Sequence[Linked]) -> RankBy:
    """Return the league's ranking if all the evening's games are in one league, or else "chips"."""
    leagues = {game.league_id for game in linked if not game.removed}
    if len(leagues) != 1 or None in leagues:
        return "chips"
    return connection.scalars(select(LeagueRow.rank_by).filter_by(id=leagues.pop())).one()


def _check(evening: Evening, paid: Debt) -> None:
    if paid.payer not in evening.people:
        raise Refusal("Choose who paid, from the people in this evening.", "payer")
    if paid.payee not in evening.people:
        raise Refusal("Choose who was paid, from the people in this evening.", "payee")
    if paid.payer == paid.payee:
        raise Refusal("A payment is between two people. Choose somebody else.", "payee")
    if not paid.pence:
        raise Refusal("Say how much was paid. It must be more than nothing.", "amount")


def _is_repeated_by(earlier: RecordedPayment, new: RecordedPayment) -> bool:
    return earlier == new.model_copy(update={"code": earlier.code, "at": earlier.at})


def _payment(evening: Evening, paid: Debt, homes: Sequence[str]) -> tuple[str, RecordedPayment]:
    """Build the record of a new payment, and return (code of the game to store it with, record).

    `homes` lists the codes of the games to choose from. A game that the payer sat in is preferred.
    Otherwise the latest is used.
    """
    payer = _seat_of(evening, paid.payer, homes)
    game = payer.game if payer.game in homes else homes[-1]
    return game, RecordedPayment(
        code=codes.make(payments.CODE_LENGTH),
        at=datetime.now(UTC),
        payer=payer,
        payee=_seat_of(evening, paid.payee, [game]),
        pence=paid.pence,
        currency=paid.currency,
    )


def _seat_of(evening: Evening, person: Person, games: Sequence[str]) -> payments.Seat:
    """Choose one of this person's seats, to identify them in a stored payment.

    The first choice is a seat in one of `games`, then a seat in a game that counts, and then the
    latest seat. A seat in a game that has hardly begun may yet go to somebody else.
    """

    def suitability(sitting: Sitting) -> tuple[bool, bool, bool]:
        return sitting.game.code in games, bool(sitting.result), not sitting.game.removed_at

    if sittings := evening.sittings_of(person):
        return max(reversed(sittings), key=suitability).seat
    # Their seat has gone, and they are in the evening only because of an earlier payment.
    seats = (seat for _, each in evening.payments for seat in (each.payer, each.payee))
    return next(seat for seat in seats if evening.person_at(seat) == person)
