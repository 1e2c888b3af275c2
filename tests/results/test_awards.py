"""Every award is read back from its words, and checked against the log by a separate reckoning."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from companion.results.awards import awards_of
from companion.rules import betting, staking
from companion.rules.cards import CARDS
from companion.rules.errors import Illegal
from companion.rules.log import GameLog
from companion.rules.moves import parse_move
from companion.rules.setup import parse_setup
from companion.rules.standings import standings
from tests.support.card_game import CardGame
from tests.support.strategies import STAKINGS, any_move


def random_game(luck):
    """A finished game of mostly plain rounds, with any move at all thrown in now and then."""
    setup = {
        "players": list("ABCDEFGH"[: luck.randint(3, 8)]),
        "format": luck.choice(["rounds", "rounds", "elimination"]),
        "rounds": luck.choice([1, 2, 5, 10]),
        "staking": luck.choice([*STAKINGS, "one_horse", "one_horse"]),
        "horses": luck.choice([["AH", "KC", "QD", "JS"], ["KH", "KC", "KD", "KS"]]),
        "starting_chips": luck.choice([4, 10, 20]),
    }
    log = GameLog.begin(parse_setup(setup))
    mischief = luck.choice([0, 0.3, 0.7])
    for _ in range(120):
        if log.table.final:
            break
        move = any_move(luck, log.table) if luck.random() < mischief else next_move(luck, log.table)
        with suppress(Illegal):
            log = log.after(parse_move(move))
    for ending in ("abandon", "end"):
        with suppress(Illegal):
            log = log.after(parse_move({"type": ending}))
    return log


def next_move(luck, table):
    horses = table.terms.horses
    if table.phase == "betting":
        waiting = betting.still_to_choose(table)
        backings = [staking.written(table, each.id, {luck.choice(horses): 1}) for each in waiting]
        bets = [backing.model_dump(exclude_none=True) for backing in backings]
        return {"type": "bets", "bets": bets} if bets else {"type": "deal"}
    player = luck.choice(list(table.bets) or [1, 2, 3])
    if luck.random() < 0.6:
        return {"type": "horse", "player": player, "horse": luck.choice(horses)}
    return {"type": "went_out", "player": player} if table.bets else {"type": "close"}


class Reckoning:
    """For each title, a method that gives every player's figure for it."""

    def __init__(self, log):
        self.table = log.table
        self.steps = list(log.steps())[::-1]
        self.deals = [step for step in self.steps if step.move.type == "deal"]
        self.endings = [step for step in self.steps if step.move.type in ("went_out", "abandon")]
        self.known = {step.round for step in self.endings}
        self.plays = [step for step in self.steps if step.move.type == "horse" and step.before.bets]

    def pots(self, player):
        return {
            (pot.chips, pot.source, step.round if step.before.bets else None)
            for step in self.steps
            for pot in step.transfers
            if pot.to == player and pot.why in ("horse", "centre")
        }

    def gain(self, player, rounds):
        return sum(
            step.after.chips[player] - step.before.chips[player]
            for step in self.steps
            if step.round in rounds
            and step.move.type in ("deal", "horse", "went_out")
            and player in step.before.bets
        )

    def biggest_pot(self, player):
        return max((chips for chips, _, _ in self.pots(player)), default=0)

    def most_rounds_won(self, player):
        return sum(getattr(step.move, "player", None) == player for step in self.endings)

    def lost(self, player):
        return -min(self.gain(player, range(number + 1)) for number in self.known)

    def best_comeback(self, player):
        face_up = sum(
            step.after.chips[player] - step.before.chips[player]
            for step in self.steps
            if step.move.type == "horse" and step.before.phase == "finished"
            if step.move.player == player
        )
        lost = self.lost(player)
        return self.gain(player, self.known) + face_up + lost if lost > 0 else 0

    def most_horses_won(self, player):
        return sum(
            step.move.type == "horse" and step.move.player == player and bool(step.transfers)
            for step in self.steps
        )

    def first_horse_home(self, player):
        return int(self.plays[0].move.player == player)

    def strongest_finish(self, player):
        return self.gain(player, range(self.table.round - 3, self.table.round))

    def fastest_start(self, player):
        return self.gain(player, [1, 2, 3])

    def hottest_streak(self, player):
        form = "".join("W" if self.gain(player, [n]) > 0 else " " for n in range(self.table.round))
        return max(map(len, form.split()), default=0)

    def best_round(self, player):
        return max(self.gain(player, [number]) for number in self.known)


def could_mean(fact):
    """The cards, or the centre, that a fact's "the Queen" may stand for."""
    if "the centre" in fact:
        return {"centre"}
    in_full = {card for card, name in CARDS.items() if name in fact}
    return in_full or {card for card, name in CARDS.items() if f"the {name.split()[0]}" in fact}


