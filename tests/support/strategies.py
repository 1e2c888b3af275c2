"""Hypothesis strategies for every setup and every move, legal or not."""

from contextlib import suppress

from hypothesis import strategies as st

from companion.rules import betting
from companion.rules.errors import Illegal
from companion.rules.moves import parse_move
from companion.rules.night import Night
from companion.rules.setup import parse_setup

HORSES = st.sampled_from(
    [["AH", "KC", "QD", "JS"], ["KH", "KC", "KD", "KS"], ["JS", "QD", "AC", "KH"]]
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
        "staking": st.sampled_from(["one_horse", "every_horse"]),
        "dealer_double": st.booleans(),
        "per_card": st.integers(0, 2),
        "chip_value": st.sampled_from([0, 1, 7]),
    }
)


def any_move(rng, table):
    """Half the time whatever moves the round on, and otherwise anything at all."""
    ids = [player.id for player in table.players]
    player, horse = rng.choice(ids), rng.choice(table.terms.horses)
    backed = horse if table.terms.staking == "one_horse" else None
    in_round = list(table.bets or table.last_bets or ids)
    winner = rng.choice(in_round)
    counts = {str(other): rng.randint(1, 4) for other in in_round if other != winner}
    cards_left = counts if table.terms.per_card else None
    if rng.random() < 0.5:
        if table.phase != "betting":
            return {"type": "went_out", "player": winner, "cards_left": cards_left}
        bets = [{"player": p.id, "horse": backed} for p in betting.undecided(table)]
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
            {"type": "bet", "player": player, "horse": backed},
            {"type": "horse", "player": player, "horse": horse},
            {"type": "horse", "player": winner, "horse": horse},
            *({"type": kind, "player": player} for kind in ("sit_out", "leave", "come_back")),
            *({"type": kind} for kind in ("abandon", "undo", "undo", "redo")),
            {"type": rng.choice(["end", "deal", "deal"])},
            {
                "type": "pay",
                "player": player,
                "to": rng.choice([*ids, "centre", horse]),
                "chips": rng.choice([1, 2, table.chips[player] or 1]),
            },
            {"type": "top_up", "player": player, "chips": rng.randint(1, 9)},
            {"type": "join", "name": f"N{rng.randint(1, 20)}", "after": player},
            {"type": "rename", "player": player, "name": f"N{rng.randint(1, 20)}"},
            {"type": "change", "rounds": table.round + 1},
            {"type": "change", "ante": rng.randint(0, 4), "dealer": player},
            {"type": "change", "seats": rng.sample(ids, len(ids))},
            {"type": "change", "horses": rng.sample(table.terms.horses, 4), "chip_value": 3},
            correction,
            correction | {"winner": None, "cards_left": None},
            correction | {"bets": [{"player": p, "horse": backed} for p in in_round[:3]]},
        ]
    )


@st.composite
def nights(draw, most_tries=120):
    """Every state of one random night, from its opening."""
    states = [Night.begin(parse_setup(draw(SETUPS)))]
    rng = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(most_tries // 4, most_tries))):
        with suppress(Illegal):
            states.append(states[-1].after(parse_move(any_move(rng, states[-1].table))))
    return states
