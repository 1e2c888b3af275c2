"""Large text, forced dark mode, paper, and news too long for its place."""

import io

from PIL import Image, ImageStat

from tests.support.card_game import CardGame
from tests.support.chromium import PHONE, TABLET, UPRIGHT

GRANDMAS = ("Grandma Josephine", "Grandma Margaret", "Cai")
CUT_OFF = """(news) => {
    const words = document.createRange();
    words.selectNodeContents(news);
    const inner = words.getBoundingClientRect();
    const outer = news.closest(".strip").getBoundingClientRect();
    return inner.top < outer.top - 2 || inner.bottom > outer.bottom + 2;
}"""


def test_with_text_at_200_per_cent_names_can_be_read_and_told_apart(tablet, laptop):
    code = laptop.host(CardGame(*GRANDMAS).bets(Cai="QD"))
    for show in (tablet.board, tablet.watch):
        page = show(code).page
        for size in (PHONE, UPRIGHT, TABLET):
            assert tablet.resize(size, text_size=32).layout_faults() == []
            assert page.evaluate("getComputedStyle(document.body).fontSize") != "17px"
            for own_part in ("Josephine", "Margaret"):
                assert page.locator(f"[data-part={own_part}]").bounding_box()["width"] > 60


def test_the_qr_code_scans_in_forced_dark_mode(device, laptop):
    tablet = device(TABLET, color_scheme="dark").sign_in()
    devtools = tablet.page.context.new_cdp_session(tablet.page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    code = laptop.new_game()
    assert tablet.board(code).scan().endswith(f"/watch/{code}")


def test_pages_print_dark_on_white(tablet, laptop):
    code = laptop.host(CardGame(rounds=1).round("Ann"))
    tablet.page.emulate_media(media="print")
    for path in ("/league", "/rules", f"/watch/{code}/history", f"/watch/{code}"):
        picture = Image.open(io.BytesIO(tablet.open(path).page.screenshot())).convert("L")
        assert ImageStat.Stat(picture).mean[0] > 230, path
        assert tablet.page.evaluate("getComputedStyle(document.body).color") == "rgb(0, 0, 0)"


def test_news_is_never_cut_off(tablet, laptop):
    night = CardGame(*GRANDMAS, starting_chips=2, ante_rises_every=1, rounds=2)
    code = laptop.host(night.bets(Cai="AH").round("Cai"))
    for show in (tablet.board, tablet.watch):
        show(code).says("The ante rises to 2.").says("Grandma Margaret are broke.")
        for size in (TABLET, UPRIGHT, PHONE):
            tablet.resize(size)
            assert not tablet.page.locator(".news").evaluate(CUT_OFF), size
