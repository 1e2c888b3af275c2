"""The manual's links lead somewhere, and each control that it names in bold is on a screen."""

import re
from datetime import UTC, datetime
from html import unescape
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from companion.backup.automatic import Offer
from companion.web.common.services import Services
from tests.support.card_game import CardGame
from tests.support.club import swept
from tests.support.forms import fields_of
from tests.support.visitor import Visitor, text_of
from tests.web.watch.test_phones import bet, phone_of

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
CONTROL = re.compile(r"<(a|button|summary|label|legend|option)\b[^>]*>(.*?)</\1>", re.DOTALL)


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links_in(page):
    return re.findall(r'(?:\]\(|src=")([^)"]+)', prose_of(page))


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_anchor_leads_somewhere(page):
    for link in links_in(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.is_file(), link
        assert not anchor or anchor in anchors_in(target), link


def test_the_pictures_shown_are_just_those_that_are_kept():
    shown = {page.parent / link for page in PAGES for link in links_in(page) if ".png" in link}
    assert shown == set(ROOT.glob("docs/images/*"))
    for picture in shown:
        with Image.open(picture) as image:
            image.verify()


def test_the_readme_leads_first_to_playing_a_night():
    assert links_in(ROOT / "README.md")[0] == "docs/playing.md"


def names_of_controls(reply):
    """Yield the words on each control, less any small print, and any that it has in bold."""
    for _, inside in CONTROL.findall(reply.text):
        words, *_ = re.split(r'<small|<span class="(?:sr|last-move|if-open)', inside)
        yield text_of(SimpleNamespace(text=words))
        for bold in re.findall(r"<b>(.*?)</b>", inside):
            yield unescape(bold)


def screens(app, banker, club):
    """Yield a page in each state that the manual speaks of."""
    broke = CardGame(starting_chips=10).round("Ann").move("pay", "Cai", to=1, chips=8)
    betting, playing = (
        banker.host(broke),
        banker.host(CardGame().bets(Ann="QD", Bob="QD", Cai="QD").deal()),
    )
    first = banker.host(CardGame(rounds=1, chip_value=5).round("Ann", QD="Ann"))
    second = banker.host(CardGame(rounds=1).round("Ann", QD="Ann"), after=first)
    banker.send(betting, "/phones/bets", open="yes")
    bet(phone_of(app, betting, 2), betting, 2)
    banker.tap(playing, {"type": "horse", "player": 1, "horse": "QD"})
    banker.tap(playing, {"type": "undo"})
    banker.post(f"/games/{banker.host(CardGame())}/remove")
    Services.of(app).backups.offer = Offer(Path("newmarket.zip"), datetime.now(UTC), 1, 0)
    club.play(swept("Ann", "Bob", "Cai"))
    club.play(swept("Dee", "Bob", "Cai"))
    club.rename("Bob", "Robert")
    app.config["STOP"] = lambda: None
    club.paste("Date,Ann,Cai\n2024-03-04,1,-1")

    sheets = ("", "/menu", "/phones", "/big-screen", "/finish", "/players/2")
    paths = ["/", "/new", "/hosting", "/leagues", *(f"/bank/{betting}{each}" for each in sheets)]
    paths += [
        f"/bank/{playing}",
        f"/bank/{second}",
        f"/watch/{second}/results",
        f"/watch/{betting}/history",
    ]
    paths += [f"/watch/{first}", f"/watch/{first}/evening", f"/bank/{betting}/players/2/leave"]
    yield Visitor(app).get("/")
    yield banker.send(second, "/players/1/rename", name="Annie")
    yield from map(banker.get, paths)
    yield banker.get(f"/games/{first}/league")
    ann = club.member("Ann")
    yield from map(
        club.page, ("", "/manage", ann, f"{ann}/name", f"/results/{club.past_results()[0]}")
    )
    yield club.preview("Date,Ann,Cai\n2024-03-04,3,-3\n2024-03-11,2,-2", lookalikes="leave")
    form = fields_of(banker.get(f"/new?again={second}"))
    banker.post("/new", **form)
    yield banker.post("/new", **form | {"rounds": "7"})


def test_every_control_that_the_manual_names_is_on_a_screen(app, banker, club):
    on_screens = {name for page in screens(app, banker, club) for name in names_of_controls(page)}
    named = {
        " ".join(name.split())
        for page in PAGES
        for name in re.findall(r"\*\*(.*?)\*\*", prose_of(page), re.DOTALL)
    }
    assert "Went out" in named
    assert named - on_screens == set()
