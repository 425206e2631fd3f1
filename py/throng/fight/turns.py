"""Rounds, turn order, and the tidying that follows every command."""

from collections.abc import Container, Sequence

from throng.rules.events import Lapsed
from throng.rules.model import Fight, Fighter, Melee
from throng.rules.scene import Command, Move, Scene


def moves_of(fight: Fight, fighter: Fighter) -> list[Move]:
    """What a fighter can do now, the usual thing first."""
    remedies = [move for condition in fighter.conditions for move in condition.moves(fight, fighter)]
    return [*fighter.sheet.moves(fight, fighter), *remedies] if fighter.active else []


def first_turn(fight: Fight) -> int:
    """With no heroes there is no turn order: the table keeps its own."""
    return next((fighter.id for fighter in fight.fighters if fighter.acts), 0) if fight.heroes else 0


def unbegun(fight: Fight) -> bool:
    return fight.round == 1 and not fight.spent and fight.turn == first_turn(fight)


def finish(scene: Scene, command: Command) -> None:
    """Spend a move made in turn, clear away what has ended, and move on if the turn is over."""
    if isinstance(command, Move) and not command.free and 0 != command.actor == scene.fight.turn:
        whole = scene.fight[command.actor].sheet.moves_per_turn
        scene.change(spent=whole if command.whole_turn else scene.fight.spent + 1)
    _tidy(scene)
    fight = scene.fight
    if not fight.turn or not fight.heroes:
        scene.change(turn=first_turn(fight), spent=0)
    elif not fight.ending:
        holder = fight[fight.turn]
        if not holder.active or fight.spent >= holder.sheet.moves_per_turn:
            pass_turn(scene)


def pass_turn(scene: Scene) -> None:
    """On to the next fighter who can act."""
    fighters = scene.fight.fighters
    ids = [fighter.id for fighter in fighters]
    at = ids.index(scene.fight.turn)
    for step in range(1, len(ids) + 1):
        leaving = scene.fight[scene.fight.turn]
        leaving.sheet.turn_ended(scene, leaving)
        if at + step == len(ids) and not end_round(scene):
            break
        if _begin_turn(scene, ids[(at + step) % len(ids)]):
            break
    if scene.fight.fighters is not fighters:
        _tidy(scene)


def _begin_turn(scene: Scene, id: int) -> bool:
    """Whether its fighter can use it."""
    scene.change(turn=id, spent=0)
    _count_down(scene, id)
    arriving = scene.fight[id]
    arriving.sheet.turn_began(scene, arriving)
    return scene.fight[id].acts


def let_by(scene: Scene, others: Sequence[Fighter]) -> None:
    """Whoever has the turn waits until after these others, so that none of them loses theirs."""
    waiting = scene.fight.turn
    if any(each.acts for each in others):
        heir = next(each.id for each in others if _begin_turn(scene, each.id))
        retime(scene, {waiting}, heir)


def retime(scene: Scene, turns: Container[int], heir: int) -> None:
    """Durations that run from these turns run from the heir's, so a new order costs them no round."""
    for fighter in scene.fight.fighters:
        conditions = tuple(
            each.but(since=heir) if each.rounds and each.since in turns else each
            for each in fighter.conditions
        )
        if conditions != fighter.conditions:
            scene.update(fighter.id, conditions=conditions)


def open_order(scene: Scene, before: Fight) -> None:
    """Give the turn to whoever is first in a new order."""
    scene.change(turn=first_turn(scene.fight), spent=0)
    if before.turn:
        ids = [fighter.id for fighter in before.fighters]
        retime(scene, ids[: ids.index(before.turn) + 1], scene.fight.turn)


def end_round(scene: Scene) -> bool:
    """Whether another round begins. None does if the end of this one settles the fight."""
    ending = scene.fight.ending
    for id in [fighter.id for fighter in scene.fight.fighters]:
        scene.fight[id].sheet.round_ended(scene, scene.fight[id])
    if scene.fight.ending != ending:
        return False
    scene.change(round=scene.fight.round + 1)
    _count_down(scene, None)
    return True


def _count_down(scene: Scene, turn: int | None) -> None:
    """A condition loses a round when play returns to the turn in which it began, or else as a round ends."""
    fight = scene.fight
    for fighter in fight.fighters:
        if not fighter.conditions:
            continue
        kept = []
        for condition in fighter.conditions:
            anchor = condition.since if fight.turn and fight.get(condition.since) else None
            if condition.rounds is None or anchor != turn:
                kept.append(condition)
            elif condition.rounds > 1:
                kept.append(condition.but(rounds=condition.rounds - 1))
            else:
                scene.tell(Lapsed(fighter.id, fighter.called(condition.member), condition.words(fight)))
        if tuple(kept) != fighter.conditions:
            scene.update(fighter.id, conditions=tuple(kept))


def _tidy(scene: Scene) -> None:
    """End the melees and conditions of whoever has fallen or left."""
    fight = scene.fight
    if fight.melees:
        active = {fighter.id: fighter for fighter in fight.fighters if fighter.active}
        melees = []
        for melee in fight.melees:
            if melee.hero in active and melee.foe in active:
                members = active[melee.foe].sheet.still_living(melee.members)
                if members:
                    melees.append(
                        melee if members == melee.members else Melee(melee.hero, melee.foe, members)
                    )
        if tuple(melees) != fight.melees:
            scene.change(melees=tuple(melees))
    for fighter in fight.fighters:
        if fighter.conditions:
            kept = tuple(
                each
                for each in fighter.conditions
                if (each.member is None or fighter.sheet.still_living((each.member,)))
                and not each.lapsed(scene.fight, fighter)
            )
            if kept != fighter.conditions:
                scene.update(fighter.id, conditions=kept)
