"""Changes that come with sharing: a newer link of a fight that is already here, and a player's own dice."""

from typing import ClassVar

from throng.fight.table import Table, read_step
from throng.fight.view import renumbered
from throng.records import field
from throng.records.delta import BEFORE, patched, rebased
from throng.rules.model import Aim, Fight, Fighter, Noted
from throng.rules.scene import Command, Event, Move, Scene


class Updated(Event, tag="updated"):
    """What a link brought is in the history, so that Undo takes it back too."""

    link: str = field("", longest=8)  # its checksum
    hero: Fighter | None = None  # the player's, as the link gave it

    def say(self) -> str:
        return "Updated from a link."


class Update(Command, tag="update"):
    fight: Fight
    link: str = field("", longest=8)
    hero: Fighter | None = None

    verb: ClassVar[str] = "Update from a link"

    def apply(self, scene: Scene) -> None:
        scene.fight = self.fight
        scene.tell(Updated(link=self.link, hero=self.hero))


def _updates(step: str) -> list[Updated]:
    events = read_step(step)[0].events if f'"{Updated.tag}"' in step else ()
    return [event for event in events if isinstance(event, Updated)]


def links_taken(table: Table) -> list[str]:
    return [event.link for step in table.steps[: table.done] for event in _updates(step)]


def as_begun(table: Table) -> Fight:
    """The fight before its first step."""
    fight = table.fight
    for step in reversed(table.steps[: table.done]):
        fight = patched(fight, read_step(step)[1], BEFORE)
    return fight


def as_dealt(table: Table, id: int) -> Fighter:
    """A hero as the last link gave it, before the player's own changes."""
    fight = table.fight
    for step in reversed(table.steps[: table.done]):
        for event in _updates(step):
            return event.hero if event.hero and event.hero.id == id else fight[id]
        fight = patched(fight, read_step(step)[1], BEFORE)
    return fight[id]


def counterpart(hero: Fighter, old: Fight, new: Fight) -> Fighter | None:
    """A player's hero in a newer snapshot: the one of that name, or else a renamed one in the same place."""
    named = sorted(
        (each for each in new.heroes if each.name == hero.name), key=lambda each: each.id != hero.id
    )
    known = {each.name for each in old.heroes}
    renamed = (each for each in new.heroes if each.id == hero.id and each.name not in known)
    return next(iter(named), None) or next(renamed, None)


def _aim(aim: Aim, old: Fight, new: Fight) -> Aim:
    """The same weapon, at the group of the same name."""
    target = old.get(aim.target)
    named = (each.id for each in new.groups if target and each.name == target.name)
    return Aim(next(named, 0), None, aim.weapon)


def keeping_hero(table: Table, new: Fight, id: int) -> Update:
    """To the newer snapshot, with the player's hero under its old id and with the player's own changes."""
    old, dealt = table.fight, as_dealt(table, id)
    mine, theirs = old[id], counterpart(dealt, old, new)
    if not theirs:
        theirs = dealt.but(id=new.last_id + 1, conditions=())
        new = new.but(fighters=(theirs, *new.fighters))
    new = renumbered(new, {each.id: each.id for each in new.fighters} | {id: theirs.id, theirs.id: id})
    own = (each for each in mine.conditions if isinstance(each, Noted) and each not in dealt.conditions)
    kept = rebased(new[id], dealt, mine).but(
        real_dice=mine.real_dice,
        conditions=tuple(dict.fromkeys((*new[id].conditions, *own))),
        aim=_aim(mine.aim, old, new),
    )
    updated = new.with_fighter(kept)
    updated.check()
    return Update(updated, hero=new[id])


class Prefer(Move, tag="prefer"):
    """A player's choice between real dice and the app's."""

    real: bool = False

    verb: ClassVar[str] = "Dice"
    free: ClassVar[bool] = True
    by_player: ClassVar[bool] = True

    def label(self, fight: Fight) -> str:
        return f"{fight[self.actor].name}: {'real' if self.real else 'app'} dice"

    def apply(self, scene: Scene) -> None:
        scene.update(self.actor, real_dice=self.real)
