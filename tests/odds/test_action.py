"""One move's exact odds, against every face of every die."""

from collections import Counter

import pytest

from tests.odds.fights import ALICE, BOB, FOES, small
from tests.support.brute import scenes
from tests.support.play import play, table_of
from throng.fight.table import Table
from throng.fight.turns import moves_of
from throng.library.examples import example, examples
from throng.odds import action
from throng.odds.action import odds_of
from throng.odds.forecast import share
from throng.odds.seen import DOWN, seen
from throng.odds.totals import average
from throng.odds.work import done
from throng.records import Refusal
from throng.rules.d20.attack import Attack
from throng.rules.d20.crowd import CrowdRulings
from throng.rules.d20.damage import D20Rulings
from throng.rules.d20.quick import Area
from throng.rules.d20.sheet import Weapon
from throng.rules.foes.beast.kind import Floor
from throng.rules.foes.berserker import Berserker
from throng.rules.foes.horde import HordeRulings
from throng.rules.foes.mob import Mob
from throng.rules.foes.swarm_x import SwarmXRulings
from throng.rules.model import Sheet
from throng.rules.storyteller.core import StorytellerRulings


def usual(fight, id):
    return moves_of(fight, fight[id])[0]


def near(chances):
    return pytest.approx({value: chance for value, chance in chances.items() if chance > 1e-13}, abs=1e-12)


def assert_agrees(fight, move):
    fight = fight.but(turn=0)  # so that the replay does not go on into the next turn
    odds, side = done(odds_of(fight, move)), fight[move.actor].sheet.is_hero
    damage, felled, becomes, struck, overall = Counter(), Counter(), Counter(), Counter(), Counter()
    for scene, chance in scenes(fight, move):
        marks = seen(fight, scene)
        theirs = [mark for mark in marks if fight[mark.id].sheet.is_hero != side]
        damage[sum(mark.lost for mark in theirs)] += chance
        felled[sum(mark.felled for mark in marks)] += chance
        overall["hit"] += chance * any(mark.struck for mark in theirs)
        overall["down"] += chance * any(not scene.fight[h.id].sheet.standing for h in fight.standing_heroes)
        for mark in marks:
            struck[mark.id] += chance * mark.struck
            becomes.update({(mark.id, word): chance for word in mark.words})
    assert not odds.tries
    assert near(odds.damage) == near(damage).expected
    assert near(odds.felled) == near(felled).expected
    assert (odds.hit, odds.downs) == pytest.approx((overall["hit"], overall["down"]), abs=1e-12)
    assert near({id: fate.struck for id, fate in odds.fates.items()}) == near(struck).expected
    ours = {(id, word): chance for id, fate in odds.fates.items() for word, chance in fate.becomes.items()}
    assert near(ours) == near(becomes).expected


def test_every_kind_of_foe_has_a_small_fight():
    assert {kind.tag for kind in Sheet.kinds() if not kind.is_hero} == set(FOES)


@pytest.mark.parametrize("actor", [1, 2, 3])
@pytest.mark.parametrize("kind", FOES)
def test_the_usual_move_agrees_with_brute_force(kind, actor):
    fight = small(kind)
    assert_agrees(fight, usual(fight, actor))


@pytest.mark.parametrize("specials", [("pounce", "charge", "attach"), ("dive-bomb",)])
def test_a_beasts_special_attacks_agree_with_brute_force(specials):
    fight = small("beast", specials=specials, max_hp=3, hp=3)
    moves = moves_of(fight, fight[3])
    assert len(moves) > len(specials)
    for move in moves:
        assert_agrees(fight, move)


@pytest.mark.parametrize(
    ("kind", "actor", "ruling"),
    [
        *[("mob", 1, D20Rulings(rule)) for rule in ("maximum", "dice twice", "off")],
        ("pack", 3, D20Rulings("dice twice")),
        ("mob", 3, CrowdRulings(per_hero=True)),
        ("horde", 3, HordeRulings(quick=True)),
        ("swarm-x", 3, SwarmXRulings(modifier_to="swarm")),
        ("storyteller-swarm", 3, StorytellerRulings(defence="either", ones="ignored")),
    ],
)
def test_a_ruling_changes_the_odds(kind, actor, ruling):
    changes = {"count": 3, "strikers": "d2"} if actor == 3 and kind == "mob" else {}
    plain, ruled = small(kind, **changes), small(kind, ruling, **changes)
    assert_agrees(ruled, usual(ruled, actor))
    before, after = (average(done(odds_of(each, usual(each, actor))).damage) for each in (plain, ruled))
    assert abs(before - after) > 1e-3


