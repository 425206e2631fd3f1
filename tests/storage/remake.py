"""Write the fixtures of today's format: `uv run python -m tests.storage.remake [--all]`.

By itself it only adds new records and fields to the schema. `--all` is for a format not yet released.
"""

import json
import pkgutil
import sys
from hashlib import sha256
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Literal, get_args, get_origin

import throng
from tests.support.fights import every_kind
from tests.support.play import random_play
from throng.fight.action import Entry
from throng.fight.table import Table
from throng.library import collection
from throng.library.creature import Creature, Creatures, fresh
from throng.library.parties import Party
from throng.live.messages import Invite
from throng.records import REQUIRED, Record
from throng.records.plain import dump, shape, to_json
from throng.records.record import Tagged, fields
from throng.storage.archive import write_archive
from throng.storage.links import _vocabulary, pack
from throng.storage.saves import FORMAT, Cover, Save, stamped, write_save
from throng.storage.shared import Shared, gm_link, player_link

FIXTURES = Path(__file__).parent.parent / "fixtures"
ROOTS = Cover, Save, Entry, Shared, collection.Collection, Creature, Creatures, Party, Invite


def _facts(spec):
    """Names of classes are left out, since they are not part of the format."""
    held, many, optional = shape(spec.type)
    kind = "record" if isinstance(held, type) and issubclass(held, Record) else held.__name__.lower()
    default = "required" if spec.default is REQUIRED else to_json(spec.default)
    yield f"{'list of ' * many}{kind}{' or null' * optional} = {default}"
    yield from (f"may be {json.dumps(each)}" for each in get_args(held) if get_origin(held) is Literal)


def schema():
    """A line for each tag, field, default and choice. A record with no tag is named by where it is held."""
    for module in pkgutil.walk_packages(throng.__path__, "throng."):
        if module.name.split(".")[1] in ("rules", "fight", "library"):
            import_module(module.name)
    lines, tagged = {f"vocabulary {sha256(_vocabulary()).hexdigest()}"}, set()

    def visit(name, cls):
        if issubclass(cls, Tagged):
            family = next(base for base in cls.__mro__ if "family" in vars(base))
            members = [each for each in family.family.values() if each.__module__.startswith("throng.")]
            for member in set(members) - tagged:
                tagged.add(member)
                describe(f"{family.__name__.lower()}[{member.tag}]", member)
        else:
            describe(name, cls)

    def describe(name, cls):
        lines.add(name)
        for field, spec in fields(cls).items():
            lines.update(f"{name}.{field}: {fact}" for fact in _facts(spec))
            if isinstance(held := shape(spec.type)[0], type) and issubclass(held, Record):
                known = held.__name__ in ("Fight", "Fighter")
                visit(held.__name__.lower() if known else f"{name}.{field}", held)

    for root in ROOTS:
        visit(root.__name__.lower(), root)
    return lines


def in_mid_roll(core):
    tables = islice(random_play(Table(every_kind(core)), 1), 400)
    return next(each for each in tables if each.done >= 6 and each.waiting and each.actions[-1].answers)


def remake(folder):
    tables = {core: in_mid_roll(core) for core in ("d20", "storyteller")}
    saves = [
        (to_json(Cover(id).showing(each.fight)), write_save(each), each.steps) for id, each in tables.items()
    ]
    creatures = tuple(
        Creature(name=each.name, sheet=fresh(each.sheet)) for each in tables["d20"].fight.groups
    )
    links = [f"#creatures={pack(Creatures(creatures))}"]
    for id, table in tables.items():
        links += [gm_link(id, table.fight), *(player_link(id, table.fight, exact=e) for e in (False, True))]
    (folder / "saves.json").write_text(json.dumps(saves, indent=1) + "\n", encoding="utf-8")
    (folder / "export.json").write_text(write_archive(saves, _collection(creatures)), encoding="utf-8")
    (folder / "links.txt").write_text("\n".join(links) + "\n")
    fights = {id: dump(table.fight) for id, table in tables.items()}
    (folder / "fights.json").write_text(json.dumps(fights) + "\n")


def _collection(creatures):
    return stamped(collection.Collection(tuple(map(collection.Entry.of, creatures))))


def pinned(folder):
    return set((folder / "schema.txt").read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    folder, anew = FIXTURES / f"format-{FORMAT}", "--all" in sys.argv
    folder.mkdir(parents=True, exist_ok=True)
    lines = schema() | (set() if anew else pinned(folder))
    (folder / "schema.txt").write_text("\n".join(sorted(lines)) + "\n", encoding="utf-8")
    if anew:
        remake(folder)
