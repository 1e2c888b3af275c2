"""The changes of aliases that merge two members, rename a member, or correct who sat in a game."""

from typing import NamedTuple

from companion.evening.aliases import Alias, Aliases
from companion.evening.people import Appearance, Member, Roster
from companion.rules.errors import Refusal
from companion.rules.names import same_name
from companion.wording import words
from companion.wording.sentence import named, say


class AliasChange(NamedTuple):
    add: tuple[Alias, ...] = ()
    delete: tuple[Alias, ...] = ()
    field: str = "name"
    """The form field at which to show the error if this change is refused."""

    def check(self, stored: Aliases) -> None:
        """Raise `Refusal` if either name in a new league-wide alias already has an alias.

        Adding the new alias could then make a loop.
        """
        names = [name for new in self.add if not new.game for name in (new.name, new.member)]
        for name in names:
            if alias := stored.get(name):
                sentence = "In this league {} means {}. Take that back under “Manage” first."
                raise Refusal(say(sentence, named(alias.name), named(alias.member)), self.field)


class NameTaken(Refusal):
    """The refusal to rename a member because another member, `owner`, already has the name."""

    def __init__(self, owner: Member) -> None:
        super().__init__(say("{} is another member of the league.", named(owner.name)), "name")
        self.owner = owner


def merge(roster: Roster, member: Member, into: Member) -> AliasChange:
    """Return the change of aliases that merges `member` into `into`, keeping the name of `into`.

    Raise `Refusal` if the two have played in the same game.
    """
    if member is into:
        return AliasChange()
    if shared := member.games_with(into):
        both, day = words.name_list([member.name, into.name]), words.date(shared[-1].date)
        raise Refusal(say("{} sat in one game on {}, so they are two people.", both, day), "other")
    return AliasChange(add=(Alias(member.name, into.name),), field="other")


def rename(roster: Roster, member: Member, new_name: str) -> AliasChange:
    """Return the change of aliases that renames a member, in both past and future games.

    Raise `NameTaken` if another member has the new name.
    """
    if new_name == member.name:
        return AliasChange()
    if same_name(new_name, member.name):
        earlier = roster.aliases.spelling(member.name)
        return AliasChange(
            add=(Alias(member.name, new_name),), delete=(earlier,) if earlier else ()
        )
    owner = roster.named(new_name) or roster.meant_by(new_name)
    if owner and owner is not member:
        raise NameTaken(owner)
    renaming = Alias(member.name, new_name)
    former = roster.aliases.get(new_name)
    if owner is None or former is None:
        return AliasChange(add=(renaming,))
    # They are going back to an earlier name, so its alias must go or there would be a loop.
    if _is_in_use(roster, member, besides=former):
        return AliasChange(add=(renaming,), delete=(former,))
    return AliasChange(delete=(former,))


def reassign(roster: Roster, appearance: Appearance, name: str) -> AliasChange:
    """Return the change of aliases that credits one appearance in a game to `name` instead.

    `name` may be another member's or a new name. Raise `Refusal` if they are in the game already.
    """
    game = appearance.game.code
    member = roster.meant_by(name)
    if member and (theirs := member.appearance_in(game)):
        if theirs.name == appearance.name:
            raise Refusal(say("That game already counts for {}.", named(member.name)), "name")
        raise Refusal(say("{} had another seat in that game.", named(member.name)), "name")
    earlier = roster.aliases.get(appearance.name, game)
    return AliasChange(
        add=() if same_name(name, appearance.name) else (Alias(appearance.name, name, game),),
        delete=(earlier,) if earlier else (),
    )


def _is_in_use(roster: Roster, member: Member, besides: Alias) -> bool:
    """Return whether a member's present name is used by any game, or by another alias."""
    names = [appearance.name for appearance in member.appearances]
    names += [alias.member for alias in roster.aliases if alias != besides]
    return any(same_name(name, member.name) for name in names)
