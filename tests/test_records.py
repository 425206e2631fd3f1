"""Records: their passage to and from plain data, and the differences between them."""

import json
from contextlib import suppress
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from throng.library.examples import example
from throng.records import Record, Refusal, Tagged, field
from throng.records.delta import AFTER, BEFORE, changes, patched, rebased
from throng.records.plain import dump, from_json, load, to_json
from throng.rules.model import Fight


class Beast(Tagged, family=True):
    legs: int = field(4, low=0, high=8)


class Cat(Beast, tag="cat"):
    mood: Literal["calm", "cross"] = "calm"


class Dog(Beast, tag="dog"):
    tricks: tuple[str, ...] = field(("sit",), longest=3)


class Farm(Record):
    name: str = field("", longest=10)
    open: bool = True
    acres: int | None = 5
    pet: Beast | None = None
    yields: tuple[int, ...] = field((), low=0, high=9)
    beasts: tuple[Beast, ...] = ()

    def check(self):
        if self.name == "Shut" and self.open:
            raise Refusal("It cannot be open.", "open")


def few(items):
    return st.lists(items, max_size=3).map(tuple)


LEGS = st.integers(0, 8)
BEASTS = st.builds(Cat, LEGS, st.sampled_from(["calm", "cross"])) | st.builds(
    Dog, LEGS, few(st.text(max_size=3))
)
FARMS = st.builds(
    Farm,
    st.text(max_size=3),
    st.booleans(),
    st.none() | st.integers(-9, 9),
    st.none() | BEASTS,
    few(st.integers(0, 9)),
    few(BEASTS),
)
WORDS = st.sampled_from(["is", "cat", "legs", "pet", "beasts", "yields", "name", "hero", "sheet", "hp"])
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 3)
    | st.integers()
    | st.floats()
    | st.text(max_size=3)
    | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)


def test_a_record_is_frozen_and_but_makes_a_copy():
    farm = Farm("Home")
    with pytest.raises(AttributeError, match="frozen"):
        farm.name = "Away"
    assert (farm.but(name="Away"), farm) == (Farm("Away"), Farm(name="Home"))
    assert len({farm, Farm("Home"), Cat(), Dog()}) == 3


@pytest.mark.parametrize(
    "make", [lambda: Farm().but(nmae="x"), lambda: Farm(nmae="x"), lambda: Cat(4, "calm", "extra")]
)
def test_a_field_that_does_not_exist_is_an_error(make):
    with pytest.raises(TypeError):
        make()


def test_defaults_are_left_out():
    assert dump(Farm(acres=None, pet=Dog())) == {"acres": None, "pet": {"is": "dog"}}


@given(FARMS)
def test_a_record_survives_json(farm):
    assert from_json(Farm, to_json(farm)) == farm


@pytest.mark.parametrize(
    ("plain", "path", "message"),
    [
        ([], (), "Expected a set of named values, but found a list"),
        ({"barn": 1}, (), "no field called “barn”"),
        ({"name": "x" * 11}, ("name",), "11 characters, and the limit is 10"),
        ({"name": None}, ("name",), "Expected text"),
        ({"open": 1}, ("open",), "Expected false or true"),
        ({"acres": True}, ("acres",), "Expected a whole number"),
        ({"acres": 1.0}, ("acres",), "Expected a whole number"),
        ({"acres": 10**30}, ("acres",), "Must be from"),
        ({"yields": [1, 10]}, ("yields", 1), "from 0 to 9"),
        ({"pet": {}}, ("pet",), "does not say what kind"),
        ({"pet": {"is": "cow"}}, ("pet",), "no beast called “cow”"),
        (
            {"beasts": [{"is": "cat"}, {"is": "cat", "mood": "sad"}]},
            ("beasts", 1, "mood"),
            '"calm" or "cross"',
        ),
        ({"pet": {"is": "dog", "tricks": ["a"] * 4}}, ("pet", "tricks"), "Too many: 4"),
        ({"name": "Shut"}, ("open",), "cannot be open"),
    ],
)
def test_a_fault_is_refused_with_its_path(plain, path, message):
    with pytest.raises(Refusal, match=message) as refused:
        load(Farm, plain)
    assert refused.value.path == path


@pytest.mark.parametrize("text", ["", "{", "[" * 200_000, '{"acres": ' + "9" * 5000 + "}"], ids=len)
def test_broken_json_is_refused(text):
    with pytest.raises(Refusal):
        from_json(Farm, text)


def test_half_a_surrogate_pair_is_replaced_so_that_it_can_be_saved():
    assert from_json(Farm, '{"name": "a\\ud83d"}').name == "a?"


def places(plain):
    for key in plain if isinstance(plain, dict) else range(len(plain)) if isinstance(plain, list) else ():
        yield plain, key
        yield from places(plain[key])


@given(JSON, st.data())
def test_a_damaged_fight_is_refused_or_is_sound(damage, data):
    plain = dump(example("wolf-pack"))
    holder, key = data.draw(st.sampled_from(list(places(plain))))
    holder[key] = damage
    try:
        fight = load(Fight, plain)
    except Refusal:
        return
    assert from_json(Fight, to_json(fight)) == fight


@given(FARMS, FARMS)
def test_a_delta_applies_either_way(before, after):
    delta = json.loads(json.dumps(list(changes(before, after))))
    assert (patched(before, delta, AFTER), patched(after, delta, BEFORE)) == (after, before)
    assert bool(delta) == (before != after)


def test_a_delta_holds_only_what_changed():
    before = Farm(beasts=(Cat(), Dog()))
    assert list(changes(before, before.but(beasts=(Cat(), Dog(3))))) == [[["beasts", 1, "legs"], 4, 3]]


@given(FARMS, JSON | st.lists(st.tuples(st.lists(WORDS | st.integers(-2, 2)), JSON, JSON).map(list)))
def test_a_damaged_delta_is_refused_or_leaves_a_sound_record(farm, delta):
    result = farm
    with suppress(Refusal):
        result = patched(farm, delta, AFTER)
    assert from_json(Farm, to_json(result)) == result


def test_a_delta_cannot_break_a_records_own_check():
    with pytest.raises(Refusal, match="cannot be open"):
        patched(Farm(), [[["name"], "", "Shut"]], AFTER)


def test_an_edit_is_carried_over_to_a_record_that_has_moved_on():
    before = Farm(pet=Cat())
    current, after = Farm(acres=9, pet=Cat(3)), Farm("New", pet=Cat(mood="cross"))
    assert rebased(current, before, after) == Farm("New", acres=9, pet=Cat(3, "cross"))
