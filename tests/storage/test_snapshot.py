"""What a player link holds, and what a newer one does to a player's copy."""

import random
from contextlib import suppress
from itertools import islice

import pytest

from tests.support.fights import all_fights, payload_in
from tests.support.play import REAL, play, random_play, seeded
from throng.fight.action import Action
from throng.fight.roster import AddCondition, Harm, Remove
from throng.fight.table import Table
from throng.fight.update import Prefer, as_dealt, keeping_hero, links_taken
from throng.fight.view import snapshot
from throng.library.examples import example
from throng.records import Refusal
from throng.records.plain import dump, load
from throng.records.record import fields
from throng.rules.d20.sheet import Weapon
from throng.rules.events import CallOut, Missed
from throng.rules.foes.beast.kind import Beast, Floor
from throng.rules.foes.beast.power import BeastRulings
from throng.rules.model import Aim, Fighter, Noted, Sheet
from throng.rules.storyteller.hero import SetOverrun
from throng.storage.links import unpack
from throng.storage.shared import Shared, player_link

FIGHTS = all_fights()

# What a veiled foe keeps, beyond what its glimpse says: players need it to roll their own dice.
SEEN = {"count", "fallen", "spread", "harm", "large", "fast", "scattered"}


def moments(name, seed=0):
    tables = islice(random_play(Table(FIGHTS[name]), seed), 240)
    return [FIGHTS[name], *list(dict.fromkeys(table.fight for table in tables))[::4]]


def link(fight, exact):
    return player_link("abc", fight, exact=exact)


def other_value(value, chance):
    if type(value) is bool:
        return not value
    if type(value) is int or value is None:
        return (value or 0) + chance.choice((-1, 1, 2, 7))
    if type(value) is str:
        return chance.choice(("d12", "3", "huge", "unusual", "flees"))
    if type(value) is tuple and value and type(value[0]) is int:
        return tuple(each + 3 * (each > 0) for each in value)
    return chance.choice((("cold",), (Weapon("Secret", 9),), value))


def refigured(fight, foe, chance):
    """Any other figures that would look the same from across the table."""
    sheet = foe.sheet
    for name in sorted(fields(type(sheet)).keys() - SEEN):
        with suppress(Refusal):
            other = load(Sheet, dump(sheet.but(**{name: other_value(getattr(sheet, name), chance)})))
            if (other.glimpse(fight), other.standing) == (sheet.glimpse(fight), sheet.standing):
                sheet = other
    assert sheet != foe.sheet
    return foe.but(sheet=sheet, initiative=chance.randrange(20))


def with_secrets(fight, chance):
    """Notes on everyone, another turn order, and a group that is not yet revealed."""
    lurker = chance.choice(fight.groups).but(id=fight.last_id + 1, name="Lurker", hidden=True)
    fighters = [each.but(notes=f"secret {chance.random()}") for each in (*fight.fighters, lurker)]
    chance.shuffle(fighters)
    return fight.but(fighters=tuple(fighters), last_id=lurker.id, turn=fighters[0].id, spent=1)


@pytest.mark.parametrize("name", FIGHTS)
def test_fights_that_differ_only_in_hidden_values_give_the_same_link(name):
    chance = random.Random(name)
    for fight in moments(name):
        assert link(with_secrets(fight, chance), True) == link(fight, True)
        other = fight
        for foe in fight.groups:
            other = other.with_fighter(refigured(fight, foe, chance))
        assert link(with_secrets(other, chance), False) == link(fight, False)
        assert link(other, True) != link(fight, True)


@pytest.mark.parametrize("exact", [False, True])
def test_an_unrevealed_group_leaves_no_gap_in_the_ids_nor_its_rulings(exact):
    fight = example("skeleton-mob")
    later = (each.but(id=each.id + 1) for each in fight.fighters)
    lurker = Fighter(1, "Lurker", Beast(), hidden=True)
    other = fight.but(fighters=(lurker, *later), last_id=6, rulings=(BeastRulings(medium=2),))
    assert link(other, exact) == link(fight, exact)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("name", FIGHTS)
