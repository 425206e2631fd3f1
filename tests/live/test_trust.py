"""What the relay, a stranger and a player with the link can and cannot do."""

import os
from itertools import islice

import pytest

from tests.support.live import RELAY, Party, Sodium, view_of
from tests.support.play import random_play, seeded
from throng.fight.action import Action
from throng.fight.flow import FreeRoll, GiveTurn, Skip
from throng.fight.roster import Add, Revise
from throng.fight.table import Dice, Table
from throng.fight.turns import moves_of
from throng.fight.update import Prefer
from throng.library.examples import example, examples
from throng.live.envelope import Post, new_key
from throng.live.guest import DROPPED, Guest, Visit
from throng.live.host import Host
from throng.live.messages import MOST_DEVICES, Call, Invite, Receipt, State, moment
from throng.records import Refusal
from throng.records.plain import to_json
from throng.rules.d20.attack import Attack
from throng.rules.d20.call import CalledAttack
from throng.rules.d20.crowd import Surround
from throng.rules.d20.quick import Area, QuickHit
from throng.rules.foes.single import Single
from throng.rules.model import Fighter

ALICE, BOB, SKELETONS = 1, 2, 5
DICE = seeded(1)


@pytest.fixture
def party():
    return Party(Table(example("skeleton-mob")), seeded(1))


def attack(party, guest, *faces):
    party.remote(guest).play(Attack(guest.receipt.hero, SKELETONS), DICE)
    for face in faces:
        party.remote(guest).enter(guest.receipt.hero, DICE, (face,))


def test_a_player_enters_their_own_dice_and_everyone_sees_the_domino(party):
    alice, bob = party.join(ALICE), party.join(BOB)
    attack(party, alice, 15, 7, 3)
    assert party.table.fight[SKELETONS].sheet.hp[:5] == (1, 2, 3, 4, 8)
    assert party.remote(bob).latest.say() == "7 damage, DOM 3: 7, 6, 5, 4."


def test_an_impossible_face_is_refused_on_the_phone_and_by_the_gm(party):
    alice = party.join(ALICE)
    attack(party, alice)
    with pytest.raises(Refusal, match="cannot show 21"):
        party.remote(alice).enter(ALICE, DICE, (21,))
    party.call(alice, "enter", token=alice.visit.state.view.wanted[0].token, faces=(21,))
    assert alice.refusals == ["A d20 cannot show 21."]


def test_the_relay_sees_only_ciphertext(party):
    alice = party.join()
    for data in (party.announce(), party.call(alice, "sit", hero=ALICE)):
        keys = alice.post.device, party.host.post.device, party.host.hosting.secret
        assert not any(bytes.fromhex(key) in data for key in keys)
    assert party.announce()[24:60] != party.announce()[24:60]
    assert party.host.hosting.secret[:24] not in alice.post.topic("state")


def test_someone_without_the_link_can_neither_read_nor_write(party):
    stranger = Guest(Sodium(), Visit(Invite(RELAY, new_key(), party.host.post.device), new_key()))
    assert not stranger.receive(party.announce())
    stranger.call("sit", hero=ALICE)
    party.deliver(stranger.waiting())
    assert party.host.hosting.receipts == ()


def test_a_player_cannot_pose_as_the_gm(party):
    alice, bob = party.join(ALICE), party.join(BOB)
    forged = State(epoch=99, count=1)
    assert not bob.receive(alice.post.seal("state", forged))
    alice.post.device = party.host.post.device  # the GM's name over her own signature
    assert not bob.receive(alice.post.seal("state", forged))
    assert not bob.ended


def test_a_player_cannot_pose_as_another(party):
    alice, bob = party.join(ALICE), party.join(BOB)
    bob.post.device, before = alice.post.device, party.table
    party.deliver(bob.post.seal("calls", Call("play", 9, move=Skip(ALICE), moment=(1, 0))))
    assert party.table is before


