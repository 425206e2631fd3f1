"""Commands that steer the fight as a whole."""

from typing import ClassVar

from throng.dice.decisions import Amount
from throng.dice.parse import parse
from throng.dice.requests import GM, Id, Procedure, ask
from throng.dice.roll import roll
from throng.fight.roster import OnFighter, by_initiative, reorder
from throng.fight.turns import end_round, let_by, open_order, pass_turn, unbegun
from throng.records import REQUIRED, Refusal, field
from throng.rules.model import Aim, Fight, Needs, Rulings, named
from throng.rules.scene import Command, Event, Move, Scene


class Skip(Move, tag="skip"):
    verb: ClassVar[str] = "Skip"
    by_player: ClassVar[bool] = True

    def label(self, fight: Fight) -> str:
        return f"{fight[self.actor].name}: end turn"

    def apply(self, scene: Scene) -> None:
        if scene.fight.turn != self.actor:
            raise Refusal(f"It is not the turn of {scene.fight[self.actor].name}.")


class NextRound(Command, tag="round"):
    verb: ClassVar[str] = "Next round"

    def apply(self, scene: Scene) -> None:
        before = scene.fight.round, scene.fight.ending
        if not scene.fight.turn:
            end_round(scene)
        while (scene.fight.round, scene.fight.ending) == before:
            pass_turn(scene)


class GiveTurn(OnFighter, tag="turn"):
    verb: ClassVar[str] = "Give the turn"

    def apply(self, scene: Scene) -> None:
        scene.change(turn=scene.active(self.id).id, spent=0)


class Shift(OnFighter, tag="shift"):
    by: int = 1

    verb: ClassVar[str] = "Move in the order"

    def apply(self, scene: Scene) -> None:
        fight, fighters = scene.fight, list(scene.fight.fighters)
        at = fighters.index(fight[self.id])
        fighters.insert(max(0, at + self.by), fighters.pop(at))
        reorder(scene, tuple(fighters))
        if fight.turn == self.id and self.by > 0 and not (fight.spent or fight.ending or unbegun(fight)):
            let_by(scene, fight.fighters[at + 1 : at + 1 + self.by])


class Initiative(Command, tag="initiative"):
    typed: bool = False

    verb: ClassVar[str] = "Initiative"

    def run(self, scene: Scene) -> Procedure[None]:
        for me in scene.fight.fighters:
            amount = Amount(f"initiative @{me.id}", f"{me.name}: initiative", GM, 0, 999)
            typed = self.typed and me.sheet.fixed_initiative is None
            scene.update(me.id, initiative=(yield from ask(amount) if typed else me.sheet.initiative(me)))
        before = scene.fight
        scene.change(fighters=by_initiative(before.fighters))
        open_order(scene, before)


class SetEnded(Command, tag="ended"):
    ended: bool = True

    verb: ClassVar[str] = "End the fight"

    def label(self, fight: Fight) -> str:
        return self.verb if self.ended else "Resume the fight"

    def apply(self, scene: Scene) -> None:
        scene.change(ended=self.ended)


class Restart(Command, tag="restart"):
    verb: ClassVar[str] = "Restart the fight"

    def apply(self, scene: Scene) -> None:
        fight = scene.fight
        fighters = (
            f.but(sheet=f.sheet.rested(fight), fled=False, conditions=(), aim=Aim()) for f in fight.fighters
        )
        scene.change(fighters=tuple(fighters), round=1, turn=0, spent=0, ended=False, melees=())


class Rename(Command, tag="rename"):
    name: str = field("", "Name", longest=60, check=named)

    verb: ClassVar[str] = "Rename the fight"

    def apply(self, scene: Scene) -> None:
        scene.change(name=self.name)


class SetRulings(Command, tag="rulings"):
    rulings: Rulings = field(REQUIRED, "Rulings")

    verb: ClassVar[str] = "House rulings"

    def label(self, fight: Fight) -> str:
        return f"House rulings: {self.rulings.title.lower()}"

    def about(self, fight: Fight) -> str:
        return "These are house rulings, not the source's rules. They are saved with this fight."

    def apply(self, scene: Scene) -> None:
        others = (each for each in scene.fight.rulings if type(each) is not type(self.rulings))
        scene.change(rulings=(*others, self.rulings))


def _fighters(fight: Fight) -> list[tuple[int, str]]:
    return [(fighter.id, fighter.name) for fighter in fight.fighters]


class SetNeeds(Command, tag="needs"):
    attacker: Id = field(0, "Attacker", choices=_fighters)
    target: Id = field(0, "Target", choices=_fighters)
    number: int | None = field(
        None, "Needs", low=-20, high=60, hint="Replaces bonus and Defence. Empty it to go back to them."
    )

    verb: ClassVar[str] = "Roll needed"

    def label(self, fight: Fight) -> str:
        return f"{self.verb}: {fight[self.attacker].name} on {fight[self.target].name}"

    def apply(self, scene: Scene) -> None:
        if scene.fight[self.attacker].sheet.is_hero == scene.fight[self.target].sheet.is_hero:
            raise Refusal("The target must be on the other side.", "target")
        needs = [
            each for each in scene.fight.needs if (each.attacker, each.target) != (self.attacker, self.target)
        ]
        if self.number is not None:
            needs.append(Needs(self.attacker, self.target, self.number))
        scene.change(needs=tuple(needs))


class Rolled(Event, tag="rolled"):
    total: str = ""  # text, since a free roll has no upper limit

    def say(self) -> str:
        return f"{self.name}: {self.total}."


class FreeRoll(Command, tag="roll"):
    dice: str = field("d20", "Dice", longest=200, check=parse, hint="As in 2d6+3, 4d6kh3 or d%")

    verb: ClassVar[str] = "Roll"

    def label(self, fight: Fight) -> str:
        return f"Roll {self.dice}"

    def run(self, scene: Scene) -> Procedure[None]:
        notation = parse(self.dice)
        total = yield from roll("free", "Total", GM, notation)
        scene.tell(Rolled(name=f"{notation} {notation.label}".strip(), total=f"{total:,}".replace("-", "−")))
