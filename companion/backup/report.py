"""What an import did, and the sentences that say so."""

from dataclasses import dataclass, field

from companion.wording.words import counted, listed

_MOST_GAMES_NAMED = 8
# A report travels in a cookie, which has room for about this many names.
_MOST_LOSSES_NAMED = 40


@dataclass
class Losses:
    """The names of the files, games and leagues that could not be restored.

    `str()` gives a message that lists them.
    """

    unreadable: list[str] = field(default_factory=list)
    """The backups that could not be read."""
    not_found: list[str] = field(default_factory=list)
    cut_short: list[str] = field(default_factory=list)
    """The games that came back without their last moves."""

    def __str__(self) -> str:
        openings = {
            "Could not read": self.unreadable,
            "Could not find a good copy of": self.not_found,
            "Could not find the last moves of": self.cut_short,
        }
        return " ".join(
            f"{opening} {_first_few(names, _MOST_LOSSES_NAMED)}."
            for opening, names in openings.items()
            if names
        )


@dataclass
class Report:
    """What an import did. Games are listed by their codes in the database, not in the file."""

    codes: dict[str, str] = field(default_factory=dict)
    """Each game's code in the database, keyed by its code in the file."""
    titles: dict[str, str] = field(default_factory=dict)
    added: list[str] = field(default_factory=list)
    continued: list[str] = field(default_factory=list)
    repaired: list[str] = field(default_factory=list)
    here_already: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    """The codes of the file's games that are marked as removed in the database after the import."""
    second_versions: list[str] = field(default_factory=list)
    left_outside: list[str] = field(default_factory=list)
    """The codes of the games that are in a league in the file, but not in it in the database."""
    removed_leagues: list[str] = field(default_factory=list)
    """The names of the file's leagues that are marked as removed in the database."""
    leagues_added: int = 0
    leagues_here_already: int = 0
    results_added: int = 0
    results_removed: int = 0
    """How many of the added past results were marked as removed in the file, and still are."""
    payments_added: int = 0
    payments_undone: int = 0
    losses: Losses = field(default_factory=Losses)

    def __str__(self) -> str:
        return " ".join(filter(None, [self._additions(), str(self.losses), *self._notes()]))

    def _additions(self) -> str:
        numbers = {
            "game": len(self.added),
            "league": self.leagues_added,
            "past result": self.results_added,
            "payment": self.payments_added,
        }
        added = [counted(number, noun) for noun, number in numbers.items() if number]
        done = [f"Added {listed(added)}."] if added else []
        if self.repaired:
            done.append(f"Repaired {self._named(self.repaired)}.")
        if done:
            return " ".join(done)
        return "No game was added." if self.continued else "Nothing was added."

    def _notes(self) -> list[str]:
        notes = []
        if self.continued:
            notes.append(f"Brought {counted(len(self.continued), 'game')} up to date.")
        if self.payments_undone:
            notes.append(f"Undid {counted(self.payments_undone, 'payment')}, as the file has.")
        if self.here_already:
            notes.append(f"Found {counted(len(self.here_already), 'game')} here already.")
        if self.removed:
            notes.append(f"“Removed” has {len(self.removed):,} of those games.")
        if self.results_removed:
            notes.append(f"“Removed” has {self.results_removed:,} of those results.")
        notes += [f"“Removed” has the league “{name}”." for name in self.removed_leagues]
        if self.second_versions:
            notes.append(
                "Played differently here, so the file’s version is under “Removed”: "
                f"{self._named(self.second_versions)}."
            )
        if self.left_outside:
            notes.append(f"Not put in the file’s league: {self._named(self.left_outside)}.")
        if self.leagues_here_already:
            notes.append("The leagues that were here keep their names, settings and aliases.")
        return notes

    def _named(self, games: list[str]) -> str:
        return _first_few([f"{self.titles[code]} ({code})" for code in games], _MOST_GAMES_NAMED)


def _first_few(names: list[str], most: int) -> str:
    """Join the names. If there are more than `most`, end with words such as "and 3 more"."""
    more = len(names) - most
    return listed([*names[:most], f"{more:,} more"] if more > 0 else names)