@pytest.mark.parametrize("kind", ["mob", "horde", "swarm-x"])
def test_options_and_areas_agree_with_brute_force(kind):
    fight = table_of(
        Alice=ALICE.but(weapons=(*ALICE.weapons, Weapon("Bomb", 0, "area", "d4 blast"))), Foes=FOES[kind]
    ).fight
    assert_agrees(fight, Attack(1, 2, edge="advantage", bonus=-2, extra="d2 fire"))
    assert_agrees(fight, Attack(1, 2, edge="disadvantage", by_hand=True))
    assert_agrees(fight, Area(1, 2, 1))


@pytest.mark.parametrize(("response", "each"), [("weak", 8), ("resistant", 2), ("immune", 0)])
@pytest.mark.parametrize("kind", ["mob", "horde"])
def test_an_areas_damage_is_what_all_those_caught_take(kind, response, each):
    bomber = ALICE.but(weapons=(Weapon("Bomb", 0, "area", "4 fire"),))
    fight = table_of(Alice=bomber, Foes=FOES[kind].but(weak=()).but(**{response: ("fire",)})).fight
    assert done(odds_of(fight, usual(fight, 1))).damage == {3 * each: 1.0}


def test_a_berserker_agrees_with_brute_force_on_either_turn():
    berserker = Berserker(max_hp=5, hp=4, size="big", weapons=(Weapon("Axe", damage="d2"),))
    fight = table_of(Ulf=berserker, Bob=BOB, Wolves=FOES["pack"].but(count=2)).fight
    assert_agrees(fight, usual(fight, 1).evenly(fight))
    assert_agrees(fight, usual(fight, 3))


def test_attacks_that_turn_to_the_next_hero_stay_exact():
    fight = small("single", attacks=5, weapons=(Weapon(damage="2"),))
    assert_agrees(fight, usual(fight, 3))
    ogre = FOES["single"].but(weapons=(Weapon(damage="2d8+4"),))
    fight = table_of(Alice=ALICE.but(max_hp=40, hp=40), Bob=BOB, Ogre=ogre).fight
    odds = done(odds_of(fight, usual(fight, 3)))
    assert not odds.tries
    assert 0 < odds.fates[2].struck < odds.fates[1].becomes[DOWN]


def test_those_whom_a_berserker_cuts_down_on_their_own_turn_count_as_felled():
    """Her axe fells the lone wolf whenever it hits: with +1 against 10, on a 9."""
    berserker = Berserker(size="big", weapons=(Weapon("Axe", damage="d2+2"),))
    fight = table_of(Ulla=berserker, Wolves=FOES["pack"].but(count=1)).fight
    assert done(odds_of(fight, usual(fight, 2))).felled == pytest.approx({0: 0.4, 1: 0.6})


def test_a_blow_that_depends_on_the_wound_before_it_agrees_with_brute_force():
    berserker = Berserker(max_hp=9, hp=9, weapons=(Weapon("Axe", damage="d2"),))
    assert_agrees(table_of(Ulla=berserker, Bear=FOES["beast"]).fight, Attack(1, 2))


@pytest.mark.parametrize("aimed", [(), (1, 2)])
def test_attacks_that_branch_on_a_fall_agree_with_brute_force(aimed):
    fight = small("single", weapons=(Weapon(bonus=3, damage="d3 piercing"),))
    assert_agrees(fight, usual(fight, 3).but(aimed=aimed))


