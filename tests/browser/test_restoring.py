"""What only a browser shows of a restore."""

from playwright.sync_api import expect

from tests.support.chromium import PHONE, TABLET


def test_a_phone_that_was_told_there_is_no_such_game_catches_up_once_it_is_restored(device, server):
    code = server.new_game(title="Boxing Day")
    phone = device(PHONE, server)
    phone.page.clock.install()
    phone.watch(code)
    server.stop()
    (server.folder / "newmarket.db").unlink()
    server.start()
    phone.says("There is no game with that code")
    device(TABLET, server).sign_in().press("Restore").says("Added 1 game.")
    phone.page.clock.fast_forward(5_000)
    expect(phone.page.get_by_text("Boxing Day").first).to_be_visible()
