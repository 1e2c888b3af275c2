"""Hypothesis strategies for every setup and every move, legal or not."""

from contextlib import suppress
from itertools import cycle
from typing import get_args

from hypothesis import strategies as st

from companion.rules import betting, counting, staking
from companion.rules.errors import Illegal
from companion.rules.fields import Staking
from companion.rules.log import GameLog
from companion.rules.moves import parse_move
from companion.rules.setup import parse_setup

STAKINGS = get_args(Staking)
HORSES = st.sampled_from(
    [["AH", "KC", "QD", "JS"], ["KH", "KC", "KD", "KS"], ["TS", "QD", "AC", "KH"]]
)
SETUPS = st.fixed_dictionaries(
    {
        "players": st.integers(3, 8).map(lambda count: list("ABCDEFGH"[:count])),
        "format": st.sampled_from(["rounds", "elimination"]),
        "rounds": st.integers(1, 8),
        "horses": HORSES,
        "first_dealer": st.integers(1, 3),
        "starting_chips": st.integers(1, 25),
        "ante": st.integers(0, 3),
        "stake": st.integers(1, 3),
        "ante_rises_every": st.integers(0, 3),
        "staking": st.sampled_from(STAKINGS),
        "dealer_double": st.booleans(),
        "per_card": st.integers(0, 2),
        "chip_value": st.sampled_from([0, 1, 7]),
    }
)


def any_move(rng, table):
    """Half the time whatever moves the round on, and otherwise anything at all."""
    ids = [player.id for player in table.players]
    player, horse = rng.choice(ids), rng.choice(table.terms.horses)
    spread = {rng.choice(table.terms.horses): 1, horse: table.terms.stake * 2}

    def bet(player, stakes=spread):
        return staking.written(table, player, stakes).model_dump(exclude_none=True)

    in_round = list(table.bets or table.last_bets or ids)
    winner = rng.choice(in_round)
    counts = {str(other): rng.randint(1, 4) for other in in_round if other != winner}
    cards_left = counts if table.terms.per_card else None
    if rng.choice([True, False]):
        if table.phase != "betting" and horse not in table.claims and rng.randint(0, 1):
            return {"type": "horse", "player": winner, "horse": horse}
        if table.phase != "betting":
            return {"type": "went_out", "player": winner, "cards_left": cards_left}
        bets = [bet(p.id) for p in betting.holding_up(table)]
        return {"type": "bets", "bets": bets} if bets else {"type": "deal"}
    correction = {
        "type": "correct",
        "round": rng.randint(1, table.round),
        "winner": winner,
        "horses": {horse: rng.choice(in_round)},
        "cards_left": cards_left,
    }
    return rng.choice(
        [
            {"type": "bet", **bet(player, {horse: 1})},
            {"type": "horse", "player": player, "horse": horse},
            {"type": "horse", "player": winner, "horse": horse},
            *(
                {"type": kind, "player": player}
                for kind in ("sit_out", "clear_bet", "leave", "come_back")
            ),
            *({"type": kind} for kind in ("abandon", "undo", "undo", "redo", "close")),
            {"type": rng.choice(["end", "deal", "deal"])},
            {
                "type": "pay",
                "player": player,
                "to": rng.choice([*ids, "centre", horse]),
                "chips": rng.choice([1, 2, table.chips[player] or 1]),
            },
            {"type": "top_up", "player": player, "chips": rng.randint(1, 9)},
            {"type": "hand_back", "player": player, "chips": rng.randint(1, 3)},
            {"type": "join", "name": f"N{rng.randint(1, 20)}", "after": player},
            {"type": "rename", "player": player, "name": f"N{rng.randint(1, 20)}"},
            {"type": "change", "rounds": table.round + 1},
            {"type": "change", "ante": rng.randint(0, 4), "dealer": player},
            {"type": "change", "seats": rng.sample(ids, len(ids))},
            {"type": "change", "horses": rng.sample(table.terms.horses, 4), "chip_value": 3},
            {"type": "change", "staking": rng.choice(STAKINGS), "stake": rng.randint(1, 3)},
            {"type": "change", "dealer_double": rng.choice([False, True]), "per_card": 1},
            any_count(rng, table),
            correction,
            correction | {"winner": None, "cards_left": None},
            correction | {"bets": [bet(p) for p in in_round[:3]]},
        ]
    )


def any_count(rng, table):
    held = dict(counting.to_count(table))
    source, to = rng.sample(list(held), 2)
    held[to], held[source] = held[to] + held[source], 0
    ids = [player.id for player in table.present]
    bought = {}
    if ids and table.terms.format == "rounds" and rng.randint(0, 1):
        buyer = rng.choice(table.present)
        more = rng.randint(table.terms.starting_chips - buyer.bought, 5)
        more = max(more, -held[to])
        bought[str(buyer.id)] = buyer.bought + more
        held[to] += more
    return {
        "type": "count",
        "chips": {str(player.id): held[player.id] for player in table.present},
        "horses": {horse: held[horse] for horse in table.terms.horses},
        "centre": held["centre"],
        "rounds": rng.randint(0, 2),
        "bought": bought or None,
        "absent": rng.choice([None, [], rng.sample(ids, len(ids) // 2)]),
    }


class Dice:
    """Choices read from a list of numbers, which Hypothesis can shrink as it cannot a seed."""

    def __init__(self, numbers):
        self.numbers = cycle(numbers)

    def choice(self, options):
        return options[next(self.numbers) % len(options)]

    def randint(self, least, most):
        return self.choice(range(least, most + 1))

    def sample(self, options, count):
        left = list(options)
        return [left.pop(self.randint(0, len(left) - 1)) for _ in range(count)]


DICE = st.binary(min_size=23, max_size=23).map(Dice)


@st.composite
def nights(draw):
    """Every state of one random night, from its opening. Shrinking drops and simplifies moves."""
    states = [GameLog.begin(parse_setup(draw(SETUPS)))]
    for _ in range(draw(st.sampled_from(range(150)))):
        with suppress(Illegal):
            states.append(states[-1].after(parse_move(any_move(draw(DICE), states[-1].table))))
    return states
