"""Where a tap is judged. It may arrive late, twice, or from a screen that is behind the game."""

from companion.game.game import Game
from companion.rules import moves
from companion.rules.errors import Illegal, Refusal
from companion.rules.log import Entry, GameLog
from companion.taps import conflicts, effects
from companion.taps.actions import Action, AddChip
from companion.taps.tap import Answered, Phone, Tap, Verdict


def judge(game: Game, tap: Tap, last: Answered | None = None) -> tuple[Game, Verdict]:
    """Return the game after this tap, and the verdict to tell its screen.

    `last` is this screen's last judged tap, if it has had one.
    """
    if verdict := _verdict_for_a_retry(game.log, tap, last):
        return game, verdict
    if game.removed:
        return game, Verdict("refused", refusal=Illegal("The banker has removed this game."))
    try:
        after = game
        if tap.phone:
            _check_a_phone_may_ask(tap.phone, tap.action)
            seating = game.seating.claim(game.log, tap.phone.id, tap.phone.player)
            after = after.with_seating(seating)
        if verdict := _verdict_for_a_stale_tap(game.log, tap, last):
            return game, verdict
        if tap.action.type == "add_chip":
            conflicts.check_owns_the_bet(game.log, tap.action.player, tap.device)
        after = effects.apply(after, tap.action, tap.origin)
    except Refusal as refusal:
        return game, Verdict("refused", refusal=refusal)
    added_a_move = after.log.version > game.log.version
    return after, Verdict("recorded" if added_a_move else "nothing new")


def _verdict_for_a_retry(log: GameLog, tap: Tap, last: Answered | None) -> Verdict | None:
    """Return the verdict for a tap that has been sent before, or None if this is its first time."""
    if any(entry.by == tap.origin for entry in log.since(tap.seen)):
        return Verdict("nothing new")
    if last and tap.number < last.number:
        return Verdict("nothing new")
    if last and tap.number == last.number:
        # A retry gets the original verdict, even if the tap would be allowed by now.
        return last.verdict
    return None


def _check_a_phone_may_ask(phone: Phone, action: Action) -> None:
    if not isinstance(action, moves.Bet | moves.SitOut | moves.ClearBet | AddChip):
        raise Illegal("A phone can only bet or sit out. The rest is for the banker.")
    if action.player != phone.player:
        raise Illegal("A phone can bet only for its own seat.")


def _verdict_for_a_stale_tap(log: GameLog, tap: Tap, last: Answered | None) -> Verdict | None:
    """Return the verdict for a tap that is out of date, or None if the tap can go ahead."""
    unseen = [entry for entry in log.since(tap.seen) if not _is_from_screen(entry, tap)]
    for entry in unseen:
        already_matched = last is not None and entry.seq in last.matched
        if not already_matched and conflicts.already_records(log, entry, tap):
            return Verdict("entered elsewhere", entry)
    if _repeats_its_own_play(log, tap) or _is_a_needless_loan(log, tap.action):
        return Verdict("nothing new")
    if conflicts.belongs_to_a_hand(tap.action) and log.table.hand != tap.hand:
        return Verdict("wrong hand")
    # A screen is ahead of the log when the game has been restored from an older backup.
    if tap.seen > log.version and conflicts.changes_the_log(tap.action):
        return Verdict("game went back")
    for entry in unseen:
        if conflicts.conflicts_with(entry, tap.action):
            return Verdict("overtaken", entry)
    # This Undo was meant for the tap before it. If that failed, it would take back an older move.
    if tap.action.type == "undo" and tap.queued and not _previous_tap_was_recorded(log, tap):
        return Verdict("undo not needed")
    return None


def _repeats_its_own_play(log: GameLog, tap: Tap) -> bool:
    """Return whether this screen has already recorded the same deal, horse or going out."""
    if tap.action.type not in ("deal", "horse", "went_out"):
        return False
    for entry in log.not_undone():
        if log.table_before(entry).round < tap.hand.round:
            break
        if _is_from_screen(entry, tap) and conflicts.already_records(log, entry, tap):
            return True
    return False


def _is_a_needless_loan(log: GameLog, action: Action) -> bool:
    """Return whether the action is a `Lend` to a player who is no longer broke."""
    return action.type == "lend" and log.table.status(log.table.player(action.player)) == "in"


def _is_from_screen(entry: Entry, tap: Tap) -> bool:
    return entry.by is not None and entry.by.screen == tap.screen


def _previous_tap_was_recorded(log: GameLog, tap: Tap) -> bool:
    """Return whether the tap that this screen made just before this one is in the log."""
    for entry in log.entries():
        if entry.by and _is_from_screen(entry, tap) and not entry.continues:
            return entry.by.number == tap.number - 1
    return False
