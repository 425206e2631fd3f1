"""The horde and the 5e swarm."""

import pytest

from tests.support.play import begin, play, random_play, seeded, table_of
from throng.fight.roster import Harm, Heal, Revise
from throng.records import Refusal
from throng.records.plain import from_json, to_json
from throng.rules.d20.attack import Attack
from throng.rules.d20.hero import Hero
from throng.rules.d20.quick import Area, QuickHit
from throng.rules.d20.sheet import Weapon
from throng.rules.foes.horde import Horde, HordeRulings, Onslaught, Swell, quick_hits
from throng.rules.foes.mob import Mob
from throng.rules.foes.single import Assail
from throng.rules.foes.swarm_5e import Swarm5e
from throng.rules.model import Fight

HERO = Hero(max_hp=200, hp=200, defence=12)
CLUB = (Weapon("Club", 0, "melee", "3"),)
RATS = Swarm5e(max_hp=24, hp=24)


def state(table):
    horde = table.fight.groups[0].sheet
    return horde.left, horde.tally


def test_damage_carries_over_and_the_line_explains_it():
    table = play(table_of(Zombies=Horde(count=10, tally=4)), QuickHit(target=1), (19,))
    assert state(table) == (8, 3)
    assert table.latest.say() == "19 damage: 2 fall, 8 left. The tally is 3 of 10."
    assert [event.secret for event in table.latest.events] == [False, True]


def test_an_area_kills_those_who_fail_and_tallies_those_who_save():
    table = play(table_of(Zombies=Horde(count=20, tally=1)), Area(target=1), (14,), (8,), (3,))
    assert state(table) == (20 - 5 - 2, 2)  # 1 + 3 × 7 on the tally


def test_resistance_comes_before_an_area_is_judged():
    horde = Horde(count=20, resistant=("fire",))
    assert state(play(table_of(Z=horde), Area(target=1), (14,), (0,), (4,), (0,))) == (18, 8)


def test_an_area_cannot_catch_more_than_stand():
    with pytest.raises(Refusal, match="from 0 to 5"):
        begin(table_of(Z=Horde(count=8, fallen=3)), Area(target=1), (14,), (6,))


def test_every_member_attacks_round_the_heroes():
    table = table_of(A=HERO, B=HERO, Z=Horde(count=9, fallen=2, attacks=2, weapons=CLUB))
    assert begin(table, Onslaught(3)).waiting[-1].request.count == 8
    table = play(table, Onslaught(3), (5,), (1,))
    assert [hero.sheet.hp for hero in table.fight.heroes] == [185, 197]
    assert table.latest.say().startswith("Z: 14 attacks, 6 hits.")


def test_a_thousand_attack_in_one_tap():
    table = table_of(A=HERO, Z=Horde(count=1000)).play(Onslaught(2), seeded(1))
    assert not table.waiting and table.fight.ending == "defeat"


@pytest.mark.parametrize(
    ("attacks", "edge", "hits"),
    [
        (20, "normal", 5),
        (1, "normal", 0),
        (2, "normal", 1),
        (10, "normal", 3),
        (5, "advantage", 3),
        (14, "disadvantage", 1),
        (25, "disadvantage", 3),
    ],
)
def test_the_quick_rule_rounds_to_the_nearest(attacks, edge, hits):
    assert quick_hits(attacks, edge) == hits


def test_the_quick_rule_rolls_no_d20_and_deals_the_hits_round():
    table = table_of(HordeRulings(quick=True), A=HERO, B=HERO, Z=Horde(count=10, weapons=CLUB))
    assert [hero.sheet.hp for hero in play(table, Onslaught(3)).fight.heroes] == [194, 197]
    aimed = play(table, Onslaught(3, aimed=(2,), edge="advantage"))
    assert [hero.sheet.hp for hero in aimed.fight.heroes] == [200, 185]


def test_with_no_heroes_the_quick_rule_still_counts_the_hits():
    table = play(table_of(HordeRulings(quick=True), Z=Horde(count=20)), Onslaught(1))
    assert table.latest.say() == "Z: 20 attacks, 5 hits."


def test_hand_edits():
    table = table_of(Z=Horde(count=10, fallen=2, tally=7))
    assert state(play(table, Heal(1), (50,))) == (8, 0)
    assert state(play(table, Swell(1), (5,))) == (13, 7)
    me = table.fight[1]
    assert state(play(table, Revise(me, me.but(sheet=me.sheet.but(hit_points="3"))))) == (6, 1)


def test_a_mob_runs_as_a_horde_with_the_average_of_its_dice():
    horde = Mob(count=20, hit_points="2d8+4", defence=13).recast(Horde)
    assert (horde.count, horde.each, horde.defence) == (20, 13, 13)


def test_a_swarm_resists_weapons_whatever_it_lists():
    table = table_of(A=Hero(), Rats=RATS.but(resistant=("cold",)))
    assert play(table, Attack(1, 2), 15, 6).fight[2].sheet.hp == 21  # 7 slashing
    assert table.fight[2].sheet.telling_types() == ["bludgeoning", "piercing", "slashing", "cold"]
    assert RATS.response("fire") == RATS.but(weak=("slashing",)).response("slashing") == "normal"


@pytest.mark.parametrize(("hp", "dice"), [(13, (6, 6)), (12, (6,))])
def test_a_swarm_weakens_at_half(hp, dice):
    table = begin(table_of(A=HERO, Rats=RATS.but(hp=hp)), Assail(2), 15)
    assert table.waiting[-1].request.dice == dice


@pytest.mark.parametrize(
    ("full", "given", "weaker"),
    [
        ("4d4+1 piercing, 3d6 poison", "", "2d4+1 piercing, d6 poison"),
        ("d8", "", "d4"),
        ("5", "", "2"),
        ("2d6 piercing", "1d4", "d4 piercing"),
    ],
)
def test_the_weaker_damage(full, given, weaker):
    assert Swarm5e(weapons=(Weapon(damage=full),), weaker_damage=given).weaker(0).damage == weaker


def test_a_swarm_says_when_it_weakens_and_never_heals():
    table = play(table_of(Rats=RATS), Harm(1), (12,))
    assert "weaker damage" in table.latest.say()
    table = play(table, Heal(1), (5,))
    assert table.fight[1].sheet.hp == 12 and "cannot heal" in table.latest.say()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (Horde(count=9, fallen=2), Horde(count=9, fallen=2, hit_points="31", tally=8, defence=19)),
        (RATS, Swarm5e(max_hp=90, hp=3, defence=19, weaker_damage="9d4", weak=("fire",))),
    ],
)
def test_a_veil_hides_the_figures_and_players_can_still_call_a_blow(one, other):
    assert one.veiled(Fight()) == other.veiled(Fight())
    table = table_of(A=Hero(), Foes=other.veiled(Fight()))
    call = table.fight[2].sheet.calls(table.fight, table.fight[2], table.fight[1])[0]
    assert play(table, call, 15, 6).latest.say() == "Call out: Hits Defence 18, damage 7 slashing."


@pytest.mark.parametrize("seed", range(6))
def test_random_fights_end_and_save(seed):
    start = table_of(HordeRulings(quick=seed % 2 == 0), A=Hero(), B=Hero(), Z=Horde(count=6), Rats=RATS)
    for table in random_play(start, seed):
        assert from_json(Fight, to_json(table.fight)) == table.fight
    assert table.fight.ending
