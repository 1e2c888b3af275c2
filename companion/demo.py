"""Made-up games, played through the rules with random luck."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from random import Random

from companion import codes
from companion.evening.aliases import Alias
from companion.leagues.alias_changes import AliasChange
from companion.leagues.periods import Period
from companion.leagues.store import Leagues
from companion.leagues.types import PastResult, Score
from companion.rules import betting, moves, offers, staking
from companion.rules.log import GameLog
from companion.rules.presets import PRESETS
from companion.rules.setup import Setup, parse_setup
from companion.rules.table import Table
from companion.storage.games import Games
from companion.storage.record import Record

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

_REGULARS = [
    *("Bob", "Émile", "Ivy", "John", "Mags", "Nuala", "O’Dea", "Priya", "Wen", "Zoe"),
    *("Alf", "Bea", "Cleo", "Dafydd", "Hal", "Kit", "Lou", "Rosa", "Sam", "Tariq"),
]
_TABLES = 4
_SEPTEMBER = 9
_SEASONS_BEFORE_THE_APP = 3


def stock(games: Games, leagues: Leagues) -> None:
    """Store a family's games, and a club's league with its past seasons and tables under way."""
    luck, now = Random(52), datetime.now(UTC).replace(microsecond=0)
    league = leagues.create("Village club")
    leagues.change(league._replace(season_starts=_SEPTEMBER))
    this_season = Period(_SEPTEMBER).season_of((now - timedelta(weeks=3)).date())
    for year in range(this_season - _SEASONS_BEFORE_THE_APP, this_season):
        leagues.add_results(league, _past_season(year, luck))

    two_weeks_ago = _evening(now - timedelta(weeks=2), luck, bob="Bobby")
    last_week = _evening(now - timedelta(weeks=1), luck)
    tonight = _evening(now - timedelta(hours=1), luck, under_way=True)
    played = [*two_weeks_ago, *last_week, *tonight, _false_start(now - timedelta(weeks=1), luck)]
    leagues.enter(league, [games.add(record) for record in played])
    johns_game = next(record.code for record in last_week if "John" in record.setup.players)
    aliases = Alias("Bobby", "Bob"), Alias("John", "John B", johns_game)
    leagues.change_aliases(league, AliasChange(add=aliases))

    practice = games.add(
        made_up(_club_game("Practice", _REGULARS[:4]), now - timedelta(weeks=3), luck)
    )
    leagues.enter(league, [practice])
    games.set_removed(games.find(practice), True)
    for record in records():
        games.add(record)


def _past_season(year: int, luck: Random) -> list[PastResult]:
    """Return a result for every other week from September to May, as a spreadsheet had them."""
    results = []
    for week in range(0, 38, 2):
        day = date(year, _SEPTEMBER, 6) + timedelta(weeks=week)
        nets = [luck.randint(-14, 14) for _ in range(5)]
        nets = sorted([*nets, -sum(nets)], reverse=True)
        players = zip(luck.sample(_REGULARS[:12], len(nets)), nets, strict=True)
        scores = tuple(Score(name, net, nets.index(net) + 1) for name, net in players)
        results.append(PastResult(day, "", scores))
    return results


def _evening(
    started: datetime, luck: Random, bob: str = "Bob", under_way: bool = False
) -> list[Record]:
    """Return a game for each table. If the evening is under way, only the first has finished."""
    names = luck.sample([bob, *_REGULARS[1:]], len(_REGULARS))
    evening = []
    for table in range(_TABLES):
        setup = _club_game(f"Table {table + 1}", names[table::_TABLES])
        left_in = 3 * table if under_way and table > 0 else None
        evening.append(made_up(setup, started, luck, left_in))
    return evening


def _false_start(started: datetime, luck: Random) -> Record:
    dealt = made_up(_club_game("Table 5", _REGULARS[:5]), started, luck, left_in=1)
    stopped = [(dealt.moves[-1][0], move) for move in (moves.Abandon(), moves.End())]
    return dealt._replace(moves=dealt.moves + stopped)


def _club_game(title: str, players: list[str]) -> Setup:
    return parse_setup({"title": title, "players": players, "starting_chips": 20, "chip_value": 10})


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
        bets = [_some_bet(table, player.id, luck) for player in betting.still_to_choose(table)]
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
