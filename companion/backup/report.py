"""What an import says: all that it added, and each kind of difference that it left alone."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.backup.matching import Arrival
from companion.backup.merge import Merged
from companion.wording import words

_MOST_GAMES_NAMED = 5


class Report(NamedTuple):
    changes: list[str]
    """What was added or changed. There is always a sentence."""
    notes: list[str]
    """What the banker may want to look into."""


def of_record(merged: Merged) -> Report:
    [game] = merged.games
    if game.is_new:
        change = f"Imported as game {game.code}."
    elif game.gains_moves:
        change = f"Brought game {game.code} up to date."
    else:
        change = f"That game is here already, as {game.code}."
    return Report([change], _notes_on_games(merged, "the record"))


def of_backup(merged: Merged) -> Report:
    changes = _changes_to_games(merged) + merged.leagues.changes
    notes = _notes_on_games(merged, "the backup") + merged.leagues.differences
    if not changes:
        changes = ["Nothing was added." if notes else "Everything in that backup is here already."]
    return Report(changes, notes)


def _changes_to_games(merged: Merged) -> list[str]:
    new = [game for game in merged.games if game.is_new]
    counts = {"game": len(new), "league": merged.leagues.added}
    changes = []
    if added := [words.counted(number, noun) for noun, number in counts.items() if number]:
        changes.append(f"Added {words.listed(added)} from the backup.")
    if removed := sum(game.saved.removed for game in new):
        changes.append(f"That includes {words.counted(removed, 'game')} under “Removed games”.")
    if continued := sum(game.gains_moves for game in merged.games):
        changes.append(f"Brought {words.counted(continued, 'game')} up to date.")
    if linked := sum(not game.is_new for game in merged.linked):
        changes.append(f"Linked {words.counted(linked, 'game')} here to the game played next.")
    return changes


def _notes_on_games(merged: Merged, source: str) -> list[str]:
    """Return a sentence for each kind of difference, which names the games that have it."""
    codes_here = {game.saved.record.code: game.code for game in merged.games}
    games_by_note: dict[str, list[Arrival]] = {}
    for game in merged.games:
        for note in _notes_on(game, codes_here):
            games_by_note.setdefault(note, []).append(game)
    return [
        note.format(source=source, games=_names(games, merged))
        for note, games in games_by_note.items()
    ]


def _notes_on(game: Arrival, codes_here: dict[str, str]) -> list[str]:
    """Return what there is to say of one game, with gaps for `{source}` and `{games}`."""
    saved, stored = game.saved, game.stored
    if stored is None:
        if game.parted_from:
            return [
                "Played differently here and in {source}, so kept both ways: {games}. "
                "If the two are one game, remove one, so that a league counts it once."
            ]
        if game.code != saved.record.code:
            return ["Given a new code, as another game here has the old one: {games}."]
        return []
    notes = []
    if stored.removed and not saved.removed:
        notes.append("Removed here, and still under “Removed games”: {games}.")
    if saved.removed and not stored.removed:
        notes.append("Removed in {source}, but still in the list here: {games}.")
    if saved.record.date not in (None, stored.date):
        notes.append("The date differs in {source}, and stays as it is here: {games}.")
    bets_turned_on = game.gains_moves and saved.phones_bet
    if saved.phones_bet not in (None, stored.phones_bet) and not bets_turned_on:
        notes.append("Betting from phones differs in {source}, and stays as it is here: {games}.")
    successor = codes_here.get(saved.successor or "")
    if successor and stored.successor and successor != stored.successor:
        notes.append("“Play again” led elsewhere in {source}, and stays as it is here: {games}.")
    return notes


def _names(games: Sequence[Arrival], merged: Merged) -> str:
    names = []
    for game in games[:_MOST_GAMES_NAMED]:
        title = words.title(merged.titles[game.code], game.date)
        codes = f"{game.parted_from} and {game.code}" if game.parted_from else game.code
        names.append(f"“{words.isolated(title)}” ({codes})")
    if len(games) > _MOST_GAMES_NAMED:
        names.append(f"{len(games) - _MOST_GAMES_NAMED:,} more")
    return words.listed(names)
