"""Where a tap is judged. It may arrive late, twice, or from a screen that is behind the game."""

from companion.rules import moves
from companion.rules.errors import Illegal, Refusal
from companion.rules.log import Entry, GameLog
from companion.taps import conflicts, effects
from companion.taps.actions import Action, AddChip
from companion.taps.game import Game
from companion.taps.tap import Answered, Phone, Tap, Verdict


def judge(game: Game, tap: Tap, last: Answered | None = None) -> tuple[Game, Verdict]:
    """Return the game after this tap, and the verdict to tell its screen.

    `last` is the latest tap of the same screen that has been judged before.
    """
    if verdict := _judged_before(game.log, tap, last):
        return game, verdict
    try:
        seated = _seat_the_phone(game, tap.phone, tap.action) if tap.phone else game
        if verdict := _came_too_late(game.log, tap, last):
            return game, verdict
        after = effects.apply(seated, tap.action, tap.origin)
    except Refusal as refusal:
        return game, Verdict("refused", refusal=refusal)
    return after, Verdict("nothing new" if after.log is game.log else "recorded")


def _judged_before(log: GameLog, tap: Tap, last: Answered | None) -> Verdict | None:
    """Return the verdict for a second copy of a tap, or None if this is the first copy."""
    if any(entry.by == tap.origin for entry in log.since(tap.seen)):
        return Verdict("nothing new")
    if last and tap.number < last.number:
        return Verdict("nothing new")
    if last and tap.number == last.number:
        # A slow copy must not be recorded after the screen has been told that the tap was not.
        return last.verdict
    return None


def _seat_the_phone(game: Game, phone: Phone, action: Action) -> Game:
    """Return the game with this phone in its player's seat, or refuse what it may not do."""
    if not isinstance(action, moves.Bet | moves.SitOut | moves.ClearBet | AddChip):
        raise Illegal("A phone can only bet or sit out. The rest is for the banker.")
    if action.player != phone.player:
        raise Illegal("A phone can bet only for its own seat.")
    if game.meta.removed:
        raise Illegal("The banker has removed this game.")
    return game.with_seating(game.meta.seating.claim(game.log, phone.id, phone.player))


def _came_too_late(log: GameLog, tap: Tap, last: Answered | None) -> Verdict | None:
    """Return the verdict for a tap that the game has left behind, or None if it still applies."""
    rivals = [entry for entry in log.since(tap.seen) if not _is_from_screen(entry, tap)]
    for rival in rivals:
        already_matched = last is not None and rival.seq in last.matched
        if not already_matched and conflicts.says_the_same(log, rival, tap):
            return Verdict("entered elsewhere", rival)
    if _repeats_its_own_play(log, tap):
        return Verdict("nothing new")
    if conflicts.belongs_to_a_hand(tap.action) and log.table.hand != tap.hand:
        return Verdict("wrong hand")
    if tap.seen > log.version and conflicts.changes_the_log(tap.action):
        return Verdict("overtaken")
    for rival in rivals:
        if conflicts.overtakes(rival, tap.action):
            return Verdict("overtaken", rival)
    if tap.action.type == "undo" and tap.queued and not _previous_tap_was_recorded(log, tap):
        return Verdict("no slip")
    return None


def _repeats_its_own_play(log: GameLog, tap: Tap) -> bool:
    """Return whether the screen has itself recorded this deal, horse or going out already."""
    if tap.action.type not in ("deal", "horse", "went_out"):
        return False
    for entry in log.not_undone():
        if log.table_before(entry).round < tap.hand.round:
            break
        if _is_from_screen(entry, tap) and conflicts.says_the_same(log, entry, tap):
            return True
    return False


def _is_from_screen(entry: Entry, tap: Tap) -> bool:
    return entry.by is not None and entry.by.screen == tap.screen


def _previous_tap_was_recorded(log: GameLog, tap: Tap) -> bool:
    for entry in log.entries():
        if entry.by and _is_from_screen(entry, tap) and not entry.continues:
            return entry.by.number == tap.number - 1
    return False
