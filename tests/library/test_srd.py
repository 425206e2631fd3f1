"""Made-up monsters, in the shapes that the 5e SRD API uses."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.cast import hero
from tests.support.play import play, table_of
from throng.fight.turns import moves_of
from throng.library.creature import LONGEST_NOTES
from throng.library.imports import Report, reader


def dealt(dice, type, **more):
    return {"damage_dice": dice, "damage_type": {"index": type, "name": type.title()}, **more}


def attack(name, hit, *damage, manner="Melee"):
    desc = f"{manner} Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: {hit}"
    return {"name": name, "desc": desc, "attack_bonus": 5, "damage": list(damage)}


def step(name, count):
    return {"option_type": "action", "action_name": name, "count": count}


BITE = attack(
    "Bite",
    "7 (1d8 + 3) piercing damage plus 3 (1d6) fire damage.",
    dealt("1d8+3", "piercing"),
    dealt("1d6", "fire"),
)
CLAWS = attack("Claws", "5 (2d4) slashing damage.", dealt("2d4", "slashing"))
SPIT = attack("Spit", "3 (1d6) acid damage.", dealt("1d6", "acid"), manner="Ranged")
ROAR = {"name": "Roar", "desc": "All flee.", "attack_bonus": 0, "usage": {"type": "per day", "times": 3}}
NEWT = {
    "name": "Great Newt",
    "type": "beast",
    "armor_class": [{"type": "natural", "value": 14}],
    "hit_points": 45,
    "dexterity": 7,
    "actions": [BITE, CLAWS, SPIT],
}


def read(data):
    return Report(reader(json.dumps(data)))


def newt(**changes):
    (creature,) = read(NEWT | changes).creatures
    return creature


def test_one_monster_with_nothing_left_over():
    creature = newt()
    sheet = creature.sheet
    assert (sheet.tag, sheet.defence, sheet.hp, sheet.attacks, sheet.initiative_bonus) == (
        "single",
        14,
        45,
        1,
        -2,
    )
    assert [(each.name, each.bonus, each.reach, each.damage) for each in sheet.weapons] == [
        ("Bite", 5, "melee", "1d8+3 piercing, 1d6 fire"),
        ("Claws", 5, "melee", "2d4 slashing"),
        ("Spit", 5, "ranged", "1d6 acid"),
    ]
    assert creature.notes == ""


@pytest.mark.parametrize(
    ("armour", "defence"),
    [
        (13, 13),
        ([{"type": "natural", "value": 13}, {"type": "armor", "value": 15}], 15),
        ([{"type": "dex", "value": 11}, {"type": "spell", "value": 16, "spell": {"name": "Bark"}}], 11),
    ],
)
def test_defence_counts_a_shield_and_no_spell(armour, defence):
    assert newt(armor_class=armour).defence == defence


CHOICE = [step("Spit", 2), {"option_type": "multiple", "items": [step("Bite", 1), step("Claws", 3)]}]


@pytest.mark.parametrize(
    ("multiattack", "attacks", "first"),
    [
        ({"actions": [step("Roar", 1), step("Bite", 1), step("Claw", 2)]}, 3, "Claws"),
        ({"action_options": {"choose": 1, "from": {"options": CHOICE}}}, 4, "Claws"),
        ({"actions": [step("Spit", "1d4")]}, 2, "Spit"),
        ({"actions": [step("Bite", "Number of Heads")]}, 1, "Bite"),
        ({"desc": "The newt makes three attacks."}, 3, "Bite"),
    ],
)
def test_attacks_a_turn(multiattack, attacks, first):
    sheet = newt(actions=[{"name": "Multiattack", **multiattack}, ROAR, *NEWT["actions"]]).sheet
    assert (sheet.attacks, sheet.weapons[0].name, len(sheet.weapons)) == (attacks, first, 3)


@pytest.mark.parametrize(
    ("hit", "damage"),
    [
        (" Later it takes 6 (1d12) acid damage an hour.", [dealt("1d6", "piercing"), dealt("1d12", "acid")]),
        (
            " On a failed save, 7 (2d6) poison damage.",
            [dealt("1d6", "piercing"), dealt("2d6", "poison", dc={})],
        ),
        (
            " More in two hands.",
            [{"from": {"options": [dealt("1d6", "piercing"), dealt("1d8", "piercing")]}}],
        ),
        (" It is grappled.", []),
    ],
)
def test_only_certain_damage_counts_and_the_rest_is_shown(hit, damage):
    creature = newt(actions=[attack("Sting", f"3 (1d6) piercing damage.{hit}", *damage)])
    assert creature.sheet.weapons[0].damage == "1d6 piercing" and hit in creature.notes


def test_weaknesses_and_resistances():
    creature = newt(
        damage_vulnerabilities=["cold", "piercing from blessed weapons"],
        damage_resistances=[
            "bludgeoning, piercing, and slashing from nonmagical weapons that aren't silvered"
        ],
        damage_immunities=["fire"],
    )
    types = ("cold", "piercing", "slashing", "magic slashing", "fire")
    assert list(map(creature.sheet.response, types)) == ["weak", "resistant", "resistant", "normal", "immune"]
    assert creature.notes == "Not modelled:\nConditional vulnerabilities: piercing from blessed weapons."


@pytest.mark.parametrize(
    ("unless", "through"),
    [
        ("", ["magic"]),
        (" that aren't silvered", ["magic", "silvered"]),
        (" that aren't adamantine", ["magic", "adamantine"]),
    ],
)
def test_which_weapons_get_through(unless, through):
    sheet = newt(damage_immunities=[f"piercing and slashing from nonmagical weapons{unless}"]).sheet
    qualities = ("", "magic", "silvered", "adamantine")
    assert [each for each in qualities if sheet.response(f"{each} slashing") != "immune"] == through


def test_an_exception_that_is_not_modelled_is_shown():
    creature = newt(damage_immunities=["slashing from nonmagical weapons while in darkness"])
    assert not creature.sheet.immune and "while in darkness" in creature.notes


@pytest.mark.parametrize(
    ("multiattack", "routines", "turn"),
    [
        (
            {"actions": [step("Roar", 1), step("Bite", 1), step("Claw", 2)]},
            "Bite, 2 Claws",
            "Bite Claws Claws",
        ),
        (
            {"action_options": {"from": {"options": [*CHOICE, step("Claws", 2)]}}},
            "Bite, 3 Claws; 2 Spit",
            "Bite Claws Claws Claws",
        ),
        ({"actions": [step("Tendril", 2), step("Bite", 1)]}, "2 Tendril, Bite", "Tendril Tendril Bite"),
        ({"desc": "The newt makes two attacks."}, "", "Bite Bite"),
    ],
)
def test_one_tap_makes_the_multiattack_as_written(multiattack, routines, turn):
    tendril = attack("Tendril", "The target is grappled.")
    sheet = newt(actions=[{"name": "Multiattack", **multiattack}, ROAR, tendril, *NEWT["actions"]]).sheet
    table = table_of(Alice=hero(), Newt=sheet)
    table = play(table, moves_of(table.fight, table.fight[2])[0], *[1] * sheet.attacks)
    assert sheet.routines == routines
    assert " ".join(roll.purpose.removesuffix(" on Alice") for roll in table.latest.rolls) == turn


@pytest.mark.parametrize(("more", "noted"), [("", False), (" It may then roar.", True)])
def test_a_multiattack_is_in_the_notes_only_if_it_says_more(more, noted):
    desc = f"The newt makes three attacks: one with its bite and two with its claws.{more}"
    multiattack = {"name": "Multiattack", "desc": desc, "actions": [step("Bite", 1), step("Claws", 2)]}
    assert (desc in newt(actions=[multiattack, BITE, CLAWS]).notes) == noted


def test_a_swarm_keeps_its_own_weaker_damage():
    hit = "10 (4d4) piercing damage, or 3 (1d6) piercing damage"
    hit += " if the swarm has half of its hit points or fewer."
    creature = newt(type="swarm of Tiny beasts", actions=[attack("Bites", hit, dealt("4d4", "piercing"))])
    assert creature.sheet.but(hp=22).weapon(0).damage == "d6 piercing" and creature.notes == ""


def test_what_is_not_modelled_is_named_however_long():
    powers = [{"name": name, "desc": "Words. " * 2000} for name in ("Spellcasting", "Slime")]
    report = read(NEWT | {"actions": [ROAR], "special_abilities": powers})
    (creature,) = report.creatures
    assert "Roar (3 per day): All flee." in creature.notes and "\nSlime: Words." in creature.notes
    assert len(creature.notes) <= LONGEST_NOTES and creature.sheet.weapons[0].damage == "0"
    assert str(report.remarks[0]).endswith("in its notes: Roar, Spellcasting and Slime.")


def test_each_one_left_out_is_listed_with_its_reason():
    index = {"index": "imp", "name": "Imp", "url": "/api/monsters/imp"}
    report = read([NEWT | {"hit_points": None}, 7, NEWT, index, NEWT | {"armor_class": 400}])
    assert len(report.creatures) == 1
    assert [(each.where, each.cause[:26]) for each in report.left_out] == [
        ("Monster 1 (Great Newt)", "It has no hit_points."),
        ("Monster 2", "It is not a monster."),
        ("Monster 4 (Imp)", "It is an entry of the API'"),
        ("Monster 5 (Great Newt)", "defence: Must be from 0 to"),
    ]


KEYS = st.sampled_from(
    [*NEWT, *BITE, *ROAR, "value", "from", "options", "action_options", "count", "damage_immunities"]
)
JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "spell", "Multiattack", "d"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(monster=st.dictionaries(KEYS, JUNK, max_size=2), action=st.dictionaries(KEYS, JUNK, max_size=3))
def test_any_shape_comes_in_or_is_listed(monster, action):
    report = read(NEWT | {"actions": [BITE | action, {"name": "Multiattack"} | action]} | monster)
    assert len(report.creatures) + len(report.left_out) == 1
