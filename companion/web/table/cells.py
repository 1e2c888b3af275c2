"""A player's buttons for one hand, on the board or a phone, each dimmed unless it is allowed."""

from functools import lru_cache
from typing import NamedTuple

from companion.rules import betting, moves, offers, staking
from companion.rules.cards import CARDS
from companion.rules.play import objection
from companion.rules.standings import finished_without
from companion.rules.table import Player, Table
from companion.taps import actions
from companion.taps.actions import as_json
from companion.wording.words import card_sign


class Cell(NamedTuple):
    label: str
    """What the button does: "Ann bets on Queen of diamonds"."""
    face: str
    """The text on the button, such as "Q♦"."""
    style: str
    action: str = ""
    """What a tap asks for, as JSON."""
    allowed: bool = True
    chosen: bool | None = None
    """Whether the player has picked this option, or None if the button is not an option."""
    staked: int = 0
    pays: int = 0
    repeats: bool = False
    """Whether each tap adds a chip, so that two quick taps both count."""
    ends_the_round: bool = False
    sheet: str = ""
    """The name of the sheet that a tap opens, for a cell that has no action."""

    @property
    def accessible_name(self) -> str:
        """Return the name for a screen reader. It ends with the visible text, for voice control."""
        parts = (self.staked, self.face, self.pays and f"+{self.pays}")
        shown = " ".join(str(part) for part in parts if part)
        return self.label if shown.lower() in self.label.lower() else f"{self.label}: {shown}"


def board_cells(table: Table, player: Player) -> tuple[Cell, ...]:
    """Return the cells in this player's row of the board."""
    if table.phase == "betting":
        return (*bet_cells(table, player), _last_betting_cell(table, player))
    if finished_without(table, player):
        return ()
    horses = tuple(_horse_cell(table, player, horse) for horse in table.terms.horses)
    if table.phase == "playing":
        return (*horses, _went_out_cell(table, player))
    return horses


def bet_cells(table: Table, player: Player) -> list[Cell]:
    """Return a cell for each horse, or a single cell if every bet goes on all four."""
    kind = staking.of(table)
    backed = table.bets.get(player.id, {})
    stakes = {cost.to: cost.chips for cost in betting.cost_to(table, player.id)}

    if not kind.picks:
        action, allowed = _try(table, "bet", player.id)
        staked = sum(stakes.get(horse, 0) for horse in backed)
        face = "Ante only" if backed and not staked else "Is in"
        label = f"{player.name} is in"
        return [Cell(label, face, "word wide", action, allowed, bool(backed), staked)]

    # A player who may back one horse may back any, so one try answers for all four.
    action_type = "add_chip" if kind.spreads else "bet"
    _, allowed = _try(table, action_type, player.id, table.terms.horses[0])
    cells = []
    for horse in table.terms.horses:
        _, action = _action(action_type, player.id, horse)
        chosen, staked = horse in backed, stakes.get(horse, 0)
        face, style = card_sign(horse), _suit_style(horse)
        if chosen and not staked:
            face, style = "Ante only", "word"
        label = f"{player.name} bets on {CARDS[horse]}"
        cells.append(
            Cell(label, face, style, action, allowed, chosen, staked, repeats=kind.spreads)
        )
    return cells


def sit_out_cell(table: Table, player: Player) -> Cell:
    action, allowed = _try(table, "sit_out", player.id)
    chosen = player.id in table.sitting_out
    return Cell(f"{player.name} sits out", "Sits out", "word sit", action, allowed, chosen)


def clear_cell(table: Table, player: Player) -> Cell | None:
    """Return the button that clears a player's spread bet, or None if there is none to clear."""
    if table.phase != "betting" or not staking.of(table).spreads or player.id not in table.bets:
        return None
    action, allowed = _try(table, "clear_bet", player.id)
    return Cell(f"Clear {player.name}’s bet", "Clear", "word", action, allowed)


def _last_betting_cell(table: Table, player: Player) -> Cell:
    if table.status(player) == "broke":
        face = f"Lend {offers.usual_top_up(table, player.id).chips:,}"
        loan = as_json(actions.Lend(player=player.id))
        return Cell(f"{face} to {player.name}", face, "word go", loan)
    return clear_cell(table, player) or sit_out_cell(table, player)


def _horse_cell(table: Table, player: Player, horse: str) -> Cell:
    action, allowed = _try(table, "horse", player.id, horse)
    claim = table.claims.get(horse)
    if claim and claim.player == player.id and not allowed:
        label = f"{player.name} took {claim.chips} from {CARDS[horse]}"
        return Cell(label, f"Took {claim.chips}", "word took", action, allowed)
    verb = "played" if table.phase == "playing" else "gets"
    label = f"{player.name} {verb} {CARDS[horse]}"
    pays = table.chips[horse] if allowed else 0
    return Cell(label, card_sign(horse), _suit_style(horse), action, allowed, pays=pays)


def _went_out_cell(table: Table, player: Player) -> Cell:
    label = f"{player.name} went out"
    if table.terms.per_card and offers.can_go_out(table, player.id):
        return Cell(label, "Went out", "word go", sheet="went-out")
    action, allowed = _try(table, "went_out", player.id)
    return Cell(label, "Went out", "word go", action, allowed, ends_the_round=True)


def _suit_style(horse: str) -> str:
    return "red" if horse[1] in "HD" else ""


def _try(table: Table, action_type: str, player: int, horse: str | None = None) -> tuple[str, bool]:
    """Return an action as JSON, and whether the rules would allow it now."""
    action, text = _action(action_type, player, horse)
    if isinstance(action, actions.AddChip):
        return text, offers.can_add_a_chip(table, player)
    return text, not objection(table, action)


# The same forty actions are needed for every tap, and parsing them would be most of its work.
@lru_cache(maxsize=1024)
def _action(
    action_type: str, player: int, horse: str | None
) -> tuple[moves.Play | actions.AddChip, str]:
    fields = {"type": action_type, "player": player}
    if horse:
        fields["horse"] = horse
    action = actions.parse_action(fields)
    assert isinstance(action, moves.Play | actions.AddChip)
    return action, as_json(action)
