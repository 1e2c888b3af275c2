"""The banker's tablet is most often an iPad, so a few things are tried in its engine."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.needs import missing
from tests.support.relay import Relay


@pytest.fixture
def webkit():
    driver = shutil.which("WebKitWebDriver")
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (driver and browser and shutil.which("Xvfb")):
        missing("WebKit was not found: it needs Debian's webkit2gtk-driver and xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            settings = {"DISPLAY": f":{display.stdout.readline().strip()}", "no_proxy": "*"}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(browser)
            options.add_argument("--automation")
            # Anything but the app, such as the CDN, goes to a port where nothing listens.
            options.add_argument("--proxy=http://127.0.0.1:9")
            options.add_argument("--ignore-host=127.0.0.1")
            service = webdriver.WebKitGTKService(driver, env=os.environ | settings)
            with webdriver.WebKitGTK(options=options, service=service) as session:
                session.set_window_size(1100, 850)
                yield session
        finally:
            display.terminate()


def test_a_short_night_in_webkit(webkit, laptop):
    code, fates = laptop.new_game(rounds=1), iter([None, "504 after recording"])

    def until(script):
        waiting = WebDriverWait(webkit, 20, 0.05, [WebDriverException])
        waiting.until(lambda _: webkit.execute_script(f"return {script}"), script)

    def tap(*selectors):
        for selector in selectors:
            webkit.execute_script("sessionStorage.press = ''")
            webkit.find_element("css selector", selector).click()
            until("!document.querySelector('[data-pending]')")

    with Relay(laptop, lambda: next(fates, None)) as relay:
        for path in (laptop.sign_in_path(), f"/bank/{code}"):
            webkit.get(f"http://127.0.0.1:{relay.port}{path}")
        until("document.body.dataset.link === 'live'")
        tap("#cell-1-1", "#cell-2-1")
        laptop.move(code, "bet", player=3, horse="AH")
        until("document.body.innerText.includes('Cai bets on the Ace of hearts')")
        tap("#deal", "#cell-2-1", "#name-1", "#sheet form[action$=rename] button")
        until("document.activeElement.value === 'Ann'")
        webkit.switch_to.active_element.send_keys("Annie")
        tap("#sheet .primary", "#cell-2-5")
        until("document.body.innerText.includes('Bob wins with 14 chips')")
    players = laptop.state(code)["players"]
    assert {each["name"]: each["chips"] for each in players} == {"Annie": 8, "Bob": 14, "Cai": 8}
    assert relay.spoilt == ["504 after recording"]


def test_a_long_league_name_does_not_widen_setup(webkit, server):
    league = server.request("/api/leagues", {"name": "W" * 60})[1]["code"]
    for path in (server.sign_in_path(), f"/new?league={league}"):
        webkit.get(f"http://127.0.0.1:{server.port}{path}")
    assert webkit.find_element("id", "league").get_property("value") == league
    page = webkit.find_element("tag name", "html")
    assert page.get_property("scrollWidth") == page.get_property("clientWidth")
