"""A club's whole season, against a table that is worked out without the league's code."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from random import Random

from tests.support.club import table_in
from tests.support.evening import Evening

PEOPLE = ["Ann", "Bob", "Cai", "Émile", "John the baker", "John the vet", "O’Dea", "Zoe"]
SLIPS = {(3, "Bob"): "Bobby", (6, "Bob"): "Bobby", (2, "O’Dea"): "O'Dea", (4, "Zoe"): "ZOE"}


def play_a_table(names, luck):
    """Five rounds, and each player's chips up or down by the test's own arithmetic."""
    night, nets = Evening(*names, rounds=5, starting_chips=20), dict.fromkeys(names, 0)
    on_the_queen = 0
    for _ in range(5):
        out, queen = luck.choice(names), luck.choice([*names, None])
        night.round(out, **({"QD": queen} if queen else {}))
        nets = {name: net - 2 for name, net in nets.items()}
        nets[out] += len(names)
        on_the_queen += len(names)
        if queen:
            nets[queen] += on_the_queen
            on_the_queen = 0
    return night, list(nets.values())


def up_or_down(net):
    return f"up {net}" if net > 0 else f"down {-net}" if net else "level"


def test_ten_nights_on_two_tables(club, banker, player):
    luck, nets, wins, vets_games = Random(12), defaultdict(list), defaultdict(int), []
    for week in range(10):
        day = datetime(2026, 1, 9, 12, tzinfo=UTC) + timedelta(weeks=week)
        others = luck.sample([person for person in PEOPLE if "John" not in person], 6)
        vet = ["John the vet"] if week >= 5 else []
        for people in (["John the baker", *others[:3]], [*vet, *others[3:]]):
            names = [SLIPS.get((week, person), person.split()[0]) for person in people]
            night, results = play_a_table(names, luck)
            game = club.play(night, day)
            if "John the vet" in people:
                vets_games.append(game)
            for person, net in zip(people, results, strict=True):
                nets[person].append(net)
                wins[person] += net == max(results)

    false_start = Evening("Ann", "Bob", "Zoe").bets(Ann="AH", Bob="AH", Zoe="AH").deal()
    club.play(false_start.move("abandon").move("end"))
    removed = club.play(play_a_table(["Ann", "Cai", "Visitor"], luck)[0])
    banker.post(f"/games/{removed}/remove")
    club.merge("Bob", "Bobby")
    for game in vets_games:
        club.reassign(game, "John", "John V")

    shown_as = {"John the baker": "John", "John the vet": "John V"}
    score = {person: (wins[person], sum(nets[person])) for person in PEOPLE}
    expected = [
        f"{1 + sum(other > score[person] for other in score.values())} "
        f"{shown_as.get(person, person)} {len(nets[person])} {wins[person]} "
        f"{up_or_down(sum(nets[person]))} {up_or_down(max(nets[person]))}"
        for person in sorted(PEOPLE, key=score.get, reverse=True)
    ]
    assert table_in(player.get(club.path)) == expected
    assert len(player.get(f"/api{club.path}").json["games"]) == 21
