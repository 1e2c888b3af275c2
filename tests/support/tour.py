"""A walk through every page and sheet, with the longest names and stacks that must fit."""

from tests.support import names
from tests.support.card_game import CardGame
from tests.support.club import league_paths

TITLE = "A title of sixty characters, which is as long as one can be."
FIRST = names.LONG[0]


def phases(count):
    """Yield one game of so many players, stopped in each state that the board can be in."""
    players = names.LONG[:count]
    second = players[1]
    stakes = {"starting_chips": 99_999, "ante": 900, "stake": 900, "chip_value": 25}
    night = CardGame(*players, title=TITLE, rounds=2, **stakes)
    yield "fresh", night
    yield "betting", night.round(second).bets(**{FIRST: "AH", second: "KC"}).move("undo")
    night.bets(**dict.fromkeys(players, "KC")).deal()
    yield "playing", night.horse(FIRST, "QD")
    yield "face-up", night.went_out(second)
    yield "won", night.horse(second, "KC")


def live_screens(screen, count):
    """Show the board and a player's phone in each phase, and yield a name for each stop."""
    for phase, night in phases(count):
        code = screen.server.host(night)
        screen.board(code)
        yield f"board {phase}"
        if phase in ("betting", "playing"):
            screen.let_phones_bet()
        screen.watch(code, "?me=0" if phase == "fresh" else "?me=1")
        yield f"phone {phase}"


def sheets(screen):
    """Open each sheet over the board. There are seven players, so that another can join."""
    players = names.LONG[:7]
    night = CardGame(*players, starting_chips=99_999, chip_value=25).round(FIRST)
    screen.board(screen.server.host(night.move("top_up", FIRST, chips=500)))
    screen.tap("Menu")
    yield "sheet Menu"
    for choice in (
        "Settings",
        "Add a player",
        "Fix the chip counts",
        "Finish…",
        "Show on a big screen",
    ):
        screen.tap("Close").menu(choice)
        yield f"sheet {choice}"
    screen.tap("Close")
    correcting = ["Missed a horse?", "Correct something else in that round", "See what changes"]
    for taps in (["Phones"], correcting[:1], correcting):
        screen.tap(*taps)
        yield f"sheet {taps[-1]}"
        screen.tap("Close")
    choices = ("Pay", "Lend chips", "Hand back a loan", "Rename", "Change seat", "Leave")
    for taps in ([], *([choice] for choice in choices)):
        screen.tap_name(FIRST).tap(*taps)
        yield f"sheet for a player {taps}"
        screen.tap("Close")

    screen.tap_name(FIRST).tap("Leave", "Leave the game")
    yield "sheet for somebody who has left"
    screen.follow("Add a payment")
    yield "Add a payment"
    screen.open(f"/bank/{screen.code}/names")
    yield "Fix a name"

    michigan = CardGame(*players, per_card=1, staking="every_horse")
    screen.board(screen.server.host(michigan.bets(**dict.fromkeys(players)).deal()))
    screen.tap(f"{FIRST} went out", "Done")
    yield "sheet for the cards left"
    screen.tap("Close").menu("Finish…").tap("End game")
    yield "sheet for ending in mid-hand"


def other_pages(screen):
    """Open every page besides the board and the phone, as the banker."""
    # A top-up adds a column to the results, and a forfeit makes the nets as long as the stacks.
    night = dict(phases(7))["won"].move("change", rounds=3).move("top_up", FIRST, chips=50_000)
    code = screen.server.host(night.move("pay", FIRST, to=2, chips=90_000).move("end"))
    paths = [f"/watch/{code}/history", f"/watch/{code}/results?me=1", f"/rules?game={code}"]
    dealt = CardGame(*names.LONG).bets(**dict.fromkeys(names.LONG, "QD")).deal()
    in_play = screen.server.host(dealt)
    paths += [f"/watch/{code}/evening?me=1", f"/watch/{code}/race", f"/watch/{in_play}/race"]
    paths += ["/", "/league", "/rules", "/signin/tablet", "/nowhere"]
    paths += ["/hosting", "/new"]
    for path in paths:
        screen.open(path)
        yield path
    screen.tap("Start game").says("has not started")
    yield "refused setup"
    for path in league_paths(screen, night, TITLE):
        screen.open(path)
        yield path


def signed_out(screen):
    screen.page.context.clear_cookies()
    for path in ("/", "/signin", "/signin?ticket=expired"):
        screen.open(path)
        yield path
