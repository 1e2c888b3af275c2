import pytest

from companion.rules.presets import PRESETS, preset_of
from companion.rules.setup import parse_setup


def setup(**fields):
    return parse_setup({"players": ["Ann", "Bob", "Cai"], **fields})


@pytest.mark.parametrize("name", PRESETS)
def test_each_kind_replaces_any_other_and_is_recognised(name):
    for other in PRESETS.values():
        assert setup(**other | PRESETS[name]) == setup(**PRESETS[name])
    assert preset_of(setup(**PRESETS[name])) == name


def test_more_chips_or_other_horses_are_the_same_kind_but_another_ante_is_not():
    assert preset_of(setup(starting_chips=20, horses=["TH", "KC", "QD", "JS"])) == "Newmarket"
    assert preset_of(setup(ante=2)) is None