def fact_is_true(game, player, kind, fact):
    in_digits = fact.replace("once", "1").replace("twice", "2")
    numbers = [int(number) for number in re.findall(r"\d+", in_digits)]
    named = could_mean(fact)
    match kind:
        case "biggest_pot" | "a_nice_win":
            chips, number = (*numbers, None)[:2]
            won = any((chips, source, number) in game.pots(player) for source in named)
            return won and chips == game.biggest_pot(player)
        case "best_comeback":
            return numbers == [game.lost(player), game.best_comeback(player)]
        case "first_horse_home":
            return game.plays[0].move.horse in named and numbers == [game.plays[0].round]
        case "strongest_finish" | "fastest_start":
            return numbers == [getattr(game, kind)(player), 3]
        case "best_round":
            return numbers[0] == game.gain(player, numbers[1:]) == game.best_round(player)
        case "safe_hands":
            return any(numbers == [d.round] and d.after.last_dealer == player for d in game.deals)
        case "good_sport":
            return numbers == [sum(player in deal.after.bets for deal in game.deals)]
        case "good_company":
            return numbers == [len(game.table.played)]
        case _:
            return numbers == [getattr(game, kind)(player)]


def test_everyone_who_was_dealt_in_gets_one_true_award():
    kinds, met = Counter(), Counter()
    for seed in range(400):
        log = random_game(Random(seed))
        awards, game = awards_of(log), Reckoning(log)
        dealt_in = {player for deal in game.deals for player in deal.after.bets}
        assert awards.keys() == (dealt_in if log.table.got_going else set()), seed
        for player, (title, fact) in awards.items():
            kind = title.removeprefix("Joint ").lower().replace(" ", "_")
            assert fact_is_true(game, player, kind, fact), (seed, title, fact)
            if len(game.known) < log.table.rounds_played:
                assert kind in ("a_nice_win", "safe_hands", "good_company"), (seed, title)
            if hasattr(game, kind):
                figures = [getattr(game, kind)(each) for each in awards]
                assert getattr(game, kind)(player) == max(figures) > 0, (seed, title)
                assert title.startswith("Joint") == (figures.count(max(figures)) > 1), (seed, title)
            kinds[kind] += 1
            met["joint"] += title.startswith("Joint")
        if awards:
            met.update({entry.move.type for entry in log.not_undone()})
            met["one round"] += log.table.rounds_played == 1
            met["tie for first"] += standings(log.table)[1].place == 1
    assert len(kinds) == 13
    for awkward in ("joint", "one round", "tie for first", "join", "count", "correct", "top_up"):
        assert met[awkward] >= 10, awkward


def test_a_short_game_reads_like_this():
    evening = CardGame("Ann", "Bob", "Cai", "Dee", rounds=3)
    evening.round("Ann").round("Ann", QD="Bob").bets(Dee="AH").round("Cai")
    assert awards_of(evening.log) == {
        2: ("Biggest pot", "8 from the Queen, in round 2"),
        1: ("Most rounds won", "Went out twice"),
        3: ("A nice win", "4 from the centre, in round 3"),
        4: ("Good sport", "Played in 3 rounds"),
    }


def test_four_kings_are_told_apart():
    evening = CardGame(rounds=2, horses=["KH", "KC", "KD", "KS"]).round("Ann", "KD")
    awards = awards_of(evening.round("Ann", "KD", KD="Bob").log)
    assert awards[2].fact == "6 from the King of diamonds, in round 2"


def test_a_gift_or_a_loan_changes_no_award():
    def game(*gifts):
        evening = CardGame(rounds=3).round("Ann").round("Ann")
        for kind, name, fields in gifts:
            evening.move(kind, name, **fields)
        return awards_of(evening.round("Ann").log)

    assert game(("pay", "Ann", {"to": 2, "chips": 6}), ("top_up", "Cai", {"chips": 9})) == game()


def test_counted_rounds_earn_nothing_and_leave_only_facts_about_the_rounds_that_were_seen():
    evening = CardGame("Ann", "Bob", "Cai", "Dee", rounds=6).move("sit_out", "Dee").round("Bob")
    assert awards_of(evening.count(5, absent=[], Bob=1, Dee=20).log) == {
        1: ("Safe hands", "Dealt the cards in round 1"),
        2: ("A nice win", "3 from the centre, in round 1"),
        3: ("Good company", "One of the 4 who played"),
    }


@pytest.mark.parametrize("evening", [CardGame().round("Ann"), CardGame().move("end")])
def test_there_are_no_awards_before_the_end_or_after_a_false_start(evening):
    assert awards_of(evening.log) == {}


def test_somebody_who_won_anything_is_praised_for_that_even_if_the_award_is_given_twice():
    night = CardGame("Ann", "Bob", "Cai", "Dev", "Eve", rounds=1)
    night.bets(Ann="AH", Bob="KC", Cai="QD", Dev="JS", Eve="JS").deal()
    night.horse("Eve", "JS").horse("Ann", "AH").horse("Bob", "KC").horse("Cai", "QD")
    awards = awards_of(night.went_out("Eve").log)
    assert [awards[id].title for id in (1, 2, 3, 4)] == [*["A nice win"] * 3, "Good sport"]
