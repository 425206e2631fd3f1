"""What the table cares about in a move's outcome, read the same way for every kind."""

from throng.fight.turns import finish
from throng.records import Record
from throng.rules.model import Fight, Fighter
from throng.rules.scene import Command, Event, Scene

DOWN = "down"


class Mark(Record):
    """What one move did to one fighter."""

    id: int
    struck: bool = False
    lost: int = 0  # by all its members together, and not capped at what they had
    felled: int = 0
    words: tuple[str, ...] = ()  # what it has become


type Seen = tuple[Mark, ...]


def counts_heads(fighter: Fighter) -> bool:
    return fighter.sheet.unit == "standing"


def _lost(event: Event) -> int:
    if hasattr(event, "shares"):
        return sum(event.shares)
    if (dealt := getattr(event, "dealt", None)) is not None:
        return int(dealt)
    return event.lost or (getattr(event, "damage", 0) if event.pictured else 0)


def _words(before: Fight, after: Fight, was: Fighter, now: Fighter) -> tuple[str, ...]:
    words = []
    if now.conditions != was.conditions:
        words = [each.words(after) for each in now.conditions if each not in was.conditions] or [
            f"no longer {each.words(before)}"
            for each in was.conditions
            if each not in now.conditions and each.member is None
        ]
    if now.fled != was.fled:
        return ("fled",)
    if now.sheet.is_hero or counts_heads(now):
        return tuple(words) if now.sheet.standing else (DOWN if now.sheet.is_hero else "cleared",)
    state = now.sheet.glimpse(after).state
    return (*words, state) if state != was.sheet.glimpse(before).state else tuple(words)


def _tidied(fight: Fight) -> Fight:
    """Without the conditions that end as the move does, such as the grip of a beast that has fallen."""
    if not any([each.conditions for each in fight.fighters]):  # noqa: C419
        return fight
    scene = Scene(fight.but(turn=0))  # so that no turn passes
    finish(scene, Command())
    return scene.fight


def seen(before: Fight, scene: Scene) -> Seen:
    """A mark for each fighter that the move touched."""
    lost: dict[int, int] = {}
    for event in scene.events:
        if (amount := _lost(event)) or event.pictured:
            lost[event.about] = lost.get(event.about, 0) + amount
    marks, after = [], _tidied(scene.fight)
    for was, now in zip(before.fighters, after.fighters, strict=True):
        changed = now.sheet is not was.sheet or now.conditions is not was.conditions or now.fled != was.fled
        words = _words(before, after, was, now) if changed else ()
        if words or was.id in lost:
            felled = was.sheet.gauge(before)[0] - now.sheet.gauge(after)[0] if counts_heads(was) else 0
            marks.append(Mark(was.id, was.id in lost, lost.get(was.id, 0), felled, words))
    return tuple(marks)
