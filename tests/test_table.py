"""The one door: undo and redo, unfinished actions, and the limits."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.cast import asked, hero, hp, mob, pack, single
from tests.support.play import REAL, answer_at_random, begin, play, seeded, table_of
from throng.fight import flow, roster
from throng.fight.action import Action
from throng.fight.table import Dice, Table
from throng.fight.turns import moves_of
from throng.library.examples import example
from throng.records import Refusal
from throng.records.plain import dump, load
from throng.rules.d20 import line_edits
from throng.rules.d20.attack import Attack
from throng.rules.d20.crowd import CrowdRulings, Surround
from throng.rules.d20.damage import D20Rulings
from throng.rules.d20.quick import Area
from throng.rules.foes.mob import Mob
from throng.rules.foes.pack import Hunt, PackRulings
from throng.rules.model import Fighter, Noted
from throng.rules.scene import Command
from throng.storage.saves import read_save, write_save

ATTACK = Attack(1, 2)


def reloaded(table, dice=REAL):
    return read_save(write_save(table), table.steps, dice)


def any_command(fight, source):
    """A move or a hand edit, which may well be refused."""
    sheet = source.choice([hero(), single(attacks=2), pack(9, 9), Mob(count=3, hit_points="d8")])
    add = roster.Add(Fighter(name="Newcomer", sheet=sheet, initiative=source.choice([None, 10])))
    if not fight.fighters:
        return add
    me, other, number = source.choice(fight.fighters), source.choice(fight.fighters), source.randint(1, 9)
    member = source.choice([None, *me.sheet.living()]) if me.sheet.numbered else None
    on_one = [roster.Harm, roster.Heal, roster.Flee, roster.Enter, roster.PartMelee, roster.Remove]
    commands = [
        add,
        *(kind(me.id, member) for kind in (*on_one, roster.EndCondition, flow.GiveTurn)),
        roster.AddCondition(me.id, member, Noted(name="Webbed", rounds=source.choice([None, 1, 2]))),
        roster.Revise(me, me.but(name=f"Renamed {number}", sheet=me.sheet.but(defence=number))),
        flow.Shift(me.id, by=source.choice([-1, 1])),
        flow.Skip(fight.turn or me.id),
        flow.NextRound(),
        flow.Initiative(typed=number > 5),
        flow.SetEnded(number > 7),
        flow.Restart(),
        flow.Rename(f"Fight {number}"),
        flow.SetRulings(source.choice([D20Rulings("off"), CrowdRulings(True), PackRulings(flank=number)])),
        flow.SetNeeds(me.id, other.id, source.choice([None, number])),
        flow.FreeRoll("4d6kh3"),
        *me.sheet.edits(fight, me, member),
    ]
    if me.sheet.numbered:
        commands.append(line_edits.Recast(me.id, source.choice(["mob", "swarm", "pack"])))
    return source.choice(commands + moves_of(fight, me) * 3)


def wander(seed, steps):
    """A table after so many random commands, the fight after each, and the commands' tags."""
    source, dice = random.Random(seed), seeded(seed)
    table = Table(example(source.choice(["skeleton-mob", "wasp-swarm", "wolf-pack"])))
    fights, tags = [table.fight], set()
    while table.done < steps:
        command = load(Command, dump(any_command(table.fight, source)))
        try:
            moved = table.advance(Action(command, dice=source.choice(["real", "app"])), dice)
            while moved.waiting:
                moved = answer_at_random(moved, source, dice)
        except Refusal:
            continue
        table = moved
        fights.append(table.fight)
        tags.add(command.tag)
    return table, fights, tags


def assert_travels(table, fights):
    table = reloaded(table)
    assert table.fight == fights[-1]
    assert all(entry.label and entry.say() for entry in table.log())
    for fight in reversed(fights[:-1]):
        table = table.undo(REAL)
        assert table.fight == fight
    with pytest.raises(Refusal, match="nothing to undo"):
        table.undo(REAL)
    table = reloaded(table)
    for fight in fights[1:]:
        table = table.redo(REAL)
        assert table.fight == fight
    with pytest.raises(Refusal, match="nothing to redo"):
        table.redo(REAL)