def test_a_hero_is_bound_to_one_device_until_released(party):
    first, second = party.join(ALICE), party.join(ALICE)
    assert (second.receipt.hero, second.refusals) == (
        0,
        ["Another device has that hero. The GM can release it."],
    )
    party.call(first, "sit", hero=BOB)
    assert first.receipt.hero == ALICE
    party.host.release(ALICE)
    party.call(second, "sit", hero=ALICE)
    assert (first.receipt.hero, second.receipt.hero) == (0, ALICE)


@pytest.mark.parametrize(
    "move",
    [
        Attack(BOB, SKELETONS),
        Skip(BOB),
        Prefer(BOB, real=True),
        Surround(SKELETONS),
        Surround(ALICE),
        QuickHit(ALICE, SKELETONS),
        Area(ALICE, SKELETONS),
        CalledAttack(ALICE, SKELETONS),
        Attack(ALICE, BOB),
    ],
    ids=repr,
)
def test_a_player_cannot_do_what_only_the_gm_may(party, move):
    alice, before = party.join(ALICE), party.table
    party.call(alice, "play", move=move, moment=moment(before.fight, ALICE))
    assert party.table is before
    assert alice.refusals


def test_a_command_that_is_no_move_is_not_even_read(party):
    alice, before = party.join(ALICE), party.table
    party.deliver(alice.post.seal("calls", Call("play", 9, move=GiveTurn(BOB))))
    assert party.table is before


def test_a_player_cannot_answer_for_another(party):
    alice, bob = party.join(ALICE), party.join(BOB)
    attack(party, alice)
    party.call(bob, "enter", token=bob.visit.state.view.wanted[0].token, faces=(1,))
    assert bob.refusals == ["That roll is no longer wanted."]
    assert party.table.waiting


def test_an_answer_that_the_gm_has_already_given_does_not_land_on_the_next_roll(party):
    alice = party.join(ALICE)
    attack(party, alice)
    stale = party.remote(alice)
    party.table = party.table.enter(ALICE, DICE, (15,))
    stale.enter(ALICE, DICE, (5,))
    assert alice.refusals == ["That roll is no longer wanted."]
    assert party.table.waiting[0].begun.faces == ()


def test_a_move_that_arrives_after_its_turn_is_refused(party):
    alice = party.join(ALICE)
    stale = party.remote(alice)
    party.table = party.table.play(Skip(ALICE), DICE)
    stale.play(Attack(ALICE, SKELETONS), DICE)
    assert "moved on" in alice.refusals[0]
    assert not party.table.waiting


def test_two_players_acting_at_once_both_count(party):
    alice, bob = party.join(ALICE), party.join(BOB)
    party.remote(bob).advance(Action(Attack(BOB, SKELETONS, 10), dice="real"), DICE)
    attack(party, alice, 15, 7)
    for face in (15, 2, 2):
        party.remote(bob).enter(BOB, DICE, (face,))
    party.remote(alice).enter(ALICE, DICE, (1,))
    party.remote(bob).enter(BOB, DICE, (1,))
    hp = party.table.fight[SKELETONS].sheet.hp
    assert (hp[:2], hp[10:12], alice.refusals, bob.refusals) == ((1, 2), (3, 4), [], [])


def test_replays_change_nothing_across_undo_and_reload(party):
    alice = party.join()
    sent = [party.call(alice, "sit", hero=ALICE), party.call(alice, "play", move=Skip(ALICE), moment=(1, 0))]
    old_state = party.announce()
    party.table = party.table.undo(DICE)
    party.host.release(ALICE)
    party.reload_gm()
    party.announce()
    before, hosting, state = party.table, party.host.hosting, alice.visit.state
    for data in sent:
        party.deliver(data)
    reloaded = Guest(Sodium(), alice.visit)
    assert not reloaded.receive(old_state)
    assert (party.table, party.host.hosting, reloaded.visit.state) == (before, hosting, state)


