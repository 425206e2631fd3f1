"""Hand edits to a line: reinforcements, another kind, and one member's HP."""

from typing import ClassVar

from throng.dice.decisions import Amount
from throng.dice.requests import GM, Id, Procedure, ask
from throng.records import Refusal, field
from throng.rules.d20.line import Line
from throng.rules.model import MOST_HP, MOST_MEMBERS, Fight, Sheet
from throng.rules.scene import Command, Event, Scene


class Joined(Event, tag="line.joined"):
    count: int = 0

    def say(self) -> str:
        return f"{self.name}: {self.count} more join."


class Reinforce(Command, tag="line.reinforce"):
    group: Id = 0

    verb: ClassVar[str] = "Reinforce"

    def label(self, fight: Fight) -> str:
        return f"Reinforce {fight[self.group].name}"

    def run(self, scene: Scene) -> Procedure[None]:
        me = scene.fight[self.group]
        line = me.sheet_as(Line)
        room = MOST_MEMBERS - len(line.hp)
        if not room:
            raise Refusal(f"A group can have {MOST_MEMBERS:,} members at most.")
        more = yield from ask(Amount("more", "How many join?", GM, 1, room))
        scene.put(
            me.id, (yield from line.but(count=line.gauge(scene.fight)[1] + more).settled(scene.fight, None))
        )
        scene.tell(Joined(me.id, me.name, more))


def line_kinds(fight: Fight) -> list[tuple[str, str]]:
    return [(kind.tag, f"{kind.title}: {kind.blurb}") for kind in Sheet.kinds() if issubclass(kind, Line)]


class Recast(Command, tag="line.recast"):
    group: Id = 0
    kind: str = field("", "Run it as", choices=line_kinds)

    verb: ClassVar[str] = "Change kind"

    def label(self, fight: Fight) -> str:
        return f"Run {fight[self.group].name} as a {Line.find(self.kind).title.lower()}"

    def apply(self, scene: Scene) -> None:
        scene.put(self.group, scene.fight[self.group].sheet_as(Line).recast(Line.find(self.kind)))


class _OnMember(Command):
    group: Id = 0
    member: int = field(0, low=0, high=MOST_MEMBERS - 1)

    def label(self, fight: Fight) -> str:
        return f"{self.verb}: {fight[self.group].called(self.member)}"

    def put(self, scene: Scene, **values: int) -> None:
        line = scene.fight[self.group].sheet_as(Line)
        lists = {name: list(getattr(line, name) or [0] * len(line.hp)) for name in values}
        for name, value in values.items():
            lists[name][line.known(self.member)] = value
        line = line.but(**{name: tuple(each) for name, each in lists.items()})
        count = max(1, line.gauge(scene.fight)[1])
        scene.put(self.group, line.but(count=count, temp_hp=line.temp_hp if any(line.temp_hp) else ()))


class SetMember(_OnMember, tag="line.member"):
    max_hp: int = field(1, "Full HP", low=1, high=MOST_HP)
    hp: int = field(1, "HP now", low=0, high=MOST_HP)
    temp_hp: int = field(0, "Temporary HP", low=0, high=MOST_HP)

    verb: ClassVar[str] = "Set HP"

    def check(self) -> None:
        if self.hp > self.max_hp:
            raise Refusal(f"That is more than the full {self.max_hp:,} HP.", "hp")

    def apply(self, scene: Scene) -> None:
        self.put(scene, hp=self.hp, max_hp=self.max_hp, temp_hp=self.temp_hp)


class Dismiss(_OnMember, tag="line.dismiss"):
    """The others keep their numbers."""

    verb: ClassVar[str] = "Remove"

    def apply(self, scene: Scene) -> None:
        self.put(scene, hp=0, max_hp=0, temp_hp=0)
