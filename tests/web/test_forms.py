"""Numbers and money as people type them."""

import pytest

from companion.rules.errors import Malformed
from companion.web.common import forms


@pytest.mark.parametrize(("typed", "number"), [(" 12 ", 12), ("012", 12), ("1,000", 1000)])
def test_whole_numbers(typed, number):
    assert forms.whole(typed) == number


@pytest.mark.parametrize("typed", ["ten", "1.5", "-1", "1e9", ""])
def test_anything_else_is_left_for_the_rules_to_refuse(typed):
    assert forms.whole(typed) == typed


@pytest.mark.parametrize(
    "typed", ["0.10", ".1", "0,10", "£0.10", "10p", "\uff11\uff10\uff50", " 10 P ", "GBP 0.10"]
)
def test_ten_pence(typed):
    assert forms.chip_value({"chip_value": typed}) == {"chip_value": 10, "currency": "£"}


@pytest.mark.parametrize(
    ("typed", "chosen", "value"),
    [
        ("0,25 €", "€", 25),
        ("25¢", "$", 25),
        ("10c", "€", 10),
        ("10c", "$", 10),
        ("50 Ct.", "€", 50),
        ("50 cents", "$", 50),
        ("0,10 EUR", "€", 10),
        ("1 Euro", "€", 100),
        ("2 dollars", "$", 200),
        ("", "€", 0),
    ],
)
def test_a_unit_of_the_chosen_currency_may_be_typed(typed, chosen, value):
    read = forms.chip_value({"chip_value": typed, "currency": chosen})
    assert read == {"chip_value": value, "currency": chosen}


@pytest.mark.parametrize(
    ("typed", "chosen"), [("20p", "€"), ("25c", "£"), ("0,25 €", "£"), ("£1", "$"), ("$1", "€")]
)
def test_a_unit_of_another_currency_gets_a_question(typed, chosen):
    with pytest.raises(Malformed, match=r"Is that another currency\?"):
        forms.chip_value({"chip_value": typed, "currency": chosen})


@pytest.mark.parametrize("typed", ["0.105", "£1 50", "0.5p", "-1", "£1$", "1,000", "5 yen", "1e3"])
@pytest.mark.parametrize(("chosen", "examples"), [("£", "10p or £1.50"), ("€", "10c or €1.50")])
def test_a_refused_value_gets_examples_in_the_chosen_currency(typed, chosen, examples):
    with pytest.raises(Malformed, match=examples):
        forms.chip_value({"chip_value": typed, "currency": chosen})
