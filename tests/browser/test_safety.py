"""What only a browser shows of keeping the key and the games safe."""

from playwright.sync_api import expect

from tests.support import chromium
from tests.support.chromium import PHONE, TABLET
from tests.support.screen import Screen


def test_back_never_shows_the_key_that_was_typed(browser, laptop):
    # Playwright turns off the cache that brings a page back just as it was left. Users have it on.
    as_users_have_it = browser.browser_type.launch(
        executable_path=chromium.executable(),
        args=[f"--host-resolver-rules=MAP {chromium.HOST} 127.0.0.1, MAP * ~NOTFOUND"],
        ignore_default_args=["--disable-back-forward-cache"],
    )
    try:
        page = as_users_have_it.new_page(has_touch=True)
        tablet = Screen(page, laptop).open("/signin").fill("Banker’s key", laptop.key)
        tablet.press("Sign in").follow("Backup and devices").press("Sign out").says("signed out")
        page.evaluate("history.go(-3)")
        tablet.until("location.pathname === '/signin' && !location.search")
        assert page.evaluate("document.querySelector('[name=key]').value") == ""
    finally:
        as_users_have_it.close()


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
