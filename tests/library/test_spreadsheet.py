"""Spreadsheets as people really save them, and the export."""

import csv
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from throng.host.cli import main
from throng.library import cells
from throng.library.collection import creature_of
from throng.library.creature import Creature, foe_kinds, fresh
from throng.library.imports import Report, csv_files, decoded, reader
from throng.library.spreadsheet import write_csv
from throng.library.stock import stock_creatures
from throng.records import Refusal
from throng.rules.d20.sheet import Weapon
from throng.rules.foes.mob import Mob
from throng.rules.foes.single import Single

CLEAN = """Name,Kind,Count,HP,Defence,Attack,Damage,Spread,Weak,Notes
Würger,mob,12,13,11,2,1d6+1 slashing,d4,fire,"Slow, and it’s loud"
Marsh gnat,swarm,40,1,12,-1,1,d6,,
Dire stoat,pack,5,9,13,4,2d4,,,Hunts à deux
"""


def read(source):
    return Report(reader(decoded(source) if isinstance(source, bytes) else source))


def resaved(change=lambda rows: rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(change(list(csv.reader(io.StringIO(CLEAN)))))
    return out.getvalue()


def test_a_clean_sheet():
    report = read(CLEAN)
    weapon = Weapon("Weapon", 2, "melee", "1d6+1 slashing")
    mob = Mob(count=12, hit_points="13", defence=11, weapons=(weapon,), spread="d4", weak=("fire",))
    assert report.creatures[0] == Creature("Würger", mob, notes="Slow, and it’s loud")
    assert [each.sheet.tag for each in report.creatures] == ["mob", "swarm", "pack"]
    assert not report.left_out and not report.remarks


SAME = {
    "semicolons": resaved(delimiter=";"),
    "pasted cells": resaved(delimiter="\t"),
    "all quoted": resaved(quoting=csv.QUOTE_ALL),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a separator line": "sep=;\n" + resaved(delimiter=";"),
    "a title": "Monsters, by name; session 3\n\n,,,\n" + CLEAN,
    "empty rows": CLEAN.replace("\nMarsh", "\n\n,,,,\n  \nMarsh") + ",,,\n",
    "an empty first column": resaved(lambda rows: [["", *row] for row in rows]),
    "columns reversed": resaved(lambda rows: [row[::-1] for row in rows]),
    "a repeated header": CLEAN.replace("Dire", CLEAN.splitlines()[0] + "\nDire"),
    "padding": resaved(lambda rows: [[f" {cell}\xa0" for cell in row] for row in rows]),
    "capitals": CLEAN.replace("Name,Kind", "NAME,kind").replace("mob", "MOB").replace("1d6+1 s", "1D6 + 1 S"),
    "other headings": CLEAN.replace(
        "Name,Kind,Count,HP,Defence", "Monster,Type,Qty,Hit Points (avg),Armor Class"
    ),
    "a stat block's cells": CLEAN.replace(
        "13,11,2,1d6+1 slashing", "13 (2d8+4),11 (hide),+2,4 (1d6 + 1) slashing damage"
    ),
    "formatted numbers": CLEAN.replace("40,1,12,-1", '4.0E+01,1.0,"12,00",−1'),
    "dashes for nothing": CLEAN.replace("2d4,,,", "2d4,—,n/a,"),
    "wide letters": CLEAN.replace("mob,12", "ｍｏｂ,１２"),
    "a Markdown table": resaved(
        lambda rows: [["", *r, ""] for r in (rows[0], ["---"] * 10, *rows[1:])], delimiter="|"
    ),
    **{name: CLEAN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
}


@pytest.mark.parametrize("form", SAME)
def test_it_gives_the_same_as_a_clean_one(form):
    report = read(SAME[form])
    assert report.creatures == read(CLEAN).creatures
    assert not report.left_out and not report.remarks


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("💀", "utf-8"), ("Leë Bâfâ", "utf-8"), ("Скелет из склепа", "cp1251"), ("骸骨の戦士", "cp932")],
)
def test_names_keep_their_letters(name, encoding):
    text = f"Name,HP,AC,Notes\n{name},8,11,Rattles in the dark\nWolf,9,12,Hunts at dusk\n"
    assert read(text.encode(encoding)).creatures[0].name == name


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Imp,mob,3,lots,11", "Row 3 (Imp) was left out: HP: At “lots”"),
        ("Imp,mob,3,,11", "HP: It is needed"),
        ("Imp,single,1,0,11", "HP: Must be from 1"),
        ("Imp,mob,1001,3,11", "Count: Must be from 1 to 1,000"),
        ("Imp,mob,3,3,11.5", "Defence: “11.5” is not a whole number"),
        ("Imp,single,1,1.200,11", "could be thousands or a decimal"),
        ("Imp,gang,3,3,11", "Kind: “gang” is not a kind"),
        ("Imp,hero,1,3,11", "Kind: “hero” is not a kind"),
        ("Imp,mob,3,3,11,high", "Attack: “high” is not a number"),
        ("Imp,mob,3,3,11,1,2d", "Damage: At the end"),
        ("Imp,swarm,3,3,11,1,d6,0", "Spread: This must always come to 1"),
        (",mob,3,3,11", "Row 3 was left out: Name: A name is needed"),
        ("Imp,mob,3,3,11,1,d6,d4,,Small, quick", "more cells than the header"),
        ('Imp,mob,3,3,11,1,d6,d4,,"Small', "quotation mark is opened"),
        ("Total,,57,23,36", "row of totals"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_come_in(row, cause):
    report = read(CLEAN.replace("Marsh", f"{row}\nMarsh"))
    assert report.creatures == read(CLEAN).creatures
    assert len(report.left_out) == 1 and cause in str(report.left_out[0])


def test_what_is_assumed_or_not_understood_is_said():
    report = read("Name,Type,HP,Number,CR,Spread\nOgre,giant,59,1,2,d4\nRat,beast,2d4,9,0,\n")
    assert [(each.sheet.tag, each.hp) for each in report.creatures] == [("single", 59), ("mob", "2d4")]
    assert report.creatures[0].notes == "Type: giant\nCR: 2\nSpread: d4"
    said = "\n".join(map(str, report.remarks))
    assert "“Type”, “CR”" in said and "Row 2 (Ogre), Row 3 (Rat): No Defence is given, so it is 10" in said


def test_pasted_cells_may_hold_quotation_marks_and_line_breaks():
    report = read('Name\tHP\tAttack\tNotes\n"Big" Bob\t9\tAxe +4\t\nImp\t3\t1\t"One\ntwo"\n')
    assert [(each.name, each.notes) for each in report.creatures] == [('"Big" Bob', ""), ("Imp", "One\ntwo")]
    assert report.creatures[0].sheet.weapons[0] == Weapon("Axe", 4)


def workbook():
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "")
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (workbook, "paste them, or save it as CSV"),
        (lambda: b"", "empty"),
        (lambda: b"Name,HP\n", "no creatures"),
        (lambda: b"Ogre,59,11\n", "No header"),
        (lambda: b"Name,AC\nOgre,11\n", "no column for HP"),
        (lambda: b'[{"name": "Ogre",', "not valid JSON"),
        (lambda: b"x" * 5_000_001, "over 5 MB"),
        (lambda: b"Name,HP\nRat,1" + b"\n" * 250_001, "more than 250,000 lines"),
        (lambda: b"Name,HP\n" + b"Rat,1\n" * 5001, "more than 5,000 creatures"),
        (lambda: json.dumps([{}] * 5001).encode(), "more than 5,000 creatures"),
    ],
)
def test_a_whole_file_is_refused_before_any_creature_is_read(make, cause):
    with pytest.raises(Refusal, match=cause):
        reader(decoded(make()))


