"""What an import did, and the sentences that say so."""

from dataclasses import dataclass, field

from companion.wording.words import counted, listed

_MOST_GAMES_NAMED = 8


@dataclass
class Report:
    """Each list has games by the codes that they have here."""

    codes: dict[str, str] = field(default_factory=dict)
    """The code here of every game in the file, by its code in the file."""
    titles: dict[str, str] = field(default_factory=dict)
    added: list[str] = field(default_factory=list)
    continued: list[str] = field(default_factory=list)
    here_already: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    """Those of the file's games that are removed here, once the import is done."""
    second_versions: list[str] = field(default_factory=list)
    left_outside: list[str] = field(default_factory=list)
    """Those that could not be put in the league that they have in the file."""
    leagues_added: int = 0
    leagues_here_already: int = 0
    results_added: int = 0
    results_removed: int = 0
    """How many of the added results are under "Removed", as they were in the file."""
    payments_added: int = 0
    payments_undone: int = 0

    def __str__(self) -> str:
        return " ".join([self._additions(), *self._notes()])

    def _additions(self) -> str:
        numbers = {
            "game": len(self.added),
            "league": self.leagues_added,
            "past result": self.results_added,
            "payment": self.payments_added,
        }
        added = [counted(number, noun) for noun, number in numbers.items() if number]
        if added:
            return f"Added {listed(added)}."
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
        names = [f"{self.titles[code]} ({code})" for code in games[:_MOST_GAMES_NAMED]]
        if more := len(games) - len(names):
            names.append(f"{more:,} more")
        return listed(names)
