"""Made-up games, played through the rules with random luck."""

from collections import Counter
from datetime import UTC, date, datetime, timedelta
from random import Random

from companion import codes
from companion.evening.aliases import Alias
from companion.leagues.alias_changes import AliasChange
from companion.leagues.periods import Period
from companion.leagues.scoring import GivenScore, result_of
from companion.leagues.store import Leagues
from companion.leagues.types import PastResult
from companion.rules import betting, moves, offers, staking
from companion.rules.log import GameLog
from companion.rules.presets import PRESETS
from companion.rules.setup import Setup, parse_setup
from companion.rules.table import Table
from companion.storage.games import Games
from companion.storage.record import Record

_FAMILY = {"title": "Family night", "players": ["Ann", "Bob", "Cai", "Grandad", "Eve", "Fay"]}
_PUB = {"title": "The Crown", "players": ["Ann", "Gus", "Hal", "Ivy"]}
_FOR_PENNIES = {**_FAMILY, "starting_chips": 20, "chip_value": 10}
_ROUND_IN_PLAY = 5

# How many days ago each finished game was played, and its setup.
_GAMES: list[tuple[int, dict[str, object]]] = [
    (21, {**_FAMILY, **PRESETS["Four kings"]}),
    (12, {**_PUB, **PRESETS["Michigan"], "chip_value": 5}),
    (7, {**_PUB, "format": "elimination", "ante_rises_every": 3}),
    (2, _FOR_PENNIES),
]

_REGULARS = [
    *("Bob", "Émile", "Ivy", "John", "Mags", "Nuala", "O’Dea", "Priya", "Wen", "Zoe"),
    *("Alf", "Bea", "Cleo", "Dafydd", "Hal", "Kit", "Lou", "Rosa", "Sam", "Tariq"),
]
_TABLES = 4
_SEPTEMBER = 9
_SEASONS_BEFORE_THE_APP = 3


def stock(games: Games, leagues: Leagues) -> str:
    """Store the demo's league and games, and return the code of the game that is still in play."""
    now = datetime.now(UTC).replace(microsecond=0)
    _stock_league(games, leagues, now)
    for seed, (days_ago, setup) in enumerate(_GAMES):
        games.add(made_up(parse_setup(setup), now - timedelta(days_ago, hours=1), Random(seed)))
    tonight = parse_setup(_FOR_PENNIES)
    return games.add(made_up(tonight, now - timedelta(hours=1), Random(4), _ROUND_IN_PLAY))


def _stock_league(games: Games, leagues: Leagues, now: datetime) -> None:
    """Store a league with some past seasons, three evenings, two aliases and a removed game."""
    luck = Random(52)
    league = leagues.create("Village club")
    leagues.change(league._replace(season_starts=_SEPTEMBER))
    this_season = Period(_SEPTEMBER).season_of((now - timedelta(weeks=3)).date())
    for year in range(this_season - _SEASONS_BEFORE_THE_APP, this_season):
        leagues.add_results(league, _past_season(year, luck))

    two_weeks_ago = _evening(now - timedelta(weeks=2), luck, bob="Bobby")
    last_week = _evening(now - timedelta(weeks=1), luck)
    yesterday = _evening(now - timedelta(days=1), luck)
    played = [*two_weeks_ago, *last_week, *yesterday, _false_start(now - timedelta(weeks=1), luck)]
    leagues.enter(league, [games.add(record) for record in played])
    johns_game = next(record.code for record in last_week if "John" in record.setup.players)
    aliases = Alias("Bobby", "Bob"), Alias("John", "John B", johns_game)
    leagues.change_aliases(league, AliasChange(add=aliases))

    practice = games.add(
        made_up(_club_game("Practice", _REGULARS[:4]), now - timedelta(weeks=3), luck)
    )
    leagues.enter(league, [practice])
    games.set_removed(practice, True)


def _past_season(year: int, luck: Random) -> list[PastResult]:
    """Return a made-up past result for every other week from September to May."""
    results = []
    for week in range(0, 38, 2):
        day = date(year, _SEPTEMBER, 6) + timedelta(weeks=week)
        nets = [luck.randint(-14, 14) for _ in range(5)]
        nets.append(-sum(nets))
        players = zip(luck.sample(_REGULARS[:12], len(nets)), nets, strict=True)
        results.append(result_of(day, "", [GivenScore(name, net) for name, net in players]))
    return results


def _evening(started: datetime, luck: Random, bob: str = "Bob") -> list[Record]:
    """Return a finished game for each of the club's tables. Bob plays under the name `bob`."""
    names = luck.sample([bob, *_REGULARS[1:]], len(_REGULARS))
    setups = [_club_game(f"Table {table + 1}", names[table::_TABLES]) for table in range(_TABLES)]
    return [made_up(setup, started, luck) for setup in setups]


def _false_start(started: datetime, luck: Random) -> Record:
    """Return a game that was dealt once and then ended, and so counts for nobody."""
    dealt = made_up(_club_game("Table 5", _REGULARS[:5]), started, luck, left_in=1)
    stopped = [(dealt.moves[-1][0], move) for move in (moves.Abandon(), moves.End())]
    return dealt._replace(moves=dealt.moves + stopped)


def _club_game(title: str, players: list[str]) -> Setup:
    return parse_setup({"title": title, "players": players, "starting_chips": 20, "chip_value": 10})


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
    """Return the moves that take a table to its next hand, or none if the game is over."""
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
