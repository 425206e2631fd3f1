"""What every d20 fighter has, and what every d20 foe must answer for."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Literal

from throng.dice.d20 import Modifier, Test
from throng.dice.notation import Notation, signed
from throng.dice.parse import parse
from throng.dice.requests import Procedure
from throng.dice.roll import roll
from throng.records import Record, Refusal, field
from throng.rules.d20.damage import D20Rulings, Damage, by_type, covers, damage_dice, damage_type
from throng.rules.model import Core, Fight, Fighter, Rulings, Sheet, named
from throng.rules.scene import Event, Move, Scene

type Reach = Literal["melee", "ranged", "area"]
type Response = Literal["normal", "weak", "resistant", "immune"]


class Weapon(Record):
    name: str = field("Weapon", "Weapon", longest=60, narrow=True, check=named)
    bonus: int = field(0, "To hit", low=-30, high=60)
    reach: Reach = field("melee", "Reach")
    damage: str = field(
        "d6", "Damage", longest=200, check=damage_dice, hint="As in 1d8+2 magic slashing, 1d6 fire"
    )

    @property
    def deals(self) -> str:
        """As in "d8+2 slashing, d6 fire"."""
        return ", ".join([f"{part} {part.label}".rstrip() for part in damage_dice(self.damage)])

    def __str__(self) -> str:
        bonus = "" if self.reach == "area" else f" {signed(self.bonus)},"
        return f"{self.name}{bonus} {self.deals}"


def armed(weapons: tuple[Weapon, ...]) -> None:
    if not weapons:
        raise Refusal("At least one weapon is needed.")


class Blow(Record):
    """A hit as rolled, before any foe's HP is looked at."""

    damage: Damage
    spread: int = 0
    critical: bool = False


class Responded(Event, tag="d20.responded"):
    type: str = ""
    response: Response = "normal"

    secret: ClassVar[bool] = True

    def say(self) -> str:
        effect = {"weak": "doubled", "resistant": "halved", "immune": "ignored"}.get(self.response, "normal")
        return f"{self.type.capitalize()} is {effect}."


class D20Sheet(Sheet):
    defence: int = field(10, "Defence", low=0, high=99, rank=1)
    attacks: int = field(1, "Attacks a turn", low=1, high=20, rank=2)
    weapons: tuple[Weapon, ...] = field((Weapon(),), "Weapons", longest=20, check=armed)
    weak: tuple[str, ...] = field((), "Weak to", longest=30, more=True, hint="Damage types, as in fire, cold")
    resistant: tuple[str, ...] = field(
        (), "Resistant to", longest=30, more=True, hint="As in fire, nonmagical slashing"
    )
    immune: tuple[str, ...] = field((), "Immune to", longest=30, more=True)
    initiative_bonus: int = field(0, "Initiative bonus", low=-30, high=60, more=True)

    core: ClassVar[Core] = "d20"
    rulings: ClassVar[tuple[type[Rulings], ...]] = (D20Rulings,)

    def weapon(self, place: int) -> Weapon:
        if not 0 <= place < len(self.weapons):
            raise Refusal("That weapon is gone.")
        return self.weapons[place]

    def chosen(self, me: Fighter) -> int:
        """The place of the weapon last chosen, if it is still there."""
        return me.aim.weapon if me.aim.weapon < len(self.weapons) else 0

    def serving(self, me: Fighter, serves: Callable[[Weapon], bool]) -> int | None:
        """The place of the weapon last chosen if it serves, or else of the first that does."""
        places = (self.chosen(me), *range(len(self.weapons)))
        return next((place for place in places if serves(self.weapons[place])), None)

    def reaching(self, me: Fighter, foe: D20Foe) -> int | None:
        return self.serving(me, lambda weapon: not foe.out_of_reach(weapon))

    def for_melee(self, me: Fighter) -> int | None:
        return self.serving(me, lambda weapon: weapon.reach == "melee")

    def might(self, fight: Fight, weapon: Weapon) -> int:
        """The power behind one undivided attack, which adds to the roll and to the damage."""
        return 0

    def called(self, fight: Fight, me: Fighter, attack: Move) -> Move:
        """What it makes of a plain attack that is to be called out from a snapshot."""
        return attack

    def approached(self, scene: Scene, me: Fighter, other: Fighter, member: int) -> Procedure[None]:
        """Its answer to an enemy who comes into melee, before that enemy strikes."""
        yield from ()

    def response(self, type: str) -> Response:
        if not type:
            return "normal"
        if covers(self.immune, type):
            return "immune"
        weak, resistant = covers(self.weak, type), covers(self.resistant, type)
        return "normal" if weak == resistant else "weak" if weak else "resistant"

    def telling_types(self) -> list[str]:
        """The damage types that it does not take normally."""
        types = dict.fromkeys(map(damage_type, (*self.weak, *self.resistant, *self.immune)))
        return [type for type in types if self.response(type) != "normal"]

    def taken(self, damage: Damage) -> int:
        """The HP that this damage costs it."""
        lost = 0
        for type, amount in by_type(damage).items():
            response = self.response(type)
            if response != "immune":
                lost += (
                    amount * 2 if response == "weak" else amount // 2 if response == "resistant" else amount
                )
        return lost

    def tell_responses(self, scene: Scene, me: Fighter, damage: Damage) -> None:
        for type in by_type(damage):
            if (response := self.response(type)) != "normal":
                scene.tell(Responded(me.id, me.name, type, response))

    def initiative(self, me: Fighter) -> Procedure[int]:
        dice = parse("d20").but(plus=self.initiative_bonus)
        return roll(f"initiative @{me.id}", f"{me.name}: initiative", me.roller, dice)


