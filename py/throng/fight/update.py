"""Changes that come with sharing: a newer link of a fight that is already here, and a player's own dice."""

from typing import ClassVar

from throng.records.delta import rebased
from throng.rules.model import Fight, Fighter
from throng.rules.scene import Command, Move, Scene


class Update(Command, tag="update"):
    fight: Fight

    verb: ClassVar[str] = "Update from a link"

    def apply(self, scene: Scene) -> None:
        scene.fight = self.fight


def counterpart(hero: Fighter, old: Fight, new: Fight) -> Fighter | None:
    """A player's hero in a newer snapshot: the one of that name, or else a renamed one in the same place."""
    named = sorted(
        (each for each in new.heroes if each.name == hero.name), key=lambda each: each.id != hero.id
    )
    known = {each.name for each in old.heroes}
    renamed = (each for each in new.heroes if each.id == hero.id and each.name not in known)
    return next(iter(named), None) or next(renamed, None)


def keeping_hero(old: Fight, new: Fight, dealt: Fighter) -> tuple[Fight, Fighter]:
    """The newer snapshot, with the player's hero under its old id and with the player's own changes.

    `dealt` is that hero as the last link gave it. Also gives the hero as this link does.
    """
    mine = old[dealt.id]
    theirs = counterpart(dealt, old, new) or dealt.but(id=new.last_id + 1)
    others = [
        each.but(id=theirs.id) if each.id == mine.id else each for each in new.fighters if each is not theirs
    ]
    theirs = theirs.but(id=mine.id)
    kept = rebased(theirs, dealt, mine).but(real_dice=mine.real_dice)
    fighters = (kept, *others)
    return new.but(fighters=fighters, last_id=max(each.id for each in fighters)), theirs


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
