"""Make the README's pictures, and the home-screen icon from its SVG."""

import tempfile
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from companion import create_app, demo, paths
from companion.rules.setup import parse_setup
from companion.web.services import Services
from tests.support import chromium
from tests.support.screen import Screen
from tests.support.server import Server

IMAGES = Path(__file__).with_name("images")
PLAYERS = ["Ann", "Bob", "Cai", "Grandad", "Eve", "Fay"]
SETUP = {"title": "Boxing Day", "players": PLAYERS, "starting_chips": 20, "chip_value": 10}


def save(page: Page, size: tuple[int, int], file: Path) -> None:
    page.set_viewport_size(chromium.viewport(size))
    page.screenshot(path=file, animations="disabled")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    started = datetime(2026, 12, 26, 12, tzinfo=UTC)
    with tempfile.TemporaryDirectory() as made, sync_playwright() as playwright:
        folder = Path(made) / "data"
        games = Services.of(create_app({"DATA_DIR": folder})).games
        in_play, finished = (
            games.adopt(demo.made_up(parse_setup(SETUP), started, Random(3), left_in))[0]
            for left_in in (4, None)
        )
        page = chromium.launch(playwright).new_page(has_touch=True, reduced_motion="reduce")
        with Server(folder) as server:
            screen = Screen(page, server).sign_in()
            screen.board(in_play).tap("Bob played Queen of diamonds")
            save(page, chromium.TABLET, IMAGES / "board.png")
            screen.watch(finished, "/results")
            save(page, (1024, 716), IMAGES / "results.png")
            screen.board(in_play).tap("Bob went out").let_phones_bet()
            screen.tap("Ann bets on Ace of hearts", "Eve bets on Jack of spades")
            page.set_viewport_size(chromium.viewport(chromium.PHONE))
            screen.watch(in_play, "?me=2").tap("Bet on Jack of spades")
            save(page, (390, 790), IMAGES / "phone.png")
        page.goto((paths.STATIC / "icons" / "icon.svg").as_uri())
        icon = paths.STATIC / "icons" / "icon-192.png"
        save(page, (192, 192), icon)
        # With a small palette, as phones download it.
        Image.open(icon).convert("RGB").quantize(32).save(icon, optimize=True)


if __name__ == "__main__":
    main()
