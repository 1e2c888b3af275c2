import pytest

from companion.rules.errors import Malformed
from companion.rules.names import alphabetical, check_visible, same_name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(("O'Dea", f"O{mark}Dea") for mark in "\u2019\u2018\u02bc`\u00b4\u2032\uff07"),
        *(("Mary-Jo", f"Mary{dash}Jo") for dash in "\u2010\u2011\u2013\u2014\u2212\uff0d"),
        *(("Ann", f"An{unseen}n") for unseen in "\u200b\u200d\u00ad\ufe0f\u3164\u2800\u034f"),
        ("Ann Lee", "ann \u200b lee"),
        ("I\u015f\u0131k", "I\u015eIK"),
        ("\u0130pek", "ipek"),
        ("Strauß", "STRAUSS"),
        ("Zoë", "ZOE\u0308"),
        ("Fifi", "\ufb01\ufb01"),
        ("Ann", "\uff21\uff4e\uff4e"),
        ("Ann", "\U0001d400nn"),
        ("\u30ac\u30af", "\uff76\uff9e\uff78"),
    ],
)
def test_the_same_name(one, other):
    assert same_name(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Zoe", "Zoë"), ("René", "Renè"), ("Jo Ann", "Joann"), ("O'Dea", "ODea"), ("李雷", "李蕾")],
)
def test_different_names(one, other):
    assert not same_name(one, other)


@pytest.mark.parametrize("name", ["\u3164", "\u2800", "\uffa0 \u115f", "\u200b\ufe0f"])
def test_a_name_that_cannot_be_seen_is_refused(name):
    with pytest.raises(Malformed, match="can be seen"):
        check_visible(name)


def test_alphabetical_order_looks_past_case_and_accents():
    names = ["adam", "Æsa", "Bob", "Emile", "Émile", "Eve", "Łukasz", "Mo", "Øyvind", "Zoe", "李雷"]
    assert sorted(names[5:] + names[4::-1], key=alphabetical) == names
