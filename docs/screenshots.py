"""Make the README's pictures, and the home-screen icon from its SVG."""

import tempfile
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from companion import create_app, demo, paths
from companion.rules.setup import parse_setup
from companion.web.common.services import Services
from tests.support import chromium
from tests.support.screen import Screen
from tests.support.server import Server

IMAGES = Path(__file__).with_name("images")
ICONS = paths.STATIC / "icons"
PLAYERS = ["Ann", "Bob", "Cai", "Grandad", "Eve", "Fay", "Gus"]
SETUP = {"title": "Boxing Day", "players": PLAYERS, "starting_chips": 20, "chip_value": 10}
SEED = 3


def save(page: Page, size: tuple[int, int], file: Path) -> None:
    page.set_viewport_size(chromium.viewport(size))
    page.screenshot(path=file, animations="disabled")


def add_games(folder: Path) -> tuple[str, str]:
    """Return the codes of one game with the cards in play in round 6, and one that is over."""
    games = Services.of(create_app({"DATA_DIR": folder})).games
    setup, started = parse_setup(SETUP), datetime(2026, 12, 26, 12, tzinfo=UTC)
    in_play = games.add(demo.made_up(setup, started, Random(SEED), left_in=6))
    finished = games.add(demo.made_up(setup, started, Random(SEED)))
    return in_play, finished


def save_screens(screen: Screen, in_play: str, finished: str) -> None:
    page = screen.page
    screen.sign_in().board(in_play).tap("Bob played Ace of hearts")
    save(page, chromium.TABLET, IMAGES / "board.png")
    screen.watch(in_play, "/race")
    save(page, (1280, 720), IMAGES / "race.png")
    screen.board(finished)
    save(page, chromium.TABLET, IMAGES / "prize-giving.png")

    screen.board(in_play).tap("Bob went out").let_phones_bet()
    screen.tap("Ann bets on Ace of hearts", "Eve bets on Jack of spades")
    page.set_viewport_size(chromium.viewport(chromium.PHONE))
    screen.watch(in_play, "?me=2").tap("Bet on Jack of spades")
    save(page, (390, 790), IMAGES / "phone.png")


def save_icon(page: Page) -> None:
    icon = ICONS / "icon-192.png"
    page.goto((ICONS / "icon.svg").as_uri())
    save(page, (192, 192), icon)
    # A small palette makes a small file, for phones to download.
    Image.open(icon).convert("RGB").quantize(32).save(icon, optimize=True)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as made, sync_playwright() as playwright:
        folder = Path(made) / "data"
        codes = add_games(folder)
        page = chromium.launch(playwright).new_page(has_touch=True, reduced_motion="reduce")
        with Server(folder) as server:
            save_screens(Screen(page, server), *codes)
        save_icon(page)


if __name__ == "__main__":
    main()
