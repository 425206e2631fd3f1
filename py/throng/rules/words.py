"""Small helpers for wording events."""

from collections.abc import Iterable

MOST_LISTED = 12


def listed(items: Iterable[object]) -> str:
    """1, 2 and 3."""
    words = [str(item) for item in items]
    if len(words) > MOST_LISTED:
        words[MOST_LISTED - 2 :] = [f"{len(words) - MOST_LISTED + 2} more"]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def singular(name: str) -> str:
    """A guess at one member's name from the group's; the GM can type another."""
    lower = name.lower()
    for ending, one in (("lves", "lf"), ("rves", "rf"), ("thieves", "thief"), ("mice", "mouse")):
        if lower.endswith(ending):
            return name[: 1 - len(ending)] + one[1:]
    if lower.endswith("ies") and not lower.endswith(("zombies", "pixies", "magpies", "nixies")):
        return name[:-3] + "y"
    if lower.endswith(("ches", "shes", "xes", "sses")):
        return name[:-2]
    return name[:-1] if lower.endswith("s") and not lower.endswith(("ss", "us")) and name[:-1] else name