def test_a_replayed_hello_does_not_keep_a_player_present(party):
    alice = party.join(ALICE)
    hello = alice.hello(1000)
    party.deliver(hello, now=0)
    assert party.host.present(10) == {alice.post.device}
    party.deliver(hello, now=100)
    assert party.host.present(100) == set()


def test_malformed_messages_change_nothing(party):
    alice = party.join(ALICE)
    alice.call("play", move=Skip(ALICE), moment=(1, 0))
    good, before = alice.waiting(), party.table
    flipped = [good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :] for at in range(len(good))]
    for data in (
        b"",
        os.urandom(500),
        good[:-1],
        party.announce(),
        alice.post.seal("state", Call("sit", 5)),
        *flipped,
    ):
        party.deliver(data)
        assert not alice.receive(data) or data not in flipped
    assert party.table is before
    party.deliver(good)
    assert party.table.fight.turn == BOB


def test_one_link_serves_a_limited_number_of_devices(party):
    party.host.hosting = party.host.hosting.but(receipts=tuple(Receipt(str(n)) for n in range(MOST_DEVICES)))
    party.join(ALICE)
    assert len(party.host.hosting.receipts) == MOST_DEVICES


def test_an_ended_link_stays_ended(party):
    alice = party.join(ALICE)
    alice.call("play", move=Skip(ALICE), moment=(1, 0))
    assert alice.receive(party.host.announce(None))
    assert (alice.ended, alice.refusals) == (True, ["The table ended before that arrived."])
    assert not alice.receive(party.announce())


def test_what_is_hidden_is_not_in_the_view():
    table = Table(example("skeleton-mob"))
    ambush = Fighter(name="Ambusher", sheet=Single(max_hp=4321), hidden=True, notes="Trapdoor")
    was = table.fight[SKELETONS]
    secret = was.but(notes="Trapdoor", sheet=was.sheet.but(defence=77, hit_points="6543", weak=("slashing",)))
    for command in (Add(ambush), Revise(was, secret), FreeRoll("d20+8765"), Surround(SKELETONS)):
        table = table.play(command, DICE)
    table = table.play(Attack(ALICE, SKELETONS), DICE)
    texts = [to_json(view_of(table, exact=False))]
    for entry in ({"said": (1,)}, {"faces": (7,)}, {"faces": (3,)}):
        table = table.enter(ALICE, DICE, **entry)
        texts.append(to_json(view_of(table, exact=False)))
    shown = to_json(view_of(table, exact=True))
    for hidden in ("Ambusher", "4321", "Trapdoor", "8765"):
        assert all(hidden not in text for text in (*texts, shown))
    for figure in (":77", "Defence 77", "6543", "Rusty blade", "weak"):
        assert figure in shown
        assert all(figure not in text for text in texts)


def test_an_unrevealed_group_is_not_named_in_a_refusal(party):
    party.table = party.table.play(Add(Fighter(name="Ambusher", sheet=Single(), hidden=True)), DICE)
    alice = party.join(ALICE)
    for target in (6, 7):
        party.remote(alice).play(
            moves_of(party.table.fight, party.table.fight[ALICE])[0].but(target=target), DICE
        )
    assert alice.refusals == ["That foe is no longer in the fight."] * 2


def test_a_message_for_one_table_means_nothing_at_another(party):
    seed = party.host.hosting.seed
    other = Post(Sodium(), new_key(), seed)
    assert not party.join().receive(other.seal("state", State(9, 9)))


def test_quick_entry_does_not_show_players_what_a_foe_is_weak_to(party):
    was = party.table.fight[SKELETONS]
    party.table = party.table.play(Revise(was, was.but(sheet=was.sheet.but(weak=("radiant",)))), DICE)
    for move in (QuickHit(ALICE, SKELETONS), Area(ALICE, SKELETONS)):
        table = party.table.play(move, DICE).enter(ALICE, DICE, said=(7,))
        assert "Radiant" in table.waiting[0].request.options
        assert "radiant" not in to_json(view_of(table, exact=False)).lower()