class D20Foe(D20Sheet):
    """A foe that heroes attack. As written here it is one body; a group overrides the spread."""

    spread_name: ClassVar[str] = ""
    spread_first: ClassVar[bool] = False  # the spread is rolled before the damage
    cascades: ClassVar[bool] = False  # its members are struck one after another

    def spread_dice(self) -> Notation:
        return Notation()

    def table_moves(self, fight: Fight, me: Fighter, actor: int, member: int | None) -> list[Move]:
        from throng.rules.d20.quick import Area, QuickHit  # they import this module

        return [QuickHit(actor, me.id, member), Area(actor, me.id)]

    def calls(self, fight: Fight, me: Fighter, hero: Fighter) -> list[Move]:
        from throng.rules.d20.call import CalledArea, CalledAttack  # they import this module

        sheet = hero.sheet_as(D20Sheet)
        place = sheet.reaching(hero, self)
        remedies = [move for condition in hero.conditions for move in condition.calls(fight, hero)]
        if place is None:
            return remedies
        if sheet.weapons[place].reach == "area":
            return [CalledArea(hero.id, me.id, place), *remedies]
        member = hero.aim.member if hero.aim.target == me.id and hero.aim.member in self.living() else None
        return [sheet.called(fight, hero, CalledAttack(hero.id, me.id, member, weapon=place)), *remedies]

    def exposure(self, fight: Fight, me: Fighter) -> tuple[Modifier, ...]:
        """What it adds to a hero's attack roll."""
        return ()

    def out_of_reach(self, weapon: Weapon) -> str:
        """Why this weapon cannot reach it, if it cannot."""
        return ""

    def targets(self, first: int, spread: int) -> Sequence[int]:
        """The members that a blow reaches."""
        return (first,)

    def shares(self, damage: int, members: int) -> list[int]:
        """What each member struck is dealt, first target first."""
        return [damage] * members

    def take_blow(self, scene: Scene, me: Fighter, blow: Blow, members: Sequence[int]) -> None:
        self.tell_responses(scene, me, blow.damage)
        self.hurt(scene, me, self.taken(blow.damage))

    def take_area(self, scene: Scene, me: Fighter, who: int, full: Damage, saved: Damage) -> Procedure[None]:
        """Ask `who` how much of it the area caught, and take the damage."""
        raise NotImplementedError


def close_in(scene: Scene, id: int, enemy: int, members: Sequence[int] = (0,)) -> Procedure[None]:
    """One fighter comes into melee with an enemy, who may strike first. The members are the foe's."""
    is_hero = scene.fight[id].sheet.is_hero
    hero, foe = (id, enemy) if is_hero else (enemy, id)
    before = set(scene.fight.engaged(hero, foe))
    scene.engage(hero, foe, members)
    if newcomers := [member for member in members if member not in before]:
        met = scene.fight[enemy]
        yield from met.sheet_as(D20Sheet).approached(
            scene, met, scene.fight[id], 0 if is_hero else newcomers[0]
        )


def needs_of(fight: Fight, attacker: int, target: int) -> int | None:
    """The roll that the table has said this attacker needs."""
    return next((n.number for n in fight.needs if (n.attacker, n.target) == (attacker, target)), None)


def attack_test(fight: Fight, attacker: Fighter, target: Fighter, bonus: int, *modifiers: Modifier) -> Test:
    """d20 + bonus against Defence, unless the table has set what this attacker needs."""
    criticals = fight.ruled(D20Rulings).criticals != "off"
    hindrances = [
        Modifier(each.words(fight), edge="disadvantage") for each in attacker.conditions if each.hinders
    ]
    counted = tuple([each for each in (*modifiers, *hindrances) if each.amount or each.edge != "normal"])
    if (needs := needs_of(fight, attacker.id, target.id)) is not None:
        return Test(needs, "needs", counted, criticals=criticals)
    return Test(
        target.sheet_as(D20Sheet).defence, "Defence", (Modifier("", bonus), *counted), criticals=criticals
    )