def test_every_command_undoes_and_redoes_1000_deep():
    table, fights, tags = wander(0, 1000)
    modules = (flow.__name__, roster.__name__, line_edits.__name__)
    assert tags >= {tag for tag, kind in Command.family.items() if kind.__module__ in modules}
    assert_travels(table, fights)


@settings(max_examples=settings().max_examples // 5)
@given(st.integers())
def test_any_history_undoes_and_redoes(seed):
    table, fights, _ = wander(seed, 60)
    assert_travels(table, fights)
    for fight in fights:
        assert fight.ending or not fight.turn or fight[fight.turn].active


def crypt():
    return table_of(Alice=hero(), Bones=mob(8, 8, 8, 8), Bob=hero())


def test_a_new_step_drops_what_could_be_redone():
    table = play(play(crypt(), ATTACK, 15, 7, 3).undo(REAL), flow.Rename("Tomb"))
    assert [entry.label for entry in table.log()] == ["Rename the fight"]
    assert len(table.steps) == 1


def test_an_unfinished_action_changes_nothing():
    table = begin(crypt(), ATTACK, 15, 7)
    assert (table.fight, table.steps) == (crypt().fight, ())


def test_a_reload_returns_to_the_same_die():
    table = reloaded(begin(table_of(Alice=hero(damage="3d6"), Bones=mob(20, 20)), ATTACK, 15, 6, 5))
    assert table.waiting[0].begun.faces == (6, 5)
    assert hp(table.enter(1, REAL, (4,)).enter(1, REAL, (1,)), 2) == (5, 6)


def test_a_reload_never_rerolls():
    table = table_of(Di=hero(damage="d100"), Bones=mob(8)).play(Area(1, 2, 0), seeded(1))
    assert reloaded(table, Dice(REAL.die)).waiting[0].rolls() == table.waiting[0].rolls() != ()


def test_back_takes_one_face_at_a_time_then_gives_the_action_up():
    table, wanted = begin(table_of(Alice=hero(damage="2d6"), Bones=mob(8)), ATTACK, 15, 6, 5), []
    while (table := table.back(1, REAL)).waiting:
        wanted.append((asked(table).purpose, table.waiting[0].begun.faces))
    assert wanted == [("Damage", (6,)), ("Damage", ()), ("To hit", ())]


def test_the_face_that_finished_an_action_can_be_taken_back():
    table = play(crypt(), ATTACK, 15, 7, 1).reopen(REAL)
    assert (table.fight, asked(table).purpose) == (crypt().fight, "DOM")
    table = table.enter(1, REAL, (3,))
    assert (hp(table, 2), len(table.steps)) == ((1, 2, 3, 4), 1)


def test_any_single_roll_can_go_to_the_app():
    table = begin(crypt(), ATTACK, 15).roll(1, Dice(lambda sides: 6)).enter(1, REAL, (1,))
    assert [roll.by_app for roll in table.latest.rolls] == [False, True, False]
    assert hp(table, 2) == (2, 3, 8, 8)


def test_each_roller_has_their_own_preference():
    table, dice = crypt(), seeded(0)
    table = play(table, roster.Revise(table.fight[1], table.fight[1].but(real_dice=True)))
    assert table.play(ATTACK, dice).waiting
    assert not table.play(Attack(3, 2), dice).waiting
    assert not table.play(Surround(2), dice).waiting
    assert table.play(Surround(2), dice.but(gm_real=True)).waiting


@pytest.mark.parametrize(
    ("command", "entries", "message"),
    [
        (ATTACK, [21], "A d20 cannot show 21"),
        (ATTACK, [0], "A d20 cannot show 0"),
        (ATTACK, [15, 9], "A d8 cannot show 9"),
        (flow.FreeRoll("3d6+5"), [(19,)], "from 3 to 18, so it cannot be 19"),
        (flow.FreeRoll("3d6+5"), [(2,)], "from 3 to 18"),
        (Surround(2, aimed=(1,)), [3, (4,)], "from 0 to 3"),
        (Surround(2, aimed=(1,)), [3, (1, 2)], "A natural 20 always hits"),
    ],
)
def test_an_impossible_value_is_refused(command, entries, message):
    with pytest.raises(Refusal, match=message):
        begin(crypt(), command, *entries)


def test_each_actor_has_one_unfinished_action():
    table = begin(begin(begin(crypt(), ATTACK, 15), Attack(3, 2), 12), ATTACK.but(member=2))
    assert [(each.command.owner, len(each.answers)) for each in table.actions] == [(3, 1), (1, 0)]


def while_rolling(command, *entries):
    """Alice has rolled 15 and 7 when this happens."""
    return begin(begin(crypt(), ATTACK, 15, 7), command, *entries)


def test_an_unfinished_action_lands_on_the_changed_fight():
    table = while_rolling(roster.Harm(2, 0), (8,))
    assert table.notice == ""
    assert hp(table.enter(1, REAL, (1,)), 2) == (0, 1, 2, 8)


def test_answers_that_no_longer_fit_are_dropped_and_said_to_be():
    alice = crypt().fight[1]
    table = while_rolling(roster.Revise(alice, alice.but(sheet=hero(damage="d10"), real_dice=True)))
    assert asked(table).dice == (10,)
    assert "1 of its rolls no longer fit" in table.notice


def test_a_hit_that_a_change_makes_a_miss_is_finished_as_one():
    table = while_rolling(flow.SetNeeds(1, 2, 18))
    assert (table.waiting, table.latest.say()) == ((), "Alice misses.")
    assert "no longer fit" in table.notice


@pytest.mark.parametrize("command", [roster.Remove(2), roster.Flee(2), roster.Remove(1)])
def test_an_action_that_has_become_impossible_is_dropped_and_said_to_be(command):
    table = while_rolling(command)
    assert not table.waiting
    assert "An unfinished roll (Attack) was dropped" in table.notice


@pytest.mark.parametrize(("sheet", "most", "what"), [(hero(), 24, "heroes"), (single(), 50, "groups")])
def test_the_limits_on_heroes_and_groups(sheet, most, what):
    table, add = table_of(), roster.Add(Fighter(name="One", sheet=sheet))
    for _ in range(most):
        table = play(table, add)
    with pytest.raises(Refusal, match=f"{most} {what} at most"):
        play(table, add)
    assert reloaded(table).fight == table.fight


def test_the_limit_on_members():
    table = play(table_of(Bones=mob(*[8] * 998)), line_edits.Reinforce(1), (1,))
    with pytest.raises(Refusal, match="from 1 to 1,"):
        play(table, line_edits.Reinforce(1), (2,))
    with pytest.raises(Refusal, match="1,000 members at most"):
        play(play(table, line_edits.Reinforce(1), (1,)), line_edits.Reinforce(1))


def test_the_largest_amounts_leave_a_fight_that_opens():
    giants = Mob(count=1000, hit_points="99999", hp=(1,) * 1000, max_hp=(99_999,) * 1000)
    table = play(table_of(Giants=giants), roster.Heal(1), (99_999,))
    assert reloaded(table).latest.events[0].amount == 99_998_000


@pytest.mark.parametrize("damage", ["99999", "2d6kh1", "3d6"])
def test_the_largest_turn_leaves_a_fight_that_opens(damage):
    table = table_of(Alice=hero(), Wolves=pack(*[8] * 1000, attacks=3, bonus=30, damage=damage))
    table = table.play(Hunt(2), seeded(0))
    assert reloaded(table).undo(REAL).fight[1].sheet.hp == 50


def test_a_long_roll_half_entered_leaves_a_fight_that_opens():
    table = table_of(Alice=hero(), Wolves=pack(*[8] * 200, damage="2d6kh1"))
    assert reloaded(begin(table, Hunt(2), (200,), 6)).waiting[0].begun.faces == (6,)