def test_every_stock_creature_reads_back_the_same_as_every_kind():
    stock = [creature_of(entry.text) for entry in stock_creatures()]
    recast = [each.run_as(kind) for each in stock for kind in foe_kinds() if kind.core == each.sheet.core]
    creatures = [each.but(sheet=fresh(each.sheet)) for each in recast]
    report = read(write_csv(creatures).encode())
    assert report.creatures == creatures and not report.left_out and not report.remarks


AWKWARD = st.text("=+-@'\";,\t\n aé1＝", max_size=12).map(str.strip)


@given(name=AWKWARD.map(lambda text: " ".join(text.split())).filter(bool), notes=AWKWARD)
def test_no_cell_can_run_as_a_formula_and_all_read_back(name, notes):
    weapon = Weapon("=1+1", -2, "ranged", "-1+d6")
    creature = Creature(name, Single(weapons=(weapon,), weak=("@fire",)), notes=notes)
    text = write_csv([creature])
    assert read(text).creatures == [creature]
    for separator in ",;\t":
        for row in csv.reader(io.StringIO(text), delimiter=separator):
            assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in row)


@given(st.text("=-'\"; \ta"))
def test_the_guard_comes_off_exactly(text):
    assert cells.unguarded(cells.guarded(text)) == text


def test_an_export_past_the_limits_is_split():
    creatures = [Creature(f"Imp {number}", Single(), notes="n" * 9000) for number in range(600)]
    files = csv_files(creatures)
    assert len(files) == 2 and [each for text in files for each in read(text).creatures] == creatures


@given(
    st.lists(st.text('015d+-.,;"\t\n()[{e ', max_size=8) | st.sampled_from(["beast", "swarm x"]), max_size=14)
)
def test_any_row_comes_in_or_is_named(row):
    header = "Name,Kind,HP,Count,AC,Attack,Damage,Spread,Reach,Level,Others,Size,Lair,Damage 2\n"
    report = read(f"{header}Imp,{','.join(row)}\n")
    assert report.creatures or report.left_out


def test_the_command_prints_creatures_and_problems_apart(tmp_path, capfd):
    (file := tmp_path / "foes.csv").write_bytes((CLEAN + "Imp,mob,3,lots\n").encode("cp1252"))
    assert main(["bestiary", str(file)]) == 0
    out, problems = capfd.readouterr()
    listed = [(each["name"], each["defence"], each["hp"]) for each in json.loads(out)]
    assert listed == [("Würger", 11, 13), ("Marsh gnat", 12, 1), ("Dire stoat", 13, 9)]
    assert problems.startswith("Row 5 (Imp) was left out: HP")
    assert main(["bestiary", str(tmp_path / "missing.csv")]) == 1
    assert "cannot be read" in capfd.readouterr().err


def test_a_stat_blocks_resistances_and_a_routine_come_in_and_read_back():
    sheet = "Name,HP,Attacks,Weapon,Weapon 2,Routines,Resistances\n"
    sheet += (
        'Wight,45,3,Touch,Sword,"Touch, 2 Sword","cold, piercing, and slashing from nonmagical attacks; acid"'
    )
    (wight,) = Report(reader(sheet)).creatures
    assert wight.sheet.resistant == ("cold", "nonmagical piercing", "nonmagical slashing", "acid")
    assert wight.sheet.read_routines() == ((0, 1, 1),)
    assert list(Report(reader(write_csv([wight]))).creatures) == [wight]
