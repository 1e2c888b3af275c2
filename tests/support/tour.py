"""Every page and sheet, in every phase, with the longest names and stacks that must fit."""

from tests.support import names
from tests.support.club import served_league, swept
from tests.support.evening import Evening

TITLE = "A title of sixty characters, which is as long as one can be."


def phases(count, **setup):
    """One night, stopped in each state that the board can be in."""
    players = names.LONG[:count]
    first, second, *_ = players
    setup = {"starting_chips": 99_999, "ante": 900, "stake": 900, "chip_value": 25} | setup
    night = Evening(*players, title=TITLE, rounds=2, **setup)
    yield "fresh", night
    yield "betting", night.round(second).bets(**{first: "AH", second: "KC"}).move("undo")
    night.bets(**dict.fromkeys(players, "KC")).deal()
    yield "playing", night.horse(first, "QD")
    yield "face-up", night.went_out(second)
    yield "won", night.horse(second, "KC")


def sheets(first_name):
    """The taps that open each sheet from the betting board. A list is a tap on a name."""
    yield from (("Menu",), ("Join on a phone",), ("Missed a horse?",), ("Menu", "Settings"))
    yield from (("Menu", "Add a player"), ("Menu", "Count up"))
    yield ("Missed a horse?", "Correct something else in that round", "See what changes")
    for action in ((), ("Pay",), ("Top up",), ("Rename",), ("Change seat",), ("Leave",)):
        yield ([first_name], *action)


def pages(code):
    watch = [f"/watch/{code}{page}" for page in ("/history", "/results?me=1")]
    others = ["/", "/new", "/league", "/rules", "/signin/tablet", "/nowhere"]
    others += ["/hosting", "/hosting/new-key", "/hosting/stop"]
    return [*watch, f"/rules?game={code}", f"/bank/{code}/rounds/1", *others]


def league_pages(screen, night):
    """With a night that counts, a join to list, and a table under way."""
    server, (first, *others) = screen.server, (player.name for player in night.table.players)
    alias = swept(first.replace("W", "M"), *others)
    league = served_league(server, TITLE, night, alias, Evening(first, *others).round(first))
    game = server.request(f"/api/leagues/{league}")[1]["games"][0]
    home = f"/leagues/{league}"
    member = screen.open(home).page.get_by_role("link", name=first).first.get_attribute("href")
    yield from (home, member, f"{home}/live", f"/new?league={league}", "/leagues")
    screen.open(member).page.get_by_label("is the same person as").select_option(index=1)
    screen.tap("Join them").says("one member")
    yield from (home + rest for rest in ("/manage", "/nights", "/remove", f"/nights/{game}/1"))
    yield f"/games/{game}/league"


def walk(screen, count, look):
    """Call `look(name, screen)` on each page. Lists show every game, so use an unshared server."""
    server = screen.server
    for path in ("/", "/signin", "/signin?key=wrong"):
        look(path, screen.open(path))
    screen.sign_in()
    for phase, night in phases(count):
        code = server.host(night)
        look(f"board {phase}", screen.board(code))
        for taps in sheets(names.LONG[0]) if phase == "betting" else ():
            screen.board(code)
            for tap in taps:
                screen.tap_name(*tap).answered() if isinstance(tap, list) else screen.tap(tap)
            look(f"sheet {taps}", screen)
        look(f"view {phase}", screen.watch(code, "?me=1"))
        if phase in ("betting", "playing"):
            screen.board(code).let_phones_bet()
            look(f"view {phase} with bets", screen.watch(code, "?me=1"))
    # A top-up adds a column to the results, and a forfeit makes the nets as long as the stacks.
    first = names.LONG[0]
    night.move("change", rounds=3).move("top_up", first, chips=50_000)
    for path in pages(server.host(night.move("pay", first, to=2, chips=90_000).move("end"))):
        look(path, screen.open(path))
    for path in league_pages(screen, night):
        look(path, screen.open(path))
    look("refused setup", screen.open("/new").tap("Start game").says("has not started"))
    michigan = Evening(*names.LONG[:count], per_card=1, staking="every_horse")
    screen.board(server.host(michigan.bets(**dict.fromkeys(names.LONG[:count])).deal()))
    look("cards left", screen.tap(f"{names.LONG[0]} went out", "Done"))