def test_an_ogre_with_many_attacks_is_exact():
    heroes = {name: ALICE.but(max_hp=40, hp=40) for name in "ABCD"}
    fight = table_of(**heroes, Ogre=FOES["single"].but(attacks=5, weapons=(Weapon(damage="2d8+4"),))).fight
    odds = done(odds_of(fight, usual(fight, 5)))
    assert not odds.tries
    assert average(odds.damage) == pytest.approx(5 * (0.4 * 13 + 0.05 * 26))


def test_a_hold_ends_as_often_as_its_holder_is_beaten():
    fight = play(Table(small("beast", hp=2, held=0)), Floor(3, 2, "pinned")).fight
    fates = done(odds_of(fight, usual(fight, 1))).fates
    assert fates[2].becomes == {"no longer pinned": pytest.approx(fates[3].becomes["beaten"])}


def test_the_rules_example_worked_by_hand():
    """+2 against 11 hits on 9. Only an 8, or a doubled 4 or more, fells a skeleton of 8 HP."""
    fight = example("skeleton-mob")
    odds = done(odds_of(fight, usual(fight, 1)))
    assert odds.hit == pytest.approx(0.6)
    assert 1 - odds.felled[0] == pytest.approx(0.55 / 8 + 0.05 * 5 / 8)
    assert odds.damage[7 + 6 + 5 + 4] == pytest.approx(0.55 / 8 / 4)


@pytest.mark.parametrize(
    ("kind", "word", "chance"),
    [
        ("swarm-x", "Swarm 2", 0.75),
        ("swarm-5e", "badly wounded", 0.65 + 0.05 * 2 / 3),
        ("horde", "cleared", 0.05 / 3),
    ],
)
def test_what_a_foe_becomes(kind, word, chance):
    fight = small(kind)
    assert done(odds_of(fight, usual(fight, 1))).fates[3].becomes[word] == pytest.approx(chance)


def test_a_storyteller_swarm_is_dispersed_and_overruns():
    fight = small("storyteller-swarm", health=1)
    assert done(odds_of(fight, usual(fight, 2))).fates[3].becomes == pytest.approx({"dispersed": 0.58})
    fates = done(odds_of(fight, usual(fight, 3))).fates
    assert fates[2].becomes["overrun"] == pytest.approx(0.1)  # his one dodge die shows a 1
    assert fates[1].becomes[DOWN] > 0


@pytest.mark.parametrize("name", examples())
def test_every_usual_move_of_an_example_is_exact(name):
    fight = example(name)
    for fighter in fight.fighters:
        odds = done(odds_of(fight, usual(fight, fighter.id)))
        assert not odds.tries
        assert sum(odds.damage.values()) == pytest.approx(1) == sum(odds.felled.values())


@pytest.mark.parametrize("actor", [1, 3])
@pytest.mark.parametrize("kind", FOES)
def test_simulation_agrees_within_its_margin(kind, actor):
    fight = small(kind)
    exact, tries = done(odds_of(fight, usual(fight, actor))), 600
    guess = done(action.simulated(fight, usual(fight, actor), tries))
    for ours, true in ((guess.hit, exact.hit), (guess.downs, exact.downs)):
        assert abs(ours - true) <= 1.5 * share(round(ours * tries), tries).margin  # three deviations


def test_past_the_limit_it_is_simulated_and_says_so():
    fight = table_of(Alice=ALICE.but(weapons=(Weapon(damage="90d1000"),)), Foes=Mob()).fight
    odds = done(odds_of(fight, usual(fight, 1)))
    assert odds.tries == action.TRIES
    assert odds.hit == pytest.approx(0.55, abs=0.03)


@pytest.mark.parametrize("kind", FOES)
def test_a_call_has_the_odds_of_the_real_attack_unless_the_foe_is_veiled(kind):
    fight = small(kind)
    foe = fight[3]
    call = foe.sheet.calls(fight, foe, fight[1])[0]
    assert done(odds_of(fight, call)).damage == done(odds_of(fight, usual(fight, 1))).damage
    view = fight.with_fighter(foe.but(glimpse=foe.sheet.glimpse(fight), sheet=foe.sheet.veiled(fight)))
    for move in (call, usual(view, 1), usual(view, 3)):
        with pytest.raises(Refusal, match="hidden"):
            done(odds_of(view, move))
