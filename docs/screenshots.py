"""Make the manual's pictures, and the home-screen icon from its SVG."""

import tempfile
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from companion import create_app, demo, paths
from companion.rules.setup import parse_setup
from companion.storage import rows
from companion.web.common.services import Services
from tests.support import chromium
from tests.support.card_game import CardGame
from tests.support.screen import Screen
from tests.support.server import Server

IMAGES = Path(__file__).with_name("images")
ICONS = paths.STATIC / "icons"
PLAYERS = ["Ann", "Bob", "Cai", "Grandad", "Eve", "Fay", "Gus"]
SETUP = {"title": "Boxing Day", "players": PLAYERS, "starting_chips": 20, "chip_value": 10}
SEED = 3


def save(page: Page, size: tuple[int, int], file: Path, colours: int = 256) -> None:
    page.set_viewport_size(chromium.viewport(size))
    page.screenshot(path=file, animations="disabled")
    # A small palette makes a small file.
    Image.open(file).convert("RGB").quantize(colours, Image.Quantize.FASTOCTREE).save(
        file, optimize=True
    )


def add_games(folder: Path) -> tuple[str, str]:
    """Return the codes of a game with the cards in play in round 6, and of an evening's third."""
    games = Services.of(create_app({"DATA_DIR": folder})).games
    setup, started = parse_setup(SETUP), datetime(2026, 12, 26, 12, tzinfo=UTC)
    in_play = games.add(demo.made_up(setup, started, Random(SEED), left_in=6))
    evening = [
        games.add(demo.made_up(setup, started + timedelta(hours=number), Random(SEED + number)))
        for number in range(3)
    ]
    with games.transaction() as connection:
        for code, successor in pairwise(evening):
            rows.amend(connection, code, successor=successor)
    return in_play, evening[-1]


def save_setup_and_a_loan(screen: Screen) -> None:
    screen.sign_in().set_up(*PLAYERS[:5]).fill("A chip is worth", "10p").says("at 10p a chip")
    save(screen.page, chromium.TABLET, IMAGES / "setup.png")
    game = CardGame(*PLAYERS[:5], title="Boxing Day")
    for winner in ("Ann", "Bob", "Eve", "Ann", "Grandad"):
        game.round(winner, QD="Bob")
    screen.board(screen.server.host(game.bets(Ann="AH", Bob="JS")))
    save(screen.page, chromium.TABLET, IMAGES / "broke.png")


def save_screens(screen: Screen, in_play: str, finished: str) -> None:
    page = screen.page
    screen.board(in_play).tap("Bob played Ace of hearts")
    save(page, chromium.TABLET, IMAGES / "board.png")
    screen.watch(in_play, "/race")
    save(page, (1280, 720), IMAGES / "race.png")
    screen.board(finished)
    save(page, chromium.TABLET, IMAGES / "prize-giving.png")
    screen.follow("Settle up").page.wait_for_selector("#picture[src]")
    save(page, chromium.TABLET, IMAGES / "evening.png")

    screen.board(in_play).tap("Bob went out").let_phones_bet()
    screen.tap("Ann bets on Ace of hearts", "Eve bets on Jack of spades")
    page.set_viewport_size(chromium.viewport(chromium.PHONE))
    screen.watch(in_play, "?me=2").tap("Bet on Jack of spades")
    save(page, (390, 790), IMAGES / "phone.png")


def save_icon(page: Page) -> None:
    page.goto((ICONS / "icon.svg").as_uri())
    save(page, (192, 192), ICONS / "icon-192.png", colours=32)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as made, sync_playwright() as playwright:
        folder = Path(made) / "data"
        codes = add_games(folder)
        page = chromium.launch(playwright).new_page(has_touch=True, reduced_motion="reduce")
        with Server(folder) as server:
            screen = Screen(page, server)
            save_setup_and_a_loan(screen)
            save_screens(screen, *codes)
        save_icon(page)


if __name__ == "__main__":
    main()
