"""What any format has written must still be read, and mean the same."""

import json

import pytest

from tests.storage.remake import FIXTURES, pinned, schema
from tests.support.play import REAL, seeded
from throng.fight.update import as_begun
from throng.library.collection import Collection, creature_of
from throng.library.creature import Creatures
from throng.records.plain import dump, from_json, to_json
from throng.storage.archive import holds, read_archive, read_entry, write_archive
from throng.storage.links import fragment_of, unpack
from throng.storage.saves import FORMAT, Cover, read_save, unstamped
from throng.storage.shared import Shared

each_format = pytest.mark.parametrize(
    "folder", [FIXTURES / f"format-{number}" for number in range(1, FORMAT + 1)], ids=lambda path: path.name
)


def read(folder, name):
    return json.loads((folder / name).read_bytes())


@each_format
def test_no_tag_field_default_or_vocabulary_has_changed(folder):
    assert not sorted(pinned(folder) - schema()), "Old saves and links would be misread: see docs/formats.md"


def test_whatever_is_new_is_pinned():
    assert not sorted(schema() - pinned(FIXTURES / f"format-{FORMAT}")), "Run: python -m tests.storage.remake"


@each_format
def test_a_save_opens_in_mid_roll_with_its_history(folder):
    for cover, save, steps in read(folder, "saves.json"):
        table = read_save(save, tuple(steps), REAL)
        assert dump(table.fight) == read(folder, "fights.json")[from_json(Cover, cover).id]
        assert not table.notice and table.waiting[-1].request and table.actions[-1].answers
        assert len([entry.say() for entry in table.log()]) == len(steps)
        assert all(each.sheet == each.sheet.rested(table.fight) for each in as_begun(table).fighters)


@each_format
def test_an_export_imports(folder):
    found = read_archive((folder / "export.json").read_bytes())
    entries = [read_entry(entry, REAL) for entry in found.fights]
    assert {cover.id: dump(table.fight) for cover, table in entries} == read(folder, "fights.json")
    assert all(table.waiting and table.done for _, table in entries)
    creatures = unstamped(Collection, json.loads(found.collection)).creatures
    assert creatures and all(creature_of(each.text).name == each.name for each in creatures)


@each_format
def test_links_open(folder):
    creatures, *links = (fragment_of(line)[1] for line in (folder / "links.txt").read_text().split())
    assert unpack(Creatures, creatures).creatures
    for shared in (unpack(Shared, link) for link in links):
        fight = read(folder, "fights.json")[shared.id]
        assert {each.name for each in shared.fight.fighters} == {each["name"] for each in fight["fighters"]}
        assert shared.player or dump(shared.fight) == fight


def test_a_backup_from_earlier_in_a_fight_is_already_here_but_a_later_one_is_not():
    _, save, steps = read(FIXTURES / "format-1", "saves.json")[0]
    now = read_save(save, tuple(steps), REAL)
    begun = now.but(fight=as_begun(now), steps=(), done=0)
    earlier = now.undo(seeded(0)).but(steps=now.steps[:-1])
    assert holds(now, now) and holds(now, earlier) and holds(now, begun)
    assert not holds(earlier, now) and not holds(now, begun.but(fight=begun.fight.but(name="Another")))


def test_a_live_tables_keys_are_never_exported_even_from_a_damaged_cover():
    cover = to_json(Cover("abc", live='{"key":"secret"}'))
    assert "secret" not in write_archive([(cover, "{}", ()), (cover[:-4], "{", ())])
