"""The berserker (Kos): a hero who fights in the Rampage Circle. A berserker foe is a beast."""

from typing import ClassVar, Self

from throng.dice.requests import Procedure
from throng.records import Refusal, field
from throng.rules.d20.attack import Attack, first_target
from throng.rules.d20.body import Body
from throng.rules.d20.hero import Hero
from throng.rules.d20.sheet import D20Foe, Weapon, armed
from throng.rules.events import CallOut
from throng.rules.foes.beast.circle import Deal, Dealing, Seat, seat_name
from throng.rules.foes.beast.holds import tell
from throng.rules.foes.beast.power import Rampager
from throng.rules.model import Aim, Fight, Fighter
from throng.rules.scene import Move, Scene
from throng.rules.words import counted

CIRCLE = 6  # foes shown, unless more than this are in melee


def in_melee(fight: Fight, hero: int) -> list[Seat]:
    return [(each.foe, member) for each in fight.melees if each.hero == hero for member in each.members]


class Berserker(Hero, Rampager, tag="berserker"):
    weapons: tuple[Weapon, ...] = field(
        (Weapon("Axe", 0, "melee", "d8 slashing"),), "Weapons", longest=20, check=armed
    )

    title: ClassVar[str] = "Berserker"
    blurb: ClassVar[str] = "A hero who fights like a beast: power dealt among foes, and fiercer when wounded."
    card: ClassVar[str] = "berserker"
    usual_name: ClassVar[str] = "Berserker"

    @property
    def moves_per_turn(self) -> int:
        return 1

    def badges(self, fight: Fight) -> list[str]:
        return Body.badges(self, fight)  # a chip has no room for the power

    def timeless(self) -> Self:
        return self.but(held=None)

    def might(self, fight: Fight, weapon: Weapon) -> int:
        return self.power(fight) if weapon.reach == "melee" else 0

    def moves(self, fight: Fight, me: Fighter) -> list[Move]:
        """A melee attack becomes a rampage. With no one aimed at, it begins with a foe in melee."""
        aimed = next((group for group in fight.standing_groups if group.id == me.aim.target), None)
        near = [seat for seat in in_melee(fight, me.id) if not aimed or seat[0] == aimed.id]
        if near and not (aimed and me.aim.member in aimed.sheet.living()):
            me = me.but(aim=Aim(*near[0], me.aim.weapon))
        moves = super().moves(fight, me)
        return [self._in_melee(moves[0], Frenzy), *moves[1:]] if moves else []

    def called(self, fight: Fight, me: Fighter, attack: Move) -> Move:
        return self._in_melee(attack, CalledFrenzy)

    def _in_melee(self, move: Move, kind: type[Frenzy]) -> Move:
        if isinstance(move, Attack) and self.weapons[move.weapon].reach == "melee":
            return kind(move.actor, move.target, move.member, weapon=move.weapon)
        return move

    def approached(self, scene: Scene, me: Fighter, other: Fighter, member: int) -> Procedure[None]:
        weapon = self.for_melee(me)
        if weapon is not None and (points := (yield from self.spend_held(scene, me, other.called(member)))):
            swing = Swing(me.id, other.id, member, weapon=weapon, worth=self.worth(scene.fight, points))
            yield from swing.strike(scene, f"{me.name} on {other.called(member)}")


class Swing(Attack):
    """One foe's share of a rampage."""

    worth: int = 0

    def power(self, fight: Fight) -> int:
        return self.worth


class Frenzy(Dealing, Attack, tag="berserker.rampage"):
    whole_turn: ClassVar[bool] = True

    def label(self, fight: Fight) -> str:
        return f"{fight[self.actor].name}: rampage"

    def usual(self, fight: Fight) -> list[Seat]:
        """The foe aimed at, and those in melee."""
        aimed = self.target, first_target(fight[self.target], self.member)
        return list(dict.fromkeys([aimed, *in_melee(fight, self.actor)]))

    def seats(self, fight: Fight) -> list[Seat]:
        """Those, the first of each group within reach, and then the next in line."""
        weapon, usual = fight[self.actor].sheet_as(Berserker).weapon(self.weapon), self.usual(fight)
        groups = [each for each in fight.standing_groups if not each.sheet_as(D20Foe).out_of_reach(weapon)]
        lines = [[(group.id, member) for member in group.sheet.living()[:CIRCLE]] for group in groups]
        seats = dict.fromkeys(
            [*usual, *(line[0] for line in lines), *(seat for line in lines for seat in line)]
        )
        return sorted(list(seats)[: max(CIRCLE, len(usual) + len(groups))])

    def summary(self, fight: Fight) -> str:
        weapon = fight[self.actor].sheet_as(Berserker).weapon(self.weapon)
        return ", ".join([str(weapon), *self.once_words()]) + f": {self.dealt_words(fight)}"

    def begin(self, scene: Scene) -> Deal:
        """Hold back the points that are not dealt, and give those that are."""
        sheet = scene.active(self.actor).sheet_as(Berserker)
        scene.active(self.target)
        if sheet.weapon(self.weapon).reach != "melee":
            raise Refusal("A rampage needs a melee weapon.")
        scene.put(self.actor, sheet.but(held=self.kept(scene.fight)))
        return self.deal(scene.fight)

    def swing(self, fight: Fight, id: int, member: int | None, points: int) -> Swing:
        worth = fight[self.actor].sheet_as(Berserker).worth(fight, points)
        choices = self.by_hand, self.weapon, self.edge, self.bonus, self.extra
        return Swing(self.actor, id, member, *choices, worth)

    def run(self, scene: Scene) -> Procedure[None]:
        deal = self.begin(scene)
        me, fight = scene.fight[self.actor], scene.fight
        if not deal:
            tell(scene, me.id, "waits for whoever comes near")
        for (id, member), points in deal.items():
            foe = scene.fight[id]
            if foe.active and scene.fight[me.id].active:
                first = member if foe.sheet.still_living((member,)) else None  # a domino may have felled it
                swing = self.swing(fight, id, first, points)
                yield from swing.advance(scene, f"To hit {swing.at(scene.fight)}")
        scene.update(me.id, aim=Aim(self.target, self.member, self.weapon))


class CalledFrenzy(Frenzy, tag="berserker.called"):
    """On a snapshot. Several attacks are called out together, each with its target."""

    free: ClassVar[bool] = True

    def run(self, scene: Scene) -> Procedure[None]:
        from throng.rules.d20.call import called_hit  # only a snapshot needs it

        deal, calls = self.begin(scene), []
        fight, target = scene.fight, scene.fight[self.target]
        scene.update(self.actor, aim=Aim(self.target, self.member, self.weapon))
        for seat, points in deal.items():
            swing, name = self.swing(fight, *seat, points), seat_name(fight, seat)
            call = yield from called_hit(fight, swing, f"To hit {name}")
            call = call or CallOut(seat[0], fight[seat[0]].name, "Natural 1, misses")
            named = len(deal) > 1 or seat != self.usual(fight)[0]
            calls.append(call.but(words=f"{name}: {call.words}") if named else call)
        words = [call.words for call in calls]
        if kept := self.kept(fight):
            words.append(f"{counted(kept, 'point')} held back")
        pictured = calls[0] if len(calls) == 1 else CallOut(target.id, target.name)
        scene.tell(pictured.but(words=". ".join(words)))
