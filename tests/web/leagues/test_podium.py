"""The top of a league's page: its podium and its silks."""

import re

from tests.support.club import swept
from tests.support.visitor import text_of


def silks_in(page):
    """Each member's silks in the table, by name."""
    rows = re.findall(r'#silks-(\d+)"/></svg> <bdi translate="no">(\w+)', page.text)
    return {name: silks for silks, name in rows}


def test_the_page_opens_with_the_podium_and_says_who_can_open_it(club):
    club.play(swept("Ann", "Bob", "Cai"))
    said = text_of(club.page())
    assert re.search("Ann is top with 1 win 1st Ann .* 2nd Bob .* Cai .* ranked", said)
    assert "Members at home cannot open it unless the app is on a server" in said


def test_members_have_their_own_silks_and_keep_them_when_the_order_changes(club):
    everyone = ["Ann", "Bob", "Cai", "Dev", "Eve", "Fay", "Gus", "Hal"]
    club.play(swept(*everyone))
    before = silks_in(club.page())
    for _ in range(2):
        club.play(swept(*reversed(everyone)))
    assert len(set(before.values())) == 8 and silks_in(club.page()) == before
