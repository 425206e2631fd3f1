"""Commands, and the scene in which one runs."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from throng.dice.requests import GM, Id, Procedure
from throng.records import Refusal
from throng.rules.model import Condition, Fight, Fighter, Melee, Sheet
from throng.rules.registry import Registered


class Event(Registered, family=True):
    """Something that happened to a fighter, with the name that it had then."""

    about: Id = 0
    name: str = ""

    secret: ClassVar[bool] = False  # about a foe, it would give away figures that may be hidden
    pictured: ClassVar[bool] = False  # its fighter's card opens to show it

    @property
    def lost(self) -> int:
        """What it cost the fighter, for the number that flashes on their card."""
        return 0

    def say(self) -> str:
        raise NotImplementedError


class Scene:
    """The fight as one command changes it, and what has happened so far."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.events: list[Event] = []

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def head(self, place: int, event: Event) -> None:
        """Tell a total ahead of the events that it sums up, which began at this place."""
        self.events.insert(place, event)

    def change(self, **changes: Any) -> None:
        self.fight = self.fight.but(**changes)

    def update(self, id: int, **changes: Any) -> None:
        self.fight = self.fight.with_fighter(self.fight[id].but(**changes))

    def put(self, id: int, sheet: Sheet) -> None:
        self.update(id, sheet=sheet)

    def afflict(self, id: int, condition: Condition) -> None:
        conditions = self.fight[id].conditions
        if condition not in conditions:
            self.update(id, conditions=(*conditions, condition))

    def engage(self, hero: int, foe: int, members: Iterable[int] = (0,)) -> None:
        before = self.fight.engaged(hero, foe)
        after = tuple(sorted({*before, *members}))
        if after != before:
            others = [each for each in self.fight.melees if (each.hero, each.foe) != (hero, foe)]
            self.change(melees=(*others, Melee(hero, foe, after)))

    def repeated(
        self, id: int, count: int, attacks: Callable[..., Procedure[tuple[int, int]]], *details: object
    ) -> Procedure[tuple[int, int]]:
        """Like attacks on one fighter, as `attacks(fight, count, *details)`: the hits, and the HP they cost.

        The caller deals the damage. Odds work out one such attack, and add up the rest.
        """
        return attacks(self.fight, count, *details)

    def active(self, id: int) -> Fighter:
        """A fighter who must be in the fight now."""
        fighter = self.fight[id]
        if fighter.hidden:  # unnamed, since a player may read this
            raise Refusal("That group is not yet revealed.")
        if not fighter.active:
            raise Refusal(f"{fighter.name}: out of the fight.")
        return fighter


class Command(Registered, family=True):
    """Anything that changes a fight. Its labelled fields make its form."""

    verb: ClassVar[str]  # on its button
    creates: ClassVar[bool] = False  # its form is for something new
    real_dice: ClassVar[bool] = False  # it is for entering dice already thrown

    @property
    def owner(self) -> int:
        """Whose action it is while it waits for dice. Each has at most one."""
        return GM

    def label(self, fight: Fight) -> str:
        """Its name in the log and on Undo."""
        return self.verb

    def about(self, fight: Fight) -> str:
        """A line at the head of its form."""
        return ""

    def presets(self) -> dict[str, Command]:
        """Ways to fill its form at one tap, by name."""
        return {}

    def run(self, scene: Scene) -> Procedure[None]:
        self.apply(scene)
        yield from ()

    def apply(self, scene: Scene) -> None:
        """The whole of a command that asks for nothing."""
        raise NotImplementedError


class Move(Command):
    """A fighter's action. Made on the fighter's own turn, it uses the turn up; at other times it is free."""

    actor: Id = GM

    whole_turn: ClassVar[bool] = True  # else it is one of the turn's attacks
    free: ClassVar[bool] = False  # it never uses the turn
    by_player: ClassVar[bool] = False  # a player may make it for their own hero
    on_card: ClassVar[bool] = False  # its kind's own chips offer it, so it needs no button in the tray

    @property
    def owner(self) -> int:
        return self.actor

    def button(self, fight: Fight) -> str:
        return self.verb

    def summary(self, fight: Fight) -> str:
        """What will happen, in a few words for the tray."""
        return ""
