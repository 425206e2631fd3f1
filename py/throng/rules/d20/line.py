"""A group whose members stand in a numbered line, each with its own HP."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import ClassVar, Self

from throng.dice.decisions import Pick
from throng.dice.parse import parse
from throng.dice.requests import GM, Procedure, ask, shown
from throng.dice.roll import roll
from throng.records import Refusal, field
from throng.rules.d20.damage import Damage, bounded, lessened, total
from throng.rules.d20.sheet import Blow, D20Foe
from throng.rules.events import Healed
from throng.rules.model import MOST_HP, MOST_MEMBERS, Fight, Fighter, Glimpse, Sheet
from throng.rules.scene import Command, Event, Scene
from throng.rules.words import MOST_LISTED, listed


class Struck(Event, tag="line.struck"):
    """Damage dealt along a line. The domino picture is drawn from this."""

    one: str = ""
    damage: int = 0
    spread: str = ""  # as in "DOM 3"
    members: tuple[int, ...] = ()
    shares: tuple[int, ...] = ()
    fallen: tuple[int, ...] = ()
    critical: bool = False
    cascade: bool = False  # one after another, rather than all at once

    pictured: ClassVar[bool] = True

    def say(self) -> str:
        dealt = f"{'Critical! ' * self.critical}{self.damage} damage{', ' * bool(self.spread)}{self.spread}"
        if not self.members:
            return f"{dealt}: no one is caught."
        if len(self.members) == 1 and not self.spread:
            dealt += f": {self.one} {self.members[0] + 1} takes {self.shares[0]}."
        else:
            dealt += f": {shown(self.shares, MOST_LISTED)}.".replace("….", "…")
        numbers = listed(member + 1 for member in self.fallen)
        if len(self.fallen) > 1:
            return f"{dealt} {self.name} {numbers} fall."
        return f"{dealt} {self.one} {numbers} falls." if self.fallen else dealt


def hit_dice(text: str) -> None:
    if bounded(parse(text)).most < 1:
        raise Refusal("A member needs at least 1 HP.")


@lru_cache(maxsize=64)
def _living(hp: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(compress(range(len(hp)), hp))


@lru_cache(maxsize=64)
def _marks(hp: tuple[int, ...], max_hp: tuple[int, ...]) -> str:
    pairs = zip(hp, max_hp, strict=True)
    return "".join(
        ["G" if not full else "F" if not left else "W" if left < full else "U" for left, full in pairs]
    )


class Line(D20Foe):
    count: int = field(10, "How many", low=1, high=MOST_MEMBERS)
    hit_points: str = field(
        "8", "HP each", longest=200, check=hit_dice, narrow=True, hint="A number, or dice"
    )
    hp: tuple[int, ...] = field((), low=0, high=MOST_HP, longest=MOST_MEMBERS)
    max_hp: tuple[int, ...] = field((), low=0, high=MOST_HP, longest=MOST_MEMBERS)  # 0 once removed
    temp_hp: tuple[int, ...] = field(
        (), low=0, high=MOST_HP, longest=MOST_MEMBERS
    )  # empty while none has any

    card: ClassVar[str] = "line"
    numbered: ClassVar[bool] = True
    unit: ClassVar[str] = "standing"

    def check(self) -> None:
        if len(self.hp) != len(self.max_hp) or len(self.temp_hp) not in (0, len(self.hp)):
            raise Refusal("The members' HP lists differ in length.")
        if any(map(int.__gt__, self.hp, self.max_hp, strict=True)):
            raise Refusal("A member has more than its full HP.")

    @property
    def standing(self) -> bool:
        return any(self.hp)

    def living(self) -> tuple[int, ...]:
        return _living(self.hp)

    def still_living(self, members: tuple[int, ...]) -> tuple[int, ...]:
        return tuple([member for member in members if member < len(self.hp) and self.hp[member]])

    def gauge(self, fight: Fight) -> tuple[int, int]:
        return len(self.hp) - self.hp.count(0), len(self.max_hp) - self.max_hp.count(0)

    def glimpse(self, fight: Fight) -> Glimpse:
        return Glimpse(f"{len(self.living())} standing", _marks(self.hp, self.max_hp))

    def veiled(self, fight: Fight) -> Self:
        hp, max_hp = (tuple(bytes(map(bool, values))) for values in (self.hp, self.max_hp))
        return type(self)(hp=hp, max_hp=max_hp)

    def reach(self, spread: int) -> int:
        """How many members a blow strikes."""
        return 1

    def targets(self, first: int, spread: int) -> Sequence[int]:
        """The first target, then the next living members, wrapping round, none twice."""
        living = self.living()
        at = bisect_left(living, first)
        return (living[at:] + living[:at])[: max(0, self.reach(spread))]

    def take_blow(self, scene: Scene, me: Fighter, blow: Blow, members: Sequence[int]) -> None:
        damage = total(blow.damage)
        shares = self.shares(damage, len(members))
        taken = {share: self.taken(lessened(blow.damage, share)) for share in set(shares)}
        spread = f"{self.spread_name} {blow.spread}" if self.spread_name else ""
        self.tell_responses(scene, me, blow.damage)
        struck = Struck(damage=damage, spread=spread, critical=blow.critical, cascade=self.cascades)
        self._deal(scene, me, struck, members, [taken[share] for share in shares])

    def take_area(self, scene: Scene, me: Fighter, who: int, full: Damage, saved: Damage) -> Procedure[None]:
        caught = yield from ask(Pick(f"caught @{me.id}", "Who is caught?", who, me.id, self.living()))
        savers = set(
            (yield from ask(Pick(f"saved @{me.id}", "Who saved?", who, me.id, caught))) if caught else ()
        )
        taken = self.taken(full), self.taken(saved)
        self.tell_responses(scene, me, full)
        struck = Struck(damage=total(full), spread=f"{len(caught)} caught")
        self._deal(scene, me, struck, caught, [taken[member in savers] for member in caught])

    def hurt(self, scene: Scene, me: Fighter, amount: int, member: int | None = None) -> None:
        members = self.living() if member is None else (self.known(member),)
        self._deal(scene, me, Struck(damage=amount), members, [amount] * len(members))

    def _deal(
        self, scene: Scene, me: Fighter, struck: Struck, members: Sequence[int], shares: list[int]
    ) -> None:
        hp, temp_hp = list(self.hp), list(self.temp_hp)
        for member, share in zip(members, shares, strict=True):
            absorbed = min(temp_hp[member], share) if temp_hp else 0
            if absorbed:
                temp_hp[member] -= absorbed
            hp[member] = max(0, hp[member] - share + absorbed)
        scene.put(me.id, self.but(hp=tuple(hp), temp_hp=tuple(temp_hp)))
        fallen = tuple([member for member in members if self.hp[member] and not hp[member]])
        dealt = {"members": tuple(members), "shares": tuple(shares), "fallen": fallen}
        scene.tell(struck.but(about=me.id, name=me.name, one=me.one, **dealt))

    def heal(self, scene: Scene, me: Fighter, amount: int, member: int | None = None) -> None:
        hp = list(self.hp)
        for each in self.living() if member is None else (self.known(member),):
            hp[each] = min(self.max_hp[each], hp[each] + amount)
        scene.put(me.id, self.but(hp=tuple(hp)))
        scene.tell(Healed(me.id, me.called(member), sum(hp) - sum(self.hp)))

    def known(self, member: int) -> int:
        if member >= len(self.max_hp) or not self.max_hp[member]:
            raise Refusal("That member is no longer in the group.")
        return member

    def rested(self, fight: Fight) -> Self:
        return self.but(hp=self.max_hp, temp_hp=())

    def settled(self, fight: Fight, was: Sheet | None) -> Procedure[Self]:
        """Bring the members into line with the count and the HP each. Wounds are kept."""
        hp, max_hp, dice = list(self.hp), list(self.max_hp), parse(self.hit_points)
        present = _living(self.max_hp)
        for member in present[self.count :]:
            hp[member] = max_hp[member] = 0
        while max_hp and not max_hp[-1]:
            del hp[-1], max_hp[-1]
        changed = isinstance(was, Line) and parse(was.hit_points) != dice
        emptied = isinstance(was, Line) and not present and self.count == was.count  # all were removed
        joining = range(len(hp), len(hp) + (0 if emptied else self.count - len(present)))
        if joining.stop > MOST_MEMBERS:
            raise Refusal(f"A group can have {MOST_MEMBERS:,} members at most.", "fighter", "sheet", "count")
        hp += [1] * len(joining)
        max_hp += [1] * len(joining)
        for member in (*(present[: self.count] if changed else ()), *joining):
            full = max(1, (yield from roll(f"hp {member}", f"HP of number {member + 1}:", GM, dice)))
            hp[member], max_hp[member] = hp[member] and max(1, hp[member] + full - max_hp[member]), full
        temp_hp = (*self.temp_hp, *[0] * len(hp))[: len(hp)] if any(self.temp_hp) else ()
        return self.but(hp=tuple(hp), max_hp=tuple(max_hp), temp_hp=temp_hp)

    def edits(self, fight: Fight, me: Fighter, member: int | None) -> list[Command]:
        from throng.rules.d20.line_edits import (  # they import this module
            Dismiss,
            Recast,
            Reinforce,
            SetMember,
        )

        if member is None:
            return [Reinforce(me.id), Recast(me.id, self.tag)]
        temp_hp = self.temp_hp[member] if self.temp_hp else 0
        return [
            SetMember(me.id, member, self.max_hp[member], self.hp[member], temp_hp),
            Dismiss(me.id, member),
        ]
