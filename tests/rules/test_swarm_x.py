"""Swarm X, rule by rule. The hero is fighter 1 and the swarm is the last."""

import pytest

from tests.support.cast import asked, hero, hp
from tests.support.play import REAL, begin, play, seeded, table_of
from throng.fight.flow import Restart, SetNeeds, SetRulings
from throng.fight.roster import Harm, Heal, Revise
from throng.fight.table import Table
from throng.records import Refusal
from throng.records.plain import dump, load
from throng.rules.d20.attack import Attack
from throng.rules.d20.quick import Area, QuickHit
from throng.rules.d20.sheet import Weapon
from throng.rules.foes.swarm_x import LADDER, Engulf, SwarmX, SwarmXRulings
from throng.rules.model import Rulings


def duel(*rulings, damage="d8", defence=10, **figures):
    return table_of(*rulings, Alice=hero(damage=damage, defence=defence), Rats=SwarmX(**figures))


def state(table):
    """Its Vigour and level."""
    swarm = table.fight.groups[0].sheet
    return swarm.gauge(table.fight)[0], swarm.level_now(table.fight)


@pytest.mark.parametrize(
    ("level", "vigour", "defence", "attack"),
    [
        (1, 10, "", ""),
        (2, 25, "", ""),
        (3, 50, "−1 Swarm 3", "+1 Swarm 3"),
        (4, 80, "−2 Swarm 4", "+2 Swarm 4"),
    ]
    + [
        (level, vigour, f"Swarm {level} disadvantage", f"Swarm {level} advantage")
        for level, vigour in zip(range(5, 11), (120, 170, 230, 300, 380, 470), strict=True)
    ],
)
def test_each_level_sets_vigour_attacks_and_the_working_of_both_rolls(level, vigour, defence, attack):
    table = duel(level=level)
    assert state(table) == (vigour, level)
    assert asked(begin(table, Attack(1, 2))).test.working() == attack
    request = asked(begin(table, Engulf(2)))
    assert (getattr(request, "count", 1), request.test.working(), request.who) == (level, defence, 1)


@pytest.mark.parametrize(
    ("damage", "after", "told"),
    [
        (29, (51, 4), ""),
        (30, (50, 3), " Swarm 4 falls to Swarm 3."),
        (70, (10, 1), " Swarm 4 falls to Swarm 1."),
        (99, (0, 0), " The swarm is gone."),
    ],
)
def test_the_level_follows_vigour(damage, after, told):
    table = play(duel(level=4), Harm(2), (damage,))
    assert (state(table), table.latest.say()) == (after, f"{damage} damage to Rats.{told}")
    assert table.fight.ending == ("victory" if damage == 99 else None)


def test_healing_raises_it_up_to_where_it_began():
    table = play(duel(level=4, vigour=20), Heal(2), (500,))
    assert (state(table), table.latest.say()) == ((80, 4), "Rats: 60 healed. Swarm 2 rises to Swarm 4.")
    assert state(play(duel(max_vigour=60, vigour=20), Heal(2), (500,))) == (60, 4)


def test_temporary_vigour_goes_first_and_a_restart_restores_it():
    table = play(duel(temp_hp=4), Harm(2), (10,))
    assert state(table) == (44, 3)
    assert state(play(table, Restart())) == (50, 3)


@pytest.mark.parametrize(
    ("type", "figures", "lost"),
    [
        ("blast", {}, 14),
        ("Blast", {"resistant": ("blast",)}, 14),
        ("blast", {"immune": ("blast",)}, 14),
        ("blast", {"weak": ("blast",)}, 14),
        ("fire", {"weak": ("fire",)}, 14),
        ("fire", {"resistant": ("fire",)}, 3),
        ("fire", {}, 7),
    ],
)
def test_blast_is_always_doubled_and_other_types_are_as_listed(type, figures, lost):
    assert state(play(duel(damage=f"d8 {type}", **figures), Attack(1, 2), 15, 7))[0] == 50 - lost


def test_the_attack_modifier_helps_the_hero():
    assert state(play(duel(level=4), Attack(1, 2), 8, 5))[0] == 75
    assert state(play(duel(level=4), Attack(1, 2), 7))[0] == 80


def test_a_defence_roll_below_the_threat_takes_the_damage():
    table = begin(duel(defence=16), Engulf(2))
    assert asked(table).test.needed == 7  # 7 + 6 − 1 = 12
    assert hp(play(duel(defence=16), Engulf(2), 12, 7, 6, 3), 1) == 47


