"""Sentences that know which of their parts are names."""

from markupsafe import escape

from companion.web.common.templating import with_names
from companion.wording.sentence import named, say
from companion.wording.words import name_list
from tests.support.card_game import CardGame
from tests.support.forms import fields_of


def test_only_the_names_are_marked_and_everything_is_escaped():
    sentence = say("{} take {:,} & the {}", name_list(["Queen", "<b>{}"]), 1200, "Queen")
    assert with_names(sentence) == (
        '<bdi translate="no">Queen</bdi> and <bdi translate="no">&lt;b&gt;{}</bdi>'
        " take 1,200 &amp; the Queen"
    )


def test_anywhere_else_a_sentence_is_plain_text():
    dana = "دانا"
    sentence = say("{} pays {}", named("<Al>"), named(dana))
    assert escape(sentence) == f"&lt;Al&gt; pays \u2068{dana}\u2069"


def test_house_rules_that_name_a_player_survive_a_change_of_settings(banker):
    rules = "Ann shuffles & <b>Bob</b> cuts"
    code = banker.host(CardGame(house_rules=rules))
    form = fields_of(banker.get(f"/bank/{code}/settings"))
    assert form["house_rules"] == rules
    banker.send(code, "/settings", **form | {"title": "Friday"})
    saved = fields_of(banker.get(f"/bank/{code}/settings"))
    assert (saved["title"], saved["house_rules"]) == ("Friday", rules)
