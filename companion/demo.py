"""Made-up games, played through the rules with random luck."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from random import Random

from companion import codes
from companion.leagues.alias_changes import AliasChange
from companion.leagues.store import Leagues
from companion.leagues.types import Alias
from companion.rules import betting, moves, offers, staking
from companion.rules.log import GameLog
from companion.rules.setup import PRESETS, Setup, parse_setup
from companion.rules.table import Table
from companion.storage.games import Games
from companion.storage.types import Record

_FAMILY = {"title": "Family night", "players": ["Ann", "Bob", "Cai", "Grandad", "Eve", "Fay"]}
_PUB = {"title": "The Crown", "players": ["Ann", "Gus", "Hal", "Ivy"]}

# Days ago, the setup, and the round in which the game is left if it is not played out.
_GAMES: list[tuple[int, dict[str, object], int | None]] = [
    (21, {**_FAMILY, **PRESETS["Four kings"]}, None),
    (12, {**_PUB, **PRESETS["Michigan"], "chip_value": 5}, None),
    (7, {**_PUB, "format": "elimination", "ante_rises_every": 3}, None),
    (2, {**_FAMILY, "starting_chips": 20, "chip_value": 10}, None),
    (0, {**_FAMILY, "starting_chips": 20, "chip_value": 10}, 5),
]

_REGULARS = ["Bob", "Émile", "Ivy", "John", "Mags", "Nuala", "O’Dea", "Priya", "Wen", "Zoe"]
_WEEKS = 10


def stock(games: Games, leagues: Leagues) -> None:
    """A family's games, and a club's season with two tables under way."""
    league = leagues.create("Friday club")
    season = {name: games.adopt(record)[0] for name, record in _season()}
    leagues.enter(league, season.values())
    games.set_removed(games.find(season["practice"]), True)
    johns_games = [game.code for game in leagues.games(league) if "John" in game.summary.players]
    second_john = Alias("John", "John B", johns_games[6])
    leagues.change_aliases(league, AliasChange(add=(Alias("Bobby", "Bob"), second_john)))
    for record in records():
        games.adopt(record)


def _season() -> Iterator[tuple[str, Record]]:
    """The club's games, each under a word for it."""
    luck, now = Random(52), datetime.now(UTC).replace(microsecond=0)

    def game(title: str, players: list[str], ago: timedelta, left_in: int | None = None) -> Record:
        setup = parse_setup({"title": title, "players": players, "starting_chips": 20})
        return made_up(setup, now - ago, luck, left_in)

    for week in range(_WEEKS + 1):
        names = ["Bobby" if (name, week) == ("Bob", 3) else name for name in _REGULARS]
        luck.shuffle(names)
        ago = timedelta(weeks=_WEEKS - week, hours=2)
        for table, players in enumerate((names[:5], names[5:]), 1):
            left_in = 3 * table if week == _WEEKS else None
            yield f"{week}/{table}", game(f"Table {table}", players, ago, left_in)
    yield "practice", game("Practice", _REGULARS[:4], timedelta(weeks=_WEEKS))
    dealt = game("Table 1", _REGULARS[:5], timedelta(weeks=1, hours=3), left_in=1)
    stopped = [(dealt.moves[-1][0], move) for move in (moves.Abandon(), moves.End())]
    yield "false start", dealt._replace(moves=dealt.moves + stopped)


def records() -> Iterator[Record]:
    now = datetime.now(UTC).replace(microsecond=0)
    for seed, (days_ago, setup, left_in) in enumerate(_GAMES):
        started = now - timedelta(days=days_ago, hours=1)
        yield made_up(parse_setup(setup), started, Random(seed), left_in)


def made_up(setup: Setup, started: datetime, luck: Random, left_in: int | None = None) -> Record:
    """Return a game played to its end, or until the cards are dealt in round `left_in`."""
    log = GameLog.begin(setup)
    lines: list[tuple[datetime, moves.Move]] = []
    while (log.table.round, log.table.phase) != (left_in, "playing"):
        if not (next_moves := _what_happens(log.table, luck)):
            break
        log = log.replay(next_moves)
        lines += [(started + timedelta(seconds=3 * log.version), move) for move in next_moves]
    return Record(codes.make(codes.CODE_LENGTH), started, setup, lines)


def _what_happens(table: Table, luck: Random) -> list[moves.Move]:
    horses = table.terms.horses
    if table.phase == "finished":
        loaded = [horse for horse in horses if table.chips[horse]]
        return [moves.Horse(player=luck.choice(table.present).id, horse=h) for h in loaded]
    if offers.too_few_to_play(table):
        return [offers.usual_top_up(table, p.id) for p in table.present if not table.chips[p.id]]
    if table.phase == "betting":
        bets = [_some_bet(table, player.id, luck) for player in betting.undecided(table)]
        return [*bets, moves.Deal()]
    players = list(table.bets)
    winner = luck.choice(players)
    left = {str(player): luck.randint(1, 4) for player in players if player != winner}
    return [
        *(moves.Horse(player=luck.choice(players), horse=h) for h in horses if luck.random() < 0.5),
        moves.WentOut(player=winner, cards_left=left if table.terms.per_card else None),
    ]


def _some_bet(table: Table, player: int, luck: Random) -> moves.Bet:
    stakes = Counter(luck.choice(table.terms.horses) for _ in range(table.terms.stake))
    return moves.Bet(**dict(staking.written(table, player, stakes)))
