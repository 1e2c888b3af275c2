from playwright.sync_api import expect

from companion.storage.keys import Keys
from tests.support.apps import prepare
from tests.support.card_game import CardGame
from tests.support.chromium import PHONE, TABLET
from tests.support.server import Server


def test_a_host_moves_to_a_new_laptop_and_stops_the_old_one_with_no_terminal(
    device, server, tmp_path
):
    code = server.host(CardGame(title="Boxing Day").round("Ann"))
    old, borrowed = (device(TABLET, server).sign_in() for _ in range(2))
    phone = device(PHONE, server).watch(code)
    borrowed.board(code)

    old.follow("Backup and devices").press("Sign out all other devices")
    old.says("Every other device is signed out")
    borrowed.says("Sign in as the banker")
    phone.is_live()

    file = old.download("Download a backup")
    old.press("Stop the app").says("has stopped")
    assert (server.process.wait(10), server.log.read_text()) == (0, "")

    with Server(prepare(tmp_path / "new")) as laptop:
        new = device(TABLET, laptop).sign_in().follow("Backup and devices")
        new.page.get_by_label("Import a backup or a record").set_input_files(file)
        new.press("Import").says("Added 1 game.").says("Boxing Day")
        assert laptop.state(code)["players"][0]["chips"] == 11
        new.follow("Backup and devices").press("Sign out").says("This device is signed out")


def test_the_code_for_a_tablet_is_renewed_while_it_is_on_show(device, server):
    laptop = device(TABLET, server).sign_in()
    laptop.page.clock.install()
    laptop.follow("Sign in a tablet").page.wait_for_selector("#invitation[data-htmx-powered]")
    drawn = laptop.page.locator(".qr path").get_attribute("d")
    Keys(server.folder).cancel_tickets()
    laptop.page.clock.fast_forward(10_000)
    expect(laptop.page.locator(".qr path")).not_to_have_attribute("d", drawn)
    tablet = device(TABLET, server)
    tablet.page.goto(laptop.scan())
    tablet.says("New game")
