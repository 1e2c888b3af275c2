"""The side effects of an action, in words, for a sheet to show before the banker confirms it.

The action is tried, and the game is compared before and after. The change that the banker is asking
for is not mentioned.
"""

from collections.abc import Iterator

from companion.game.game import Game
from companion.rules import betting, settle
from companion.rules.cards import CARDS
from companion.rules.ending import needs_face_up_deal
from companion.rules.errors import Refusal
from companion.rules.log import GameLog, Origin
from companion.rules.standings import winners
from companion.rules.table import Table
from companion.taps import effects
from companion.taps.actions import Action
from companion.wording.commentary import newly
from companion.wording.payments import balance
from companion.wording.sentence import join_texts, say
from companion.wording.words import counted, listed, name_list, up_or_down, who, won_or_lost

_MOST_ROUNDS_NAMED = 3
_ONLY_A_TRIAL = Origin("trial", 0)


def of(game: Game, action: Action) -> list[str]:
    """Return a sentence for each side effect of this action, or [] if it would be refused."""
    # Going out is the usual end of a round, and all that follows from it is expected.
    if action.type == "went_out":
        return []
    try:
        after = effects.apply(game, action, _ONLY_A_TRIAL)
    except Refusal:
        return []
    was, now = game.table, after.table
    return [
        *_other_players_chips(was, now, action),
        *_past_dealers(game.log, after.log, action),
        *_who_can_play(was, now),
        *_bets_and_pots(was, now, action),
        *_the_ending(was, now, action),
        *_next_dealer(was, now, action),
        *_money(was, now, game.decided),
    ]


def _other_players_chips(before: Table, after: Table, action: Action) -> Iterator[str]:
    """Say how recording a missed horse would change the other players' chips.

    For example, a later winner of that horse would get less. Other actions need no such sentence,
    because their sheets show whose chips they move.
    """
    if action.type != "missed_horse":
        return
    changes = {p.id: after.chips[p.id] - before.chips[p.id] for p in after.players}
    others = [
        say("{} {}", who(after, player), up_or_down(change))
        for player, change in changes.items()
        if change and player != action.player
    ]
    if others:
        yield say("Others’ chips change too: {}.", listed(others))


def _past_dealers(before: GameLog, after: GameLog, action: Action) -> Iterator[str]:
    # Only a correction changes the past, and reading a long game's every deal takes time.
    if action.type not in ("correct", "missed_horse"):
        return
    was, now = _dealers(before), _dealers(after)
    moved: list[str] = [
        say("round {:,} by {}", number, who(after.table, now[number]))
        for number in sorted(was)
        if now[number] != was[number]
    ]
    if len(moved) > _MOST_ROUNDS_NAMED:
        moved = [*moved[:_MOST_ROUNDS_NAMED], "and so on"]
    if moved:
        yield say("The deal would have gone differently: {}.", join_texts(", ", moved))


def _dealers(log: GameLog) -> dict[int, int]:
    """Map each round's number to the id of its dealer."""
    deals = (step for step in log.steps() if step.move.type == "deal")
    return {step.round: step.after.last_dealer or 0 for step in deals}


def _who_can_play(before: Table, after: Table) -> Iterator[str]:
    if names := newly(before, after, "out"):
        yield say("{} would be out of the game.", name_list(names))
    if names := newly(after, before, "out"):
        yield say("{} would be back in the game.", name_list(names))
    if after.phase != "finished" and (names := newly(before, after, "broke")):
        yield say("{} would have no chips to play with.", name_list(names))


def _bets_and_pots(before: Table, after: Table, action: Action) -> Iterator[str]:
    if before.phase == "betting" and action.type not in ("end", "leave"):
        dropped = [player.name for player in before.in_round if player.id not in after.bets]
        if dropped:
            yield say("This round’s bets would be handed back to {}.", name_list(dropped))
    for old, new in zip(before.terms.horses, after.terms.horses, strict=True):
        if old != new and (chips := betting.shown(before)[old]):
            pot = counted(chips, "chip")
            yield f"The {CARDS[new]} would take over {pot} from the {CARDS[old]}."
    if after.ante > before.ante and after.phase != "finished" and action.type != "change":
        yield f"The ante would rise to {after.ante:,}."


def _waits_again(before: Table, after: Table) -> bool:
    """Return whether a face-up deal is needed in `after`, but was not in `before`."""
    return needs_face_up_deal(after) and not needs_face_up_deal(before)


def _the_ending(was: Table, now: Table, action: Action) -> Iterator[str]:
    if now.terms.rounds > was.terms.rounds and action.type == "count_up":
        yield f"The game would last {now.terms.rounds:,} rounds, and not {was.terms.rounds:,}."
    if was.phase != "finished":
        if now.phase == "finished" and action.type != "end":
            yield "That ends the game."
        return
    if now.phase != "finished":
        yield "That reopens the game."
        return
    if _waits_again(was, now):
        yield (
            "There would be chips on a horse again. The game would not count, in its evening or "
            "its league, until you tap who gets them in a face-up deal, or leave them unclaimed."
        )
    first_now = [row.player for row in winners(now)]
    if first_now and {p.id for p in first_now} != {row.player.id for row in winners(was)}:
        yield say("{} would come first.", name_list(player.name for player in first_now))


def _next_dealer(before: Table, after: Table, action: Action) -> Iterator[str]:
    dealer = betting.dealer(after)
    chosen = getattr(action, "dealer", None)
    if dealer and after.phase == "betting" and dealer not in (betting.dealer(before), chosen):
        yield say("{} would deal next.", who(after, dealer))


def _money(before: Table, after: Table, decided: bool) -> Iterator[str]:
    currency = after.terms.currency
    if not decided:
        for player in before.players:
            was, now = (
                balance(settle.owed_at_the_door(table, player), table.terms.currency)
                for table in (before, after)
            )
            if player.away == "gone" and was != now:
                name = who(after, player.id)
                yield say("{} has left and {} for this game, but then {}.", name, was, now)
    elif not _waits_again(before, after):
        owed = settle.owed(before)
        changes = [
            say("{} {}", who(after, player), won_or_lost(pence, currency))
            for player, pence in settle.owed(after).items()
            if pence != owed.get(player)
        ]
        if changes:
            yield say("This game’s money would be: {}.", join_texts(", ", changes))
