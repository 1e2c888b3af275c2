import pytest

from companion.rules.cards import FOUR_KINGS, USUAL_HORSES
from companion.rules.presets import PRESETS, preset_of, switch
from companion.rules.setup import parse_setup


def setup(**fields):
    return parse_setup({"players": ["Ann", "Bob", "Cai"], **fields})


@pytest.mark.parametrize("name", PRESETS)
def test_each_kind_can_be_reached_from_any_other(name):
    for old, preset in PRESETS.items():
        before = setup(**preset)
        after = setup(**preset | switch(old, name, before.starting_chips, before.horses))
        assert (preset_of(after), after.starting_chips) == (name, PRESETS[name]["starting_chips"])


def test_more_chips_or_other_horses_are_the_same_kind_but_another_ante_is_not():
    assert preset_of(setup(starting_chips=20, horses=["TH", "KC", "QD", "JS"])) == "Newmarket"
    assert preset_of(setup(ante=2)) is None


def test_the_four_kings_go_with_their_kind_but_stay_if_they_were_picked_by_hand():
    assert switch("Four kings", "Michigan", 10, FOUR_KINGS)["horses"] == USUAL_HORSES
    assert "horses" not in switch("Spread stakes", "Michigan", 40, FOUR_KINGS)
