"""The results page: its picture, and how it prints."""

import io

from PIL import Image
from pypdf import PdfReader

from tests.support import names
from tests.support.card_game import CardGame


def test_save_picture_follows_the_game_and_draws_any_script(phone, laptop):
    def picture():
        with phone.page.expect_download() as saving:
            phone.press("Save picture")
        assert saving.value.suggested_filename.startswith("除夕-")
        return Image.open(saving.value.path())

    evening = CardGame("Ζωή", "李雷", "دانا", "Nan 👵", title="除夕", rounds=1)
    code = laptop.host(evening.round("Ζωή", QD="Ζωή"))
    phone.watch(code, "/results")
    before = picture()
    laptop.move(code, "rename", player=1, name="Ηρώ")
    phone.says("Ηρώ")
    after = picture()
    assert (before.format, before.width, before.size) == ("PNG", 1080, after.size)
    # A font without these letters would draw the same three empty boxes for both names.
    headline = (0, 210, 1080, 320)
    assert before.crop(headline).tobytes() != after.crop(headline).tobytes()


def test_the_results_of_sixteen_players_print_on_one_page(phone, laptop):
    evening = CardGame(*names.LONG, chip_value=7, starting_chips=40, title="A long title " * 4)
    for leaver, newcomer in zip(names.LONG, names.UNUSUAL, strict=True):
        evening.round(names.LONG[-1], QD=leaver).move("leave", leaver).move("join", name=newcomer)
    page = phone.watch(laptop.host(evening.round("Zoë").move("end").move("close")), "/results").page
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_text("What each stack is worth").tap()
    for paper in ("A4", "Letter"):
        [sheet] = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
        assert "Settle up" in sheet.extract_text()
