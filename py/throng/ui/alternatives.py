"""The other ways in which whoever is acting could use this action."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from throng.fight.turns import moves_of
from throng.odds.work import Work
from throng.rules.model import Aim, Fight, Fighter
from throng.rules.scene import Move
from throng.ui.offer import offer
from throng.ui.place import Hand

MOST, MOST_FIRSTS, FRONT = 12, 3, 5


def _firsts(group: Fighter) -> list[int | None]:
    """The first in line, and the weakest few places that differ from it."""
    living, hp = group.sheet.living(), getattr(group.sheet, "hp", ())
    if not group.sheet.numbered:
        return [None]
    line = [hp[member] for member in living]
    line += line[: min(FRONT, len(line)) - 1]
    fronts: dict[tuple[int, ...], int] = {}
    for at, member in enumerate(living):
        fronts.setdefault(tuple(line[at : at + min(FRONT, len(living))]), member)
    most = max(line)
    return [None, *[fronts[front] for front in sorted(list(fronts)[1:]) if front[0] < most][:MOST_FIRSTS]]


def _hands(fight: Fight, hand: Hand, me: Fighter, main: Move) -> Iterator[Hand]:
    aim = Aim(
        getattr(main, "target", 0), getattr(main, "member", None), getattr(main, "weapon", me.aim.weapon) or 0
    )
    dealing: Any = main
    if hasattr(main, "all_on_one") and fight.standing_heroes:
        yield hand.but(draft=dealing.all_on_one(fight))
        yield hand.but(draft=dealing.evenly(fight))
        yield hand.but(draft=dealing.but(dealt_by_hand=False).evenly(fight).evenly(fight))
    for place in range(len(getattr(me.sheet, "weapons", ()))):
        yield hand.but(aim=aim.but(weapon=place))
    for move in moves_of(fight, me) if hand.seat.role == "gm" else offer(fight, hand).moves:
        if not hasattr(move, "target"):  # those that have one are aimed below
            yield hand.but(draft=move)
    for group in fight.standing_groups if aim.target else ():
        for member in () if group.glimpse else _firsts(group):
            yield hand.but(aim=aim.but(target=group.id, member=member))


def worded(fight: Fight, move: Move) -> str:
    summary, button = move.summary(fight), move.button(fight)
    return summary if summary and button == "Attack" else f"{button}: {summary}" if summary else button


def alternatives(fight: Fight, hand: Hand) -> Work[list[tuple[Hand, Move]]]:
    """Each with the hand that puts it on offer. The move on offer now comes first."""
    offered = offer(fight, hand)
    if not (offered.actor and offered.moves):
        return []
    found: dict[str, tuple[Hand, Move]] = {}
    for each in chain([hand], _hands(fight, hand, offered.actor, offered.moves[0])):
        for move in offer(fight, each).moves[:1]:
            if each is hand or not move.real_dice:
                found.setdefault(worded(fight, move), (each, move))
        if len(found) == MOST:
            break
        yield
    return list(found.values())