def test_a_natural_20_defends_and_a_natural_1_fails_with_no_critical():
    assert hp(play(duel(level=1, threat=99), Engulf(2), 20), 1) == 50
    assert hp(play(duel(level=1, defence=60), Engulf(2), 1, 3), 1) == 47


def test_attacks_go_round_the_standing_heroes_unless_aimed():
    table = table_of(Alice=hero(), Bob=hero(0), Cy=hero(), Rats=SwarmX())
    assert Engulf(4).victims(table.fight) == {1: 2, 3: 1}
    assert Engulf(4).victims(table.fight.but(round=2)) == {3: 2, 1: 1}
    table = play(table, Engulf(4, aimed=(3,)), (0,), (9,))
    assert (hp(table, 1), hp(table, 3), table.fight.engaged(3, 4)) == (50, 41, (0,))


def test_a_setting_has_the_swarm_roll_with_the_modifier():
    table = duel(SwarmXRulings(modifier_to="swarm"), level=4, weapons=(Weapon(bonus=1, damage="2"),))
    assert asked(begin(table, Attack(1, 2))).test.bonus == 0
    request = asked(begin(table, Engulf(2)))
    assert (request.who, request.test.needed) == (0, 7)
    assert hp(play(table, Engulf(2), 7, 6, 20, 2), 1) == 44


def test_what_helps_the_swarm_hinders_the_defence():
    test = asked(begin(duel(level=1), Engulf(2, edge="advantage", bonus=2))).test
    assert (test.edge, test.needed) == ("disadvantage", 14)


def test_a_needed_roll_keeps_its_chance_and_the_level_modifier():
    assert asked(begin(play(duel(), SetNeeds(2, 1, 16)), Engulf(2))).test.needed == 7  # 1 to 5 fail, and −1


def test_the_ladder_and_the_defence_base_can_be_edited():
    ladder = (*LADDER[:2], LADDER[2].but(vigour=70, attacks=9, defence=-4), *LADDER[3:])
    table = play(duel(), SetRulings(SwarmXRulings(defence_base=8, ladder=ladder)))
    request = asked(begin(table, Engulf(2)))
    assert (state(table), request.count, request.test.bonus) == ((70, 3), 9, -2)
    assert table.fight[2].sheet.stages(table.fight) == [(0, 10), (10, 25), (25, 70)]
    assert state(table.undo(REAL)) == (50, 3)


@pytest.mark.parametrize(
    ("ladder", "cause"),
    [(LADDER[:9], "needs 10 levels"), ((LADDER[1], *LADDER[1:]), "Level 2 needs more Vigour than level 1")],
)
def test_a_broken_ladder_is_refused(ladder, cause):
    with pytest.raises(Refusal, match=cause):
        load(Rulings, dump(SwarmXRulings(ladder=ladder)))


def test_more_than_full_vigour_is_refused():
    table = duel()
    with pytest.raises(Refusal, match="more than the full 50 Vigour"):
        play(table, Revise(table.fight[2], table.fight[2].but(sheet=SwarmX(vigour=51))))


def test_quick_entry_and_area_attacks_ask_about_blast():
    assert state(play(duel(), QuickHit(1, 2), (6,), (0,)))[0] == 38
    assert state(play(duel(), Area(1, 2), (7,), (0,), (1,)))[0] == 44  # halved by the save, then doubled


def test_its_turn_is_one_tap_with_or_without_heroes():
    assert duel(level=10).play(Engulf(2), seeded(1)).latest.say().startswith("Rats: 10 attacks, ")
    assert play(table_of(Rats=SwarmX()), Engulf(1)).latest.say() == "Rats: 3 attacks."


def test_a_player_sees_only_the_level_and_calls_out_attack_and_defence():
    fight = duel(defence=14, level=6, vigour=61, threat=17, weak=("fire",)).fight
    swarm = fight[2].sheet
    assert (swarm.glimpse(fight).state, swarm.veiled(fight)) == ("Swarm 4", SwarmX(level=4))
    fight = fight.with_fighter(fight[2].but(sheet=swarm.veiled(fight)))
    attack, defence = fight[2].sheet.calls(fight, fight[2], fight[1])
    assert play(Table(fight), attack, 9, 5).latest.say() == "Call out: Hits Defence 11, damage 5."
    table = play(Table(fight), defence, 9)
    assert (table.latest.say(), table.fight) == ("Call out: Defends against Threat 11.", fight)
    assert "fails" in play(Table(fight), defence, 1).latest.say()
    fight = fight.but(rulings=(SwarmXRulings(modifier_to="swarm"),))
    assert fight[2].sheet.calls(fight, fight[2], fight[1]) == [attack]
