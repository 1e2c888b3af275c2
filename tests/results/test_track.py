from itertools import combinations

from hypothesis import given, settings

from companion.results import track
from companion.results.figures import results_of
from companion.rules.standings import standings
from tests.support.card_game import CardGame
from tests.support.strategies import nights


@settings(max_examples=40)
@given(nights())
def test_a_better_place_is_always_further_along_the_track(states):
    for log in states[::5]:
        positions = track.positions(log.table)
        assert all(0 <= position <= 100 for position in positions.values())
        for ahead, behind in combinations(standings(log.table), 2):
            lead = positions[ahead.player.id] - positions[behind.player.id]
            assert lead == 0 if ahead.place == behind.place else lead > 0


def test_borrowing_chips_moves_nobody():
    evening = CardGame().round("Ann")
    before = track.positions(evening.table)
    assert track.positions(evening.move("top_up", "Bob", chips=50).table) == before


def test_the_replay_runs_from_the_start_to_the_winner_at_the_post():
    evening = CardGame(rounds=2).round("Ann").move("join", name="Dee").round("Bob")
    frames = track.replay(results_of(evening.horse("Dee", "QD").log))
    captions = [frame.caption for frame in frames]
    assert captions == ["And they’re off!", "Round 1", "Round 2", "At the post…"]
    assert frames[0].positions == {1: 0, 2: 0, 3: 0}
    assert frames[1].figures == {1: "11", 2: "8", 3: "8"}
    assert [player for player, at in frames[-1].positions.items() if at == 100] == [4]


def test_a_game_with_a_loan_is_replayed_as_up_or_down_from_the_start():
    evening = CardGame(rounds=2).round("Ann", QD="Ann").move("top_up", "Bob", chips=50)
    start, first, last = track.replay(results_of(evening.round("Cai", QD="Ann").log))
    assert set(start.figures.values()) == {"level"}
    assert first.figures == {1: "up 4", 2: "down 2", 3: "down 2"}
    assert last.figures == {1: "up 5", 2: "down 4", 3: "down 1"}


def test_a_long_game_is_replayed_in_a_few_frames():
    evening = CardGame(rounds=200, starting_chips=999)
    for _ in range(200):
        evening.round("Ann")
    assert len(track.replay(results_of(evening.log))) == 14
