"""An evening run through the banker's forms, and read as the room reads it."""

import json
import re
from html import unescape

from companion.rules.names import name_key
from tests.support.card_game import CardGame
from tests.support.forms import fields_of
from tests.support.visitor import text_of


def won_by(winner, *names, **setup):
    """A game of one round for 10p a chip, in which the winner takes 2 from each of the others."""
    return CardGame(*names, **{"rounds": 1, "chip_value": 10} | setup).round(winner, QD=winner)


def host_games(banker, *games):
    """Enter games that "Play again" links, and return their codes."""
    codes = [None]
    for game in games:
        codes.append(banker.host(game, after=codes[-1]))
    return codes[1:]


class Tonight:
    """The evening of one game."""

    def __init__(self, banker, code):
        self.banker, self.code = banker, code

    @property
    def page(self):
        return self.banker.get(f"/watch/{self.code}/evening")

    @property
    def text(self):
        return text_of(self.page)

    @property
    def lines(self):
        """Every line of the list, paid or not, as the page words it."""
        found = re.findall(r"<p>(<span>.*?</span> <b>.*?</b>)</p>", self.page.text)
        return [unescape(re.sub("<.*?>", "", line)) for line in found]

    @property
    def left(self):
        return [line for line in self.lines if " pays " in line]

    @property
    def standings(self):
        picture = json.loads(re.search(r"picture='(.*?)'", self.page.text)[1])
        return [(each["place"], each["name"], each["score"]) for each in picture["entrants"]]

    def button(self, words):
        """The field that the button whose name begins with these words sends."""
        pattern = r"""<button[^>]* name="(\w+)" value=(['"])(.*?)\2([^>]*)>(.*?)</button>"""
        for name, _, value, more, face in re.findall(pattern, self.page.text, re.DOTALL):
            if unescape(more.partition('aria-label="')[2] or face).startswith(words):
                return {name: unescape(value)}
        raise AssertionError(f"No button begins {words!r}")

    def send(self, fields):
        return self.banker.post(f"/bank/{self.code}/payments", **fields)

    def press(self, words):
        assert self.send(self.button(words)).status_code == 303
        return self

    def add_payment(self, payer, payee, amount, query="", **changes):
        path = f"/bank/{self.code}/payments/new{query}"
        typed = {"payer": name_key(payer), "payee": name_key(payee), "amount": amount}
        return self.banker.post(path, **fields_of(self.banker.get(path)) | typed | changes)

    def rename(self, player, name, **answer):
        return self.banker.send(self.code, f"/players/{player}/rename", name=name, **answer)

    def make_one(self, wrong, right):
        names = {"wrong": name_key(wrong), "right": name_key(right)}
        return self.banker.post(f"/bank/{self.code}/names", **names)

    def take_back(self):
        """Take back the last alias that "Fix a name" lists."""
        fields = fields_of(self.banker.get(f"/bank/{self.code}/names"))
        return self.banker.post(f"/bank/{self.code}/names/take-back", **fields)

    def again_form(self, *names):
        """The fields of the form that "Play again" opens, with these names in its boxes."""
        form = fields_of(self.banker.get(f"/new?again={self.code}"))
        boxes = dict(enumerate([*names, *[""] * 8][:8], 1)) if names else {}
        return form | {f"player_{box}": name for box, name in boxes.items()}

    def play_again(self, *names, same=None, **changes):
        """Start the next game, giving this answer to every question about a name."""
        form = self.again_form(*names) | changes
        asked = re.findall(r'name="(same_\w+)"', self.banker.post("/new/redraw", **form).text)
        reply = self.banker.post("/new", **form | (dict.fromkeys(asked, same) if same else {}))
        assert reply.status_code == 303, text_of(reply)
        return Tonight(self.banker, reply.location.rpartition("/")[2])

    def move(self, kind, **fields):
        reply = self.banker.api(f"/{self.code}/moves", {"type": kind, **fields})
        assert reply.status_code == 200, reply.json
        return self

    def round(self, winner):
        """Play a round in which this player takes two chips from each of the others."""
        players = [p for p in self.banker.state(self.code)["players"] if p["status"] == "in"]
        [player] = [p["id"] for p in players if p["name"] == winner]
        self.move("bets", bets=[{"player": p["id"], "horse": "QD"} for p in players]).move("deal")
        return self.move("horse", player=player, horse="QD").move("went_out", player=player)

    def phone(self, player):
        return self.banker.get(f"/watch/{self.code}?me={player}")

    def join_it(self, player):
        """The game and the player that "Join it" leads this player's phone to, if it is offered."""
        link = re.search(r'href="/watch/(\w+)\?me=(\d+)[^"]*">A new game', self.phone(player).text)
        return (link[1], int(link[2])) if link else None
