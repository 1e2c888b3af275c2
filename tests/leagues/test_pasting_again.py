"""A sheet is pasted, corrected in any way, and pasted again with more rows. The table is right."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from companion.evening.aliases import Alias
from companion.leagues.alias_changes import AliasChange
from companion.leagues.scoring import GivenScore, result_of
from companion.web.common.services import Services
from tests.storage.test_released import RELEASES, opened
from tests.support.club import Club
from tests.support.pasting import read
from tests.support.visitor import text_of

NAMES = ["Ann", "Bob", "Cai", "Dee"]


@dataclass
class Game:
    """One row of the sheet, and what the league should make of it."""

    row: tuple[date, dict[str, int]]
    day: date
    chips: dict[str, int]
    code: str = ""
    paste: str = ""
    removed: bool = False
    somebody_else: tuple[str, str] | None = None


class Secretary:
    """Keeps a sheet and a league. Few names and small figures make many games end alike."""

    def __init__(self, leagues, luck):
        self.leagues, self.luck, self.league = leagues, luck, leagues.create("Club")
        self.games, self.renamed, self.day = [], {}, date(2024, 1, 1)
        self.has_mended_the_sheet = False
        self.new_names = (f"Guest {number}" for number in range(1000))

    def play(self):
        self.day += timedelta(self.luck.choice([0, 0, 7]))
        players = self.luck.sample(NAMES[: self.luck.choice([2, 2, 4])], 2)
        net = self.luck.randint(1, 10**6 if self.has_mended_the_sheet else 2)
        chips = dict(zip(players, (net, -net), strict=True))
        self.games.append(Game((self.day, chips), self.day, chips))

    def paste(self):
        """Paste the whole sheet. Only a row mended in it may be in doubt, and is left out."""
        lines = [
            f"{game.row[0]},{number},{name},{net}"
            for number, game in enumerate(self.games)
            for name, net in game.row[1].items()
        ]
        answers = {f"total_{side}{n}": "game" for n in range(20) for side in ("", "below_")}
        results = read("\n".join(["Date,Game,Player,Net", *lines]), **answers).results
        compared = self.leagues.compare(self.league, results)
        assert self.has_mended_the_sheet or not any(each.may_be for each in compared)
        added = self.leagues.add_results(self.league, results)
        for game, result in zip([g for g in self.games if not g.code], added, strict=True):
            game.code, game.paste = result.code, result.paste

    def edit(self, game):
        if game.removed or game.somebody_else:
            return
        name, other = game.chips
        net = self.luck.randrange(3, 10**6)
        # A date that the sheet has followed stays, since the league keeps only first and last.
        day = date(2020, 1, 1) + timedelta(self.luck.randrange(1000))
        game.day, game.chips = self.luck.choice(
            [
                (game.day if game.row[0].year < 2024 else day, game.chips),
                (game.day, {name: net, other: -net}),
                (game.day, {next(self.new_names): game.chips[name], other: game.chips[other]}),
            ]
        )
        scores = [GivenScore(*score) for score in game.chips.items()]
        self.leagues.edit_result(self.league, game.code, result_of(game.day, "", scores))

    def edit_the_sheet_too(self, game):
        if game.row == (game.day, game.chips):
            self.edit(game)
            self.mend_the_sheet(game, game.day, game.chips)

    def mend_a_name_in_the_sheet(self, game):
        day, chips = game.row
        names = next(self.new_names), list(chips)[1]
        self.mend_the_sheet(game, day, dict(zip(names, chips.values(), strict=True)))

    def mend_the_sheet(self, game, day, chips):
        """From now on no new game is like an old one, as one answer could not suit both."""
        game.row, self.has_mended_the_sheet = (day, chips), True
        self.day += timedelta(7)

    def give_to_somebody_else(self, game):
        if not game.somebody_else:
            game.somebody_else = self.luck.choice(list(game.chips)), next(self.new_names)
            alias = Alias(*game.somebody_else, game.code)
            self.leagues.change_aliases(self.league, AliasChange(add=(alias,)))

    def rename(self, _):
        if (name := self.luck.choice(NAMES)) not in self.renamed:
            self.renamed[name] = next(self.new_names)
            alias = Alias(name, self.renamed[name])
            self.leagues.change_aliases(self.league, AliasChange(add=(alias,)))

    def remove_or_bring_back(self, game):
        if game.removed:
            self.leagues.bring_results_back(self.league, game.code)
        else:
            self.leagues.remove_results(self.league, game.code)
        game.removed = not game.removed

    def remove_the_latest_paste(self, _):
        """Its rows stay in the sheet, and so are added afresh."""
        paste = self.games[-1].paste
        if not self.has_mended_the_sheet and self.leagues.remove_results(self.league, paste):
            self.games = [Game(g.row, *g.row) if g.paste == paste else g for g in self.games]

    def check_the_table(self):
        expected = Counter()
        for game in self.games:
            for name, net in () if game.removed else game.chips.items():
                member = dict(filter(None, [game.somebody_else])).get(name, name)
                expected[self.renamed.get(member, member), game.day, net] += 1
        members = self.leagues.roster(self.league).members
        assert expected == Counter(
            (member.name, game.date, result.net)
            for member in members
            for game, result in member.played
        )


CORRECTIONS = [
    Secretary.edit,
    Secretary.edit_the_sheet_too,
    Secretary.mend_a_name_in_the_sheet,
    Secretary.give_to_somebody_else,
    Secretary.rename,
    Secretary.remove_or_bring_back,
    Secretary.remove_or_bring_back,
    Secretary.remove_the_latest_paste,
]


def test_no_paste_counts_a_game_twice_or_undoes_a_correction(app):
    for seed in range(40):
        luck = Random(seed)
        secretary = Secretary(Services.of(app).leagues, luck)
        for _ in range(4):
            for _ in range(luck.randint(1, 3)):
                secretary.play()
            secretary.paste()
            secretary.check_the_table()
            for correct in luck.choices(CORRECTIONS, k=3):
                if all(game.code for game in secretary.games):
                    correct(secretary, luck.choice(secretary.games))


def test_a_sheet_that_a_release_added_is_not_counted_again(tmp_path):
    banker = opened(RELEASES[3], tmp_path)
    leagues = Services.of(banker.app).leagues
    [league] = leagues.all()
    club, results = Club(banker, code=league.code), leagues.past_results(league)
    sheet = "Date,Game,Player,Net\n" + "".join(
        f"{result.date},{number},{name},{net}\n"
        for number, result in enumerate(results)
        for name, net, _ in result.scores
    )
    assert results and "Nothing to add" in text_of(club.preview(sheet, sums="right"))
    # That release kept no note of an edit, so a row that has been edited since is asked about.
    as_first_pasted = sheet.replace(results[0].scores[0].name, "Jhon", 1)
    assert "They are other games" in text_of(club.preview(as_first_pasted, sums="right"))