def test_a_wanted_roll_owes_nothing_to_the_foes_hidden_dice():
    fight, views = example("storyteller-rats"), set()
    rats = fight.groups[0]
    for pool, face in ((3, 6), (3, 9), (5, 2)):
        heroes = (hero.but(real_dice=True) for hero in fight.heroes)
        changed = fight.but(fighters=(*heroes, rats.but(sheet=rats.sheet.but(dice=pool))))
        table = Table(changed).play(moves_of(changed, changed[rats.id])[0], Dice(lambda _, face=face: face))
        view = view_of(table, exact=False)
        views.add((view, view.wanted[0].token))
    assert len(views) == 1


@pytest.mark.parametrize("name", examples())
def test_no_move_aimed_at_an_unrevealed_group_brings_its_name_back(name):
    fight, tried = example(name), 0
    ambush = fight.groups[0].but(name="Ambusher", hidden=True, id=fight.last_id + 1)
    start = Table(fight.but(fighters=(*fight.fighters, ambush), last_id=ambush.id))
    tables = [each for seed in range(3) for each in islice(random_play(start, seed), 60) if not each.waiting]
    sorts = {
        type(move): (table, move)
        for table in tables
        for hero in table.fight.heroes
        for move in moves_of(table.fight, hero)
    }
    for table, move in sorts.values():
        for field in (name for name, value in vars(move).items() if type(value) is int):
            party = Party(table, DICE)
            guest = party.join(move.actor)
            party.call(
                guest, "play", move=move.but(**{field: ambush.id}), moment=moment(table.fight, move.actor)
            )
            assert "Ambusher" not in to_json(guest.visit.state)
            tried += 1
    assert tried


def test_a_player_is_told_when_another_blow_ends_their_unfinished_attack(party):
    alice, bob = party.join(ALICE), party.join(BOB)
    party.remote(bob).advance(Action(Attack(BOB, SKELETONS, 0), dice="real"), DICE)
    attack(party, alice, 15, 8, 1)
    assert (party.table.waiting, alice.refusals, bob.refusals) == ((), [], [DROPPED])


def test_a_player_who_gives_up_an_attack_is_told_nothing(party):
    alice = party.join(ALICE)
    attack(party, alice)
    party.remote(alice).back(ALICE, DICE)
    assert (party.table.waiting, alice.refusals) == ((), [])


def test_a_stale_copy_of_the_outbox_applies_nothing_again(party):
    bob = party.join(BOB)
    for _ in range(2):  # out of turn, so either would be as good later
        bob.call("play", move=Attack(BOB, SKELETONS), dice="app", moment=(1,))
    saved = bob.visit
    party.settle(bob)
    party.guests = [reloaded := Guest(Sodium(), saved)]
    party.settle(reloaded)
    assert (party.table.done, reloaded.refusals) == (2, [])


def test_players_follow_a_gm_whose_last_epoch_could_not_be_saved(party):
    saved = party.host.hosting
    party.host = Host(Sodium(), saved, clock=1000)
    alice = party.join(ALICE)
    party.host = Host(Sodium(), saved, clock=2000)
    assert alice.receive(party.host.announce(party.table))


def test_a_damaged_step_does_not_silence_the_table(party):
    table = party.table.play(Skip(ALICE), DICE).play(Skip(BOB), DICE)
    view = view_of(table.but(steps=("[{", table.steps[1])), exact=False)
    assert view.log == view_of(table, exact=False).log.split("\n")[1]


def test_a_returning_player_who_has_missed_nothing_is_still_answered(party):
    alice = party.join(ALICE)
    party.deliver(alice.hello(1000))
    assert not party.host.owed
    party.deliver(alice.hello(2000, asking=True))
    assert party.host.owed
