"""However a league is written out, it is read right, asked about or refused: never misread."""

import csv
import io
from collections import Counter
from datetime import date, timedelta
from itertools import pairwise
from random import Random

from companion.rules.errors import Refusal
from tests.support.pasting import Asked, read

NAMES = ["Ann", "Bob", "Zoë", "O'Neil", "李雷", "Smith, J", "John", "John B", "May", "Mark", "Sam"]
SPELLINGS = [
    *("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m/%d/%y", "%y-%m-%d"),
    *("%d %B %Y", "%b %d, %Y", "%a %d-%b-%y", "%Y/%m/%d 19:30"),
]
WORDS = [
    {"Date": "Date", "Game": "Table", "Player": "Player", "Net": "Net chips", "Total": "Total"},
    {"Date": "Session date", "Game": "game_id", "Player": "NAME", "Net": "net", "Total": "Sum"},
    {"Date": "Datum", "Game": "Tisch", "Player": "Spieler", "Net": "Gewinn", "Total": "Gesamt"},
]


def a_league(luck):
    """A list of games, oldest first, each a date and every player's chips."""
    members, day = luck.sample(NAMES, luck.randint(3, 8)), date(2019, 1, 1)
    day += timedelta(luck.randrange(2000))
    games = []
    for _ in range(luck.choice([1, 2, 3, 5, 12])):
        day += timedelta(luck.choice([0, 1, 7, 7, 7, 30]))
        players = luck.sample(members, luck.randint(2, len(members)))
        chips = [luck.randint(-9, 9) * luck.choice([1, 1, 1, 300]) for _ in players[1:]]
        games.append((day, dict(zip(players, [*chips, -sum(chips)], strict=True))))
    return games


class Writer:
    def __init__(self, luck, games):
        self.luck, self.games = luck, games
        self.words, self.spelling = luck.choice(WORDS), luck.choice(SPELLINGS)
        self.away, self.figure = luck.choice(["", "-", "n/a"]), luck.choice(["{}", "{:+}", "{:,}"])
        self.members = sorted({name for _, chips in games for name in chips})
        self.totals = {name: sum(chips.get(name, 0) for _, chips in games) for name in self.members}

    def maybe(self):
        return self.luck.random() < 0.3

    def cells(self, chips):
        return [self.figure.format(chips[n]) if n in chips else self.away for n in self.members]

    def maybe_merge_dates(self, rows):
        if self.maybe():
            again = self.luck.choice(["", '"'])
            for row in [row for above, row in pairwise(rows) if row[0] == above[0]]:
                row[0] = again

    def a_row_for_each_game(self):
        rows = [[day.strftime(self.spelling), *self.cells(chips)] for day, chips in self.games]
        headings, total = [self.words["Date"], *self.members], self.words["Total"]
        extras = {
            self.luck.choice(["Week", "Woche"]): range(1, len(rows) + 1),
            self.luck.choice(["Check", "Probe"]): [0] * len(rows),
            "Notes": [self.luck.choice(["", "Fine", "2 were late"]) for _ in rows],
        }
        extras = {heading: cells for heading, cells in extras.items() if self.maybe()}
        if self.maybe():
            for name in self.members:
                so_far = [self.games[: n + 1] for n in range(len(rows))]
                extras[f"{name} {total}"] = [sum(c.get(name, 0) for _, c in s) for s in so_far]
        for heading, cells in extras.items():
            headings.append(heading)
            for row, cell in zip(rows, cells, strict=True):
                row.append(cell)
        label = self.luck.choice([total, "", rows[-1][0]])
        if self.maybe():
            rows.reverse()
        self.maybe_merge_dates(rows)
        if self.maybe() and all(row[0] not in ("", '"') for row in rows):
            rows.insert(self.luck.randint(0, len(rows)), [rows[0][0], "Cancelled"])
        if self.maybe():
            rows.insert(self.luck.choice([0, len(rows)]), [label, *self.cells(self.totals)])
        return [headings, *rows]

    def a_row_for_each_player(self):
        rows = [
            [day.strftime(self.spelling), number, name, self.figure.format(net), 20, 20 + net]
            for number, (day, chips) in enumerate(self.games, 1)
            for name, net in chips.items()
        ]
        self.maybe_merge_dates(rows)
        if self.maybe():
            rows += [[self.words["Total"], "", name, net] for name, net in self.totals.items()]
        game = self.luck.choice([self.words["Game"], "No."])
        words = self.words
        return [[words["Date"], game, words["Player"], words["Net"], "Buy-in", "Cash-out"], *rows]

    def dates_across(self):
        columns = [[day.strftime(self.spelling), *self.cells(chips)] for day, chips in self.games]
        if self.maybe():
            total = [self.words["Total"], *self.cells(self.totals)]
            columns.insert(self.luck.choice([0, len(columns)]), total)
        names = [self.luck.choice([self.words["Player"], ""]), *self.members]
        rows = [[*row] for row in zip(names, *columns, strict=True)]
        return rows + ([[self.words["Total"], *[0] * len(columns)]] if self.maybe() else [])

    def text(self, shape):
        rows = shape(self)
        if self.maybe():
            rows = [self.luck.choice([["The club"], ["The club", "2024; spring"]]), [], *rows]
        if self.maybe():
            rows.insert(self.luck.randint(1, len(rows)), [""] * len(rows[-1]))
        if self.maybe():
            return "".join("\t".join(map(str, row)) + "\n" for row in rows)
        file = io.StringIO()
        csv.writer(file, delimiter=self.luck.choice(",;")).writerows(rows)
        return file.getvalue()


def as_a_bag(games):
    return Counter((day, frozenset(chips.items())) for day, chips in games)


def test_a_random_league_is_never_misread():
    outcomes = Counter()
    for seed in range(3000):
        luck = Random(seed)
        games = a_league(luck)
        shape = luck.choice(
            [Writer.a_row_for_each_game, Writer.a_row_for_each_player, Writer.dates_across]
        )
        text = Writer(luck, games).text(shape)
        try:
            results = read(text).results
        except (Asked, Refusal) as stopped:
            outcomes[shape, type(stopped)] += 1
        else:
            outcomes[shape, "read"] += 1
            got = [(each.date, {name: net for name, net, _ in each.scores}) for each in results]
            assert as_a_bag(got) == as_a_bag(games), f"Seed {seed}:\n{text}"
    read_right = [count for (_, outcome), count in outcomes.items() if outcome == "read"]
    assert len(read_right) == 3 and min(read_right) > 250, outcomes
