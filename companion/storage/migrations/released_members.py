"""Who was who in a league of database revision 4 or backup version 1, turned into aliases.

Those leagues gave each member an id. A *tie* said which member one player of one game was, a
*merger* said that two members were one, and any other player went to the member who had their
name first. This module repeats that reading exactly, faults included, so that every member keeps
their games. Stored data depends on it: do not improve it.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from companion.rules import moves
from companion.rules.log import GameLog
from companion.storage.migrations.released_names import first_free, name_key, told_apart

Tie = Mapping[str, Any]
"""The player's `name` at the time and their `member` id, with perhaps `split_to` and `joined`."""

Merger = Mapping[str, str]
"""The `member` id and `name` that were given up, and the id that they went `into`."""


class ReleasedGame(NamedTuple):
    code: str
    removed: bool
    counts: bool
    players: dict[int, str]
    """Each player's name, by their id."""
    ties: dict[int, Tie]

    @classmethod
    def of(cls, code: str, removed: bool, log: GameLog, ties: Mapping[int, Tie]) -> "ReleasedGame":
        players = {player.id: player.name for player in log.table.players}
        # Undoing a latecomer's arrival frees their id, and the tie does not pass to the next.
        still_true = {
            player: tie
            for player, tie in ties.items()
            if tie.get("joined", 0) == (log.joined(player) or 0)
        }
        return cls(code, removed, _counts(log), players, still_true)


class ReleasedPlayer(NamedTuple):
    game: ReleasedGame
    player: int

    @property
    def name(self) -> str:
        return self.game.players[self.player]


def as_aliases(
    games: Sequence[ReleasedGame], mergers: Sequence[Merger]
) -> list[tuple[str, str, str]]:
    """Return the aliases that give each member the games that they had.

    `games` is oldest first. An alias is a name, the member that it means, and the code of its
    game, which is empty if it applies to every game.
    """
    merged_into = _chain(mergers)
    members = members_of([game for game in games if not game.removed], mergers)
    names = _member_names(members, mergers, merged_into)
    # A removed game could change how the others were read, so only its own seats are taken from
    # a second reading that includes it.
    for member, seats in members_of(games, mergers).items():
        if removed := [seat for seat in seats if seat.game.removed]:
            members.setdefault(member, []).extend(removed)
            if member not in names:
                names[member] = first_free(removed[-1].name, names.values())

    aliases = _aliases(members, names)
    in_use = {name_key(seat.name) for seats in members.values() for seat in seats}
    in_use |= {name_key(name) for name in names.values()}
    for merger in mergers:
        into = _followed(merger["into"], merged_into)
        if into in names and name_key(merger["name"]) not in in_use:
            aliases.append((merger["name"], names[into], ""))
            in_use.add(name_key(merger["name"]))
    return aliases


def _counts(log: GameLog) -> bool:
    """Whether the game was finished, and was not a false start."""
    played = (step.move for step in log.steps())
    return log.table.phase == "finished" and any(
        isinstance(move, moves.WentOut) or (isinstance(move, moves.Count) and move.rounds)
        for move in played
    )


def _chain(mergers: Iterable[Merger]) -> dict[str, str]:
    """Return, for each id that was merged away, the id that it went into."""
    merged_into: dict[str, str] = {}
    for merger in mergers:
        member = _followed(merger["member"], merged_into)
        into = _followed(merger["into"], merged_into)
        if member != into:
            merged_into[member] = into
    return merged_into


def _followed(member: str, merged_into: Mapping[str, str]) -> str:
    while member in merged_into:
        member = merged_into[member]
    return member


def members_of(
    games: Iterable[ReleasedGame], mergers: Iterable[Merger]
) -> dict[str, list[ReleasedPlayer]]:
    """Return each member's seats under their id, with the earliest member first."""
    merged_into = _chain(mergers)
    members = defaultdict(list)
    ids_by_name: dict[str, str] = {}
    for game in games:
        # Only a game that counted taught the league a name.
        known = ids_by_name if game.counts else dict(ids_by_name)
        ids = {
            player: _id_before_mergers(name, game.ties.get(player), known)
            for player, name in game.players.items()
        }
        for member, player in _seated(game, ids, merged_into).items():
            members[member].append(ReleasedPlayer(game, player))
    return members


def _id_before_mergers(name: str, tie: Tie | None, ids_by_name: dict[str, str]) -> str:
    key = name_key(name)
    if tie is None:
        return ids_by_name.setdefault(key, _hashed(key))
    tied_to: str = tie.get("split_to") or tie["member"]
    if name_key(tie["name"]) == key:
        ids_by_name.setdefault(key, tie["member"])
        return tied_to
    # The player was renamed after the tie was made. A name that the league knew overruled it.
    return ids_by_name.setdefault(key, tied_to)


def _seated(
    game: ReleasedGame, ids: Mapping[int, str], merged_into: Mapping[str, str]
) -> dict[str, int]:
    """Return the player for each member. If two claim one member, the weaker gets a spare id."""

    def weakness(player: int) -> tuple[bool, bool, str]:
        return player not in game.ties, ids[player] in merged_into, game.players[player]

    seated: dict[str, int] = {}
    for player in sorted(ids, key=weakness):
        member, numbers = _followed(ids[player], merged_into), count(2)
        while member in seated:
            spare = _hashed(f"{name_key(game.players[player])}\n{next(numbers)}")
            member = _followed(spare, merged_into)
        seated[member] = player
    return seated


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:10]


def _member_names(
    members: Mapping[str, list[ReleasedPlayer]],
    mergers: Iterable[Merger],
    merged_into: Mapping[str, str],
) -> dict[str, str]:
    """Return the name that each member was shown under, numbered if an earlier member had it."""
    given_up = {(_followed(each["into"], merged_into), name_key(each["name"])) for each in mergers}
    shown = []
    for member, seats in members.items():
        kept = [seat for seat in seats if (member, name_key(seat.name)) not in given_up] or seats
        counted = [seat for seat in kept if seat.game.counts] or kept
        shown.append(counted[-1].name)
    return dict(zip(members, told_apart(shown), strict=True))


def _aliases(
    members: Mapping[str, list[ReleasedPlayer]], names: Mapping[str, str]
) -> list[tuple[str, str, str]]:
    """Return one alias for a name that always meant one other member, else one for each game."""
    uses = defaultdict(list)
    for member, seats in members.items():
        for game, player in seats:
            in_game = dict(zip(game.players, told_apart([*game.players.values()]), strict=True))
            name = in_game[player]
            uses[name_key(name)].append((name, names[member], game.code))

    member_keys = {name_key(name) for name in names.values()}
    aliases = []
    for key, used in uses.items():
        meant = {member for _, member, _ in used}
        if len(meant) == 1 and key not in member_keys:
            name, member, _ = used[-1]
            aliases.append((name, member, ""))
        else:
            aliases += [each for each in used if name_key(each[1]) != key]
    return aliases
