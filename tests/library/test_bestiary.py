"""The stock, search, the GM's collection and parties."""

import pytest

from tests.support.play import play, seeded, table_of
from throng.fight.roster import Add, AddCondition, Harm
from throng.fight.table import Table
from throng.library.collection import Collection, Entry, creature_of, merged, party_of, salvaged
from throng.library.creature import Creature, foe_kinds
from throng.library.parties import Muster, Party
from throng.library.search import Index
from throng.library.stock import stock_creatures, stock_parties
from throng.odds.forecast import VERDICTS, forecast
from throng.records import Refusal
from throng.records.plain import parse_json
from throng.rules.d20.hero import Hero
from throng.rules.foes.berserker import Berserker
from throng.rules.foes.mob import Mob
from throng.rules.foes.single import Single
from throng.rules.model import Fight, Noted, Sheet
from throng.storage.saves import stamped, unstamped

STOCK = {(entry.name, entry.kind): creature_of(entry.text) for entry in stock_creatures()}
PARTIES = {entry.name: party_of(entry.text) for entry in stock_parties()}


def test_the_stock_covers_every_kind_and_says_where_its_figures_come_from():
    assert len(STOCK) >= 40 and {kind for _, kind in STOCK} == {kind.tag for kind in foe_kinds()}
    assert {each.sheet.level for each in STOCK.values() if each.sheet.tag == "swarm-x"} >= {1, 10}
    for entry, verdict in stock_creatures().items():
        origin = creature_of(entry.text).origin
        assert origin and bool(verdict) == ("ours" in origin.lower()), entry.name


@pytest.mark.parametrize(
    "entry", [e for e, verdict in stock_creatures().items() if verdict], ids=lambda e: e.name
)
def test_our_figures_give_the_fight_that_they_claim(entry):
    party, verdict = stock_creatures()[entry]
    table = play(play(Table(Fight()), Muster(PARTIES[party])), Add(creature_of(entry.text).fighter()))
    result = forecast(table.fight, plays=40)
    assert result.wins.value >= 0.6 and result.rounds.value < 9
    least, most = [0, *VERDICTS.values()][list(VERDICTS).index(verdict) :][:2]
    slack = 1.5 * result.lost.margin / 4  # so few plays give only a rough toll
    assert least - slack <= result.toll <= most + slack


def test_any_creature_joins_a_fight_as_any_kind_of_its_core():
    for creature in STOCK.values():
        for kind in (kind for kind in foe_kinds() if kind.core == creature.sheet.core):
            recast = creature.run_as(kind).checked()
            (group,) = Table(Fight()).play(Add(recast.fighter()), seeded(0)).fight.groups
            assert type(group.sheet) is kind and group.active and recast.defence == creature.defence
            assert Creature.of(group) == Creature.of(recast.fighter())


def test_running_as_another_kind_keeps_the_figures():
    goblins = STOCK["Goblins", "pack"]
    for tag in ("mob", "horde"):
        recast = goblins.run_as(Sheet.find(tag))
        assert (recast.count, recast.hp, recast.sheet.weapons) == (9, 6, goblins.sheet.weapons)
    assert goblins.run_as(Single).sheet.hp == 6 and STOCK["Ogre", "single"].run_as(Mob).hp == 70
    with pytest.raises(Refusal, match="another core"):
        goblins.run_as(Sheet.find("storyteller-swarm"))


def test_changed_figures_no_longer_claim_their_source():
    knight = STOCK["Knight", "single"]
    assert knight.but(name="Sir Kay").adapted(knight).origin == knight.origin
    assert knight.but(sheet=Single()).adapted(knight).origin.startswith("Changed by hand")


NAMED = "wasps rats crows boar drunkards skeletons beetles lizards hyenas tiger bear rhino crocodile tick"


@pytest.mark.parametrize("word", NAMED.split())
def test_the_creatures_that_the_sources_name_are_found(word):
    assert word.removesuffix("s") in Index(stock_creatures()).find(word)[0].name.lower()


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("WOLF", ["Wolves", "Werewolf"]),
        ("wolves pack", ["Wolves"]),
        ("wurger", ["Würger"]),
        ("rats", ["Rat", "Pirate"]),
        ("single", ["Werewolf", "Rat"]),
        ("dragon", []),
    ],
)
def test_search(query, names):
    kinds = {"Werewolf": "single", "Pirate": "mob", "Wolves": "pack", "Würger": "mob", "Rat": "single"}
    assert [each.name for each in Index(Entry(*each) for each in kinds.items()).find(query)] == names


def imp(hp, name="Imp"):
    return Entry.of(Creature(name, Single(max_hp=hp, hp=hp), notes='Says "boo\\" {"name":'))


def test_two_edits_of_one_creature_both_survive():
    before = Collection((imp(1), imp(9, "Orc")))
    here, there = (before.changed([imp(hp)], [imp(1).text]) for hp in (2, 3))
    assert set(merged(here, there).entries) == {imp(2), imp(3), imp(9, "Orc")}
    assert merged(here, here) == here == unstamped(Collection, parse_json(stamped(here)))


def test_a_full_collection_refuses_more():
    full = Collection(tuple(Entry("Imp", "single", str(number)) for number in range(10_000)))
    with pytest.raises(Refusal, match="10,000 creatures at most"):
        full.changed([imp(1)])
    assert len(full.changed([imp(1)], ["0"]).entries) == 10_000


def test_damage_costs_only_the_entries_that_it_touches():
    entries = imp(1), imp(2, "Orc"), imp(3, "Elf"), imp(4, "Ape")
    text = stamped(Collection(entries)).replace('"Orc","kind"', '"Orc,"ki', 1)[:-20]
    assert salvaged(text).entries == (entries[0], entries[2])


def test_a_party_carries_its_wounds_and_lasting_conditions_if_wished():
    table = play(table_of(Ann=Hero(), Bo=Hero(), Ogre=Single()), Harm(2), (7,))
    for condition in (Noted(name="cursed"), Noted(name="dazed", rounds=2)):
        table = play(table, AddCondition(2, condition=condition))
    party = party_of(Entry.of(Party.of("Two", table.fight)).text)
    assert party.wounded and not party.rested().wounded
    for joining, hp, conditions in ((party, 13, ["cursed"]), (party.rested(), 20, [])):
        after = play(table_of(Rats=Single()), Muster(joining))
        ann, bo, _ = after.fight.fighters
        assert (after.done, after.fight.turn) == (1, ann.id)
        assert (bo.sheet.hp, [each.name for each in bo.conditions]) == (hp, conditions)
    with pytest.raises(Refusal, match="already"):
        play(table, Muster(party))


def test_a_berserker_takes_no_spent_points_to_the_next_fight():
    party = Party.of("Band", table_of(Bruna=Berserker(held=0)).fight)
    assert not party.wounded and party.heroes[0].sheet.held is None
