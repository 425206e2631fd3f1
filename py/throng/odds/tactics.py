"""What stands in for the table: which move is made, what is decided, and seeded dice."""

from collections.abc import Callable
from random import Random
from typing import Any

from throng.dice.decisions import Amount, Choice, Pick
from throng.dice.requests import Procedure, Request
from throng.fight.flow import Skip
from throng.fight.turns import finish, moves_of
from throng.odds.work import Work
from throng.records import Refusal
from throng.rules.model import Fight, Fighter
from throng.rules.scene import Move, Scene

CAUGHT = 3  # members in an area attack
DICE_A_PAUSE = 300

type Chance = Callable[[], float]


def seeded(seed: int) -> Chance:
    return Random(seed).random


def usual_move(fight: Fight, fighter: Fighter) -> Move:
    """What the tray offers first."""
    moves = moves_of(fight, fighter)
    return moves[0] if moves else Skip(fighter.id)


def decided(request: Request[Any]) -> Any:
    """The answer to a request that has no dice: an area catches a few, no one saves, defaults are taken."""
    if isinstance(request, Choice):
        return request.default or 0
    if isinstance(request, Pick):
        if request.exactly is not None:
            return request.among[: request.exactly]
        return () if request.key.startswith("saved") else request.among[:CAUGHT]
    if isinstance(request, Amount) and request.key.startswith(("caught", "saved")):
        return max(request.low, min(request.high, CAUGHT if request.key.startswith("caught") else 0))
    raise Refusal(f"Only the table can answer “{request.purpose}”, so this has no odds.")


def rolled[T](procedure: Procedure[T], chance: Chance) -> Work[T]:
    """Run a procedure once, on seeded dice."""
    value, thrown = None, 0
    while True:
        try:
            request = procedure.send(value)
        except StopIteration as end:
            result: T = end.value
            return result
        if dice := request.dice:
            value = request.from_faces(tuple([int(chance() * sides) + 1 for sides in dice]))
        else:
            value = decided(request)
        thrown += 15 + len(dice)  # asking costs as much as several dice
        if thrown > DICE_A_PAUSE:
            thrown = 0
            yield


def played(fight: Fight, move: Move, chance: Chance) -> Work[Fight]:
    """The fight after a move, with the turn passed on as at the table."""
    scene = Scene(fight)
    yield from rolled(move.run(scene), chance)
    finish(scene, move)
    yield
    return scene.fight
