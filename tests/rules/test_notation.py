"""docs/rules/dice.md."""

import random
import unicodedata
from unittest import mock

import d20
import pytest
from hypothesis import given
from hypothesis import strategies as st

from throng.dice.parse import parse
from throng.records import Refusal
from throng.rules.d20.damage import damage_dice

CHARACTERS = [chr(code) for code in range(0x11000)]


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d8", [5], 5),
        ("2D6 + 3", [1, 6], 10),
        ("+1+1d3", [2], 3),
        ("1d6+1d4−1", [6, 4], 9),
        ("d%", [100], 100),
        ("4d6KH3", [1, 4, 5, 6], 15),
        ("2d20kl1", [17, 3], 3),
        ("2d6X2", [2, 3], 10),
        ("1d4*10", [3], 30),
        ("1+2d6x2+1", [2, 3], 12),
        ("d4+3 × 2", [1], 7),
        ("12", [], 12),
        ("7 (2d6)", [1, 1], 2),
        ("10(2d6 + 3) piercing", [1, 1], 5),
        ("d4-d6-2", [1, 6], -7),
        ("4d6kh3 + 1d4x10 − 2", [1, 4, 5, 6, 3], 43),
    ],
)
def test_totals(text, faces, total):
    notation = parse(text)
    assert (len(notation.dice), notation.total(faces)) == (len(faces), total)


@pytest.mark.parametrize(
    "label", ["fire", "cold iron", "feu sacré", "xeno", "x-ray", "Dark", "火炎", "dragon's"]
)
def test_trailing_words_are_a_label(label):
    assert parse(f"1d8+2 {label}") == parse("1d8+2").but(label=label)


def test_any_dash_is_a_minus_and_any_space_a_space():
    for dash in [each for each in CHARACTERS if unicodedata.category(each) == "Pd"]:
        assert parse(f"d6{dash}1").plus == -1
    for space in [each for each in CHARACTERS if each.isspace()]:
        assert parse(f"{space}d6{space}+{space}1{space}fire") == parse("d6+1 fire")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "Enter dice or a number"),
        ("2d", "At the end: the number of sides"),
        ("d6+", "At the end: dice or a number"),
        ("d6++1", r"character 4\): dice or a number"),
        ("2d6 3", r"character 5\): \+ or − is needed"),
        ("2d6 d8", "character 5"),
        ("2d6 f", "character 5"),
        ("2d6 fire2", "character 5"),
        ("d6 fire + 1", "only words can follow “fire”"),
        ("1.5d6", "character 2"),
        ("2d6!", "character 4"),
        ("2d6/2", "character 4"),
        ("2x1d6", "character 4"),
        ("2d6x", "a whole number to multiply by"),
        ("(2d6)", "character 1"),
        ("7 (2d6", "closing bracket"),
        ("7 (2d6) + 1", "character 9"),
        ("fire", "character 1"),
        ("0d6", "at least one die"),
        ("d0", "1 to 1,000 sides"),
        ("2d6kh3", "cannot keep 3 dice out of 2"),
        ("2d6kh", "how many dice to keep"),
        ("d1001", "1 to 1,000 sides"),
        ("100d6+101d4", r"character 7\): the limit is 200 dice"),
        ("9" * 190 + "d6", "200 dice"),
        ("1+" * 100 + "1", "201 characters"),
    ],
)
def test_anything_else_is_refused_with_the_place_and_cause(text, message):
    with pytest.raises(Refusal, match=message):
        parse(text)


def test_the_limits_themselves_are_allowed():
    assert parse("100d1000+100d1000").most == 200_000
    assert parse("1+" * 99 + "10").plus == 109


def test_damage_has_parts_and_a_thousands_comma_is_not_one():
    assert [part.label for part in damage_dice("1d8+2 slashing, 1d6 Fire")] == ["slashing", "fire"]
    with pytest.raises(Refusal, match="comma"):
        damage_dice("1,000")
    with pytest.raises(Refusal, match="Part 2"):
        damage_dice("d8, d")


@st.composite
def term(draw):
    """In the spelling that the d20 library shares with us."""
    count = draw(st.integers(1, 8))
    keep = draw(st.sampled_from(["", "kh", "kl"]))
    dice = f"{count}d{draw(st.integers(1, 1000))}{keep}{draw(st.integers(1, count)) if keep else ''}"
    times = draw(st.sampled_from(["", "", "*0", "*2", "*10"]))
    return draw(st.sampled_from([dice, dice, str(draw(st.integers(0, 99)))])) + times


SUMS = st.lists(st.tuples(st.sampled_from("+-"), term()).map("".join), min_size=1, max_size=6).map("".join)


@given(SUMS, st.integers())
def test_the_d20_library_agrees_on_the_dice_and_the_total(text, seed):
    source, sides, faces = random.Random(seed), [], []

    def throw(size):
        sides.append(size)
        faces.append(source.randint(1, size))
        return faces[-1] - 1

    with mock.patch("random.randrange", throw):
        theirs = d20.roll(text).total
    notation = parse(text)
    assert (list(notation.dice), notation.total(faces)) == (sides, theirs)
    assert notation.least <= theirs <= notation.most


@given(SUMS)
def test_case_spaces_and_our_own_spelling_change_nothing(text):
    notation = parse(text)
    assert parse(text.upper().replace("+", " +\u00a0").replace("-", "\t– ").replace("*", "X")) == notation
    assert parse(str(notation)) == notation


@given(st.text("0123456789dDkhlx*+-%() f.", max_size=12) | st.text(max_size=12), SUMS | st.just(""))
def test_any_text_is_read_whole_or_refused(tail, head):
    try:
        notation = parse(head + tail)
    except Refusal:
        return
    assert not any(map(str.isdigit, notation.label))
    with pytest.raises(Refusal):
        parse(f"{head}{tail} 1")
