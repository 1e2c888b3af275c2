from itertools import pairwise

from hypothesis import given, settings

from companion.rules import betting, settle
from companion.rules.correct import past_round
from companion.rules.moves import Horse, Redo, Undo, dump_move, parse_move
from companion.rules.play import objection
from tests.support.strategies import nights


@settings(max_examples=300)
@given(nights())
def test_no_chip_is_made_or_lost_and_nobody_goes_below_zero(states):
    for night in states:
        table = night.table
        shown = betting.shown(table)
        held = [shown[a] for a in ("centre", *table.terms.horses, *(p.id for p in table.players))]
        assert min(held) >= 0
        assert sum(held) == sum(player.bought for player in table.players)
        assert sum(settle.owed(table).values()) == 0


@given(nights())
def test_undo_and_redo_are_exact(states):
    for before, after in pairwise(states):
        if after.latest.move.type != "undo":
            undone = after.after(Undo())
            assert undone.table == before.table
            assert undone.after(Redo()).table == after.table


@given(nights())
def test_a_log_written_out_and_read_back_plays_the_same_night(states):
    night = states[-1]
    written = [dump_move(entry.move) for entry in night.entries()][::-1]
    assert states[0].replay(map(parse_move, written)).table == night.table


@given(nights())
def test_restating_any_round_as_it_was_changes_nothing(states):
    night = states[-1]
    for number in filter(night.table.can_correct, range(night.table.round)):
        assert night.after(past_round(night.last_step, number).statement).table == night.table


@given(nights())
def test_a_count_leaves_just_what_it_says_and_a_final_result_has_nothing_left_to_deal(states):
    for night in states[1:]:
        table, move = night.table, night.latest.move
        if move.type == "count":
            said = {**move.chips, **move.horses, "centre": move.centre}
            assert said.items() <= {str(k): v for k, v in betting.shown(table).items()}.items()
        if table.final:
            assert all(objection(table, Horse(player=1, horse=h)) for h in table.terms.horses)
