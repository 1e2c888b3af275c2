from playwright.sync_api import expect

from tests.support.card_game import CardGame

LISTEN = """() => {
    window.heard = [];
    for (const region of document.querySelectorAll("[aria-live], [role=alert]")) {
        new MutationObserver(() => region.textContent && heard.push(region.textContent))
            .observe(region, {childList: true, characterData: true, subtree: true});
    }
}"""


def test_a_night_by_keyboard_alone(tablet):
    page, keys = tablet.open("/new").page, tablet.page.keyboard

    def tab_to(control):
        for _ in range(60):
            if control.evaluate("(control) => control === document.activeElement"):
                return
            keys.press("Tab")
        raise AssertionError(f"Tab never reached {control}")

    def press(*sequence):
        for key in sequence:
            tablet.answered()
            page.evaluate("sessionStorage.press = ''")
            keys.press(key)
        tablet.answered()

    tab_to(page.get_by_label("Player 1", exact=True))
    keys.type("Ann\nBob\nCai\n\n")
    tab_to(tablet.says("Round 1").is_live().button("Ann bets on Ace of hearts"))
    press("Enter", "ArrowDown", "Space", "ArrowDown", "ArrowRight", "Enter")
    expect(tablet.button("Cai bets on King of clubs")).to_be_focused()
    tab_to(tablet.button("Deal"))
    press("Enter")
    expect(tablet.button("Ann played Ace of hearts")).to_be_focused()
    press("Enter")
    press("ArrowRight", "Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Enter")

    tab_to(tablet.button("Menu"))
    press("Enter", *["Tab"] * 3)
    expect(page.get_by_role("dialog").locator(":focus")).to_have_count(1)
    press("Escape")
    expect(tablet.button("Menu")).to_be_focused()
    press("Enter")
    tab_to(page.get_by_role("button", name="Finish…"))
    press("Enter")
    tab_to(tablet.button("End game"))
    press("Enter")
    tablet.says("Ann wins with 14 chips")


def test_a_screen_reader_hears_each_payout_once(tablet, phone, laptop):
    code = laptop.host(CardGame().bets(Ann="AH", Bob="AH", Cai="AH").deal())
    for screen in (tablet.board(code), phone.watch(code, "?me=2")):
        screen.page.evaluate(LISTEN)
    tablet.tap("Bob played Ace of hearts")
    for screen in (tablet, phone.says("You take 3")):
        screen.page.evaluate("dispatchEvent(new Event('online'))")
        screen.is_live()
    tablet.tap("Ann went out")
    phone.says("Ann goes out")
    out = "Ann goes out and takes 3 from the centre."
    assert tablet.page.evaluate("heard") == ["Bob takes 3 from the Ace of hearts.", out]
    assert phone.page.evaluate("heard") == ["You take 3 from the Ace of hearts.", out]
