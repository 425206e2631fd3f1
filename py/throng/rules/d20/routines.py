"""A turn of attacks with different weapons, written as in "Bite, 2 Claws; 2 Rock"."""

from functools import lru_cache

from throng.records import Refusal
from throng.rules.d20.sheet import Weapon

MOST_ATTACKS = 20


def weapon_key(name: str) -> str:
    """A routine may say "Claw" for "Claws (Bear Form Only)"."""
    return " ".join(name.partition("(")[0].casefold().split()).removesuffix("s")


def _attacks(step: str, weapons: tuple[Weapon, ...]) -> tuple[int, ...]:
    count, _, rest = step.partition(" ")
    readings = [(1, step), *([(int(count), rest.lstrip("×* "))] if count.isdecimal() else [])]
    for alike in (str.casefold, weapon_key):
        for times, name in readings:
            for place, weapon in enumerate(weapons):
                if alike(weapon.name) == alike(name):
                    if not 1 <= times <= MOST_ATTACKS:
                        raise Refusal(f"A weapon attacks 1 to {MOST_ATTACKS} times a turn.", "routines")
                    return (place,) * times
    raise Refusal(f"It has no weapon called “{readings[-1][1][:30]}”.", "routines")


@lru_cache(maxsize=64)
def read_routines(text: str, weapons: tuple[Weapon, ...]) -> tuple[tuple[int, ...], ...]:
    """Each attack's weapon, by its place. Commas part attacks, and semicolons part routines."""
    routines = (
        tuple(
            place for step in routine.split(",") if step.strip() for place in _attacks(step.strip(), weapons)
        )
        for routine in text.split(";")
    )
    if found := tuple(filter(None, routines)):
        return found
    raise Refusal("Name its weapons, as in Bite, 2 Claws.", "routines")