def test_every_hero_can_call_out_against_every_foe_and_changes_none(name, exact):
    called = 0
    for fight in moments(name)[:6]:
        view = unpack(Shared, payload_in(link(fight, exact))).fight
        assert not view.turn and view.round == fight.round
        for hero in view.heroes:
            for foe in view.standing_groups:
                for move in foe.sheet.calls(view, foe, hero):
                    try:
                        table = Table(view).advance(Action(move, dice="app"), seeded(called))
                    except Refusal:
                        assert not hero.active
                        continue
                    assert not table.waiting and isinstance(table.latest.events[-1], CallOut | Missed)
                    assert (table.fight.groups, table.fight.round) == (view.groups, view.round)
                    called += 1
    assert called


def test_a_swarm_remembers_no_hero_by_an_old_id():
    fight = next(each for each in moments("storyteller-rats") if each[4].sheet.prey)
    assert not snapshot(fight, exact=True)[4].sheet.prey


def test_a_call_on_a_group_that_has_fallen_is_refused():
    view = snapshot(example("skeleton-mob"), exact=True)
    with pytest.raises(Refusal, match="out of the fight"):
        play(play(Table(view), Harm(5), (8,)), view[5].sheet.calls(view, view[5], view[1])[0], 15, 7, 3)


def without_first_hero(fight):
    return play(Table(fight), Remove(1))


def test_a_pinned_hero_still_attacks_at_disadvantage():
    gm = play(without_first_hero(example("rampage")), Floor(4, 3)).fight
    table = Table(snapshot(gm, exact=False))
    _, cy, tiger = table.fight.fighters
    assert (cy.name, cy.conditions[0].beast) == ("Cy", tiger.id)
    table = play(table, tiger.sheet.calls(table.fight, tiger, cy)[0], 18, 6, 4)
    assert table.latest.say() == "Call out: Hits Defence 11, damage 6 piercing."
    assert table.fight[cy.id].conditions == cy.conditions


def test_an_overrun_hero_can_roll_to_get_up():
    view = snapshot(
        play(without_first_hero(example("storyteller-rats")), SetOverrun(2, 5)).fight, exact=False
    )
    ben, _, rats, large_rats = view.fighters
    assert ben.conditions[0].swarm == large_rats.id
    assert rats.sheet.calls(view, rats, ben)[-1].tag == "storyteller.called-get-up"


def cy_at_play():
    table = Table(snapshot(example("skeleton-mob"), exact=False))
    table = play(play(table, Harm(3), (5,)), Prefer(3, real=True))
    table = play(table, AddCondition(3, condition=Noted(name="blessed")))
    return table.but(fight=table.fight.with_fighter(table.fight[3].but(aim=Aim(5, 2, 1))))


def newer(**cy):
    """Alice and Bob have left, so Cy's old id is now the skeletons'."""
    fight = play(without_first_hero(example("skeleton-mob")), Remove(2)).fight
    return snapshot(
        fight.with_fighter(fight[3].but(sheet=fight[3].sheet.but(**cy))).but(round=4), exact=False
    )


def update(table, fight, link="1"):
    return table.play(keeping_hero(table, fight, 3).but(link=link), REAL)


def test_a_newer_link_keeps_the_players_own_changes_and_brings_the_gms():
    fight = update(cy_at_play(), newer(defence=19, hp=2)).fight
    cy = fight[3]
    assert (fight.round, cy.name, cy.sheet.defence, cy.sheet.hp, cy.real_dice) == (4, "Cy", 19, 15, True)
    assert (fight[cy.aim.target].name, cy.aim.weapon) == ("Skeletons", 1)
    assert [each.name for each in cy.conditions] == ["blessed"]


def test_an_undone_update_is_forgotten():
    table = update(cy_at_play(), newer(defence=19))
    assert (links_taken(table), as_dealt(table, 3).sheet.defence) == (["1"], 19)
    table = table.undo(REAL)
    assert (table.fight, links_taken(table)) == (cy_at_play().fight, [])
    assert update(table, newer(defence=19)).fight[3].sheet.defence == 19


def test_a_hero_who_is_not_in_the_newer_link_stays():
    fight = update(cy_at_play(), snapshot(example("swarm-x"), exact=False)).fight
    assert [(hero.name, hero.sheet.hp) for hero in fight.heroes] == [("Cy", 15), ("Wren", 46)]
