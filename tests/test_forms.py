"""What is typed into a form, and what it comes to."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.cast import hero, mob
from tests.support.play import table_of
from throng.fight.flow import SetRulings
from throng.fight.roster import Add, AddCondition
from throng.records import Refusal
from throng.records.plain import from_json, to_json
from throng.rules.d20.crowd import Surround
from throng.rules.d20.line_edits import SetMember
from throng.rules.foes.mob import Mob
from throng.rules.model import Fighter, Noted, Sheet
from throng.rules.scene import Command
from throng.ui import forms

FIGHT = table_of(Alice=hero(), Bob=hero(), Bones=mob(8)).fight
ADD = Add(Fighter(name="Bones", sheet=Mob()))
WEAPONS = "fighter.sheet.weapons"
KINDS = Sheet.kinds()
COMMANDS = [Add(Fighter(name="One", sheet=kind())) for kind in KINDS] + [
    SetRulings(rulings()) for rulings in dict.fromkeys(each for kind in KINDS for each in kind.rulings)
]


def submit(command, typed):
    errors = {}
    lists = {name: text if isinstance(text, list) else [text] for name, text in typed.items()}
    return forms.filled(command, lists, errors, command.creates), errors


def shown(inputs):
    found = {each.name: each.values for each in inputs if each.kind != "rows"}
    for row in [row for each in inputs for row in each.rows]:
        found |= shown(row)
    return found


@pytest.mark.parametrize("command", COMMANDS, ids=to_json)
def test_a_form_sent_back_as_shown_changes_nothing(command):
    assert submit(command, shown(forms.inputs(command, {}, FIGHT, command.creates))) == (command, {})


@given(st.sampled_from(COMMANDS), st.text(max_size=8) | st.text("0123456789-d, ", max_size=8), st.data())
def test_anything_typed_gives_an_error_or_a_command_that_can_be_saved(command, text, data):
    name = data.draw(st.sampled_from(list(shown(forms.inputs(command, {}, FIGHT, command.creates)))))
    filled, errors = submit(command, {name: text})
    assert errors or from_json(Command, to_json(filled)) == filled


@pytest.mark.parametrize(
    ("text", "number"), [(" 12 ", 12), ("+3", 3), ("−2", -2), ("– 2", -2), ("1,000", 1000), ("１２", 12)]
)
def test_numbers_as_people_type_them(text, number):
    assert forms.whole_number(text) == number


@pytest.mark.parametrize("text", ["", "1.5", "1,5", "12 3", "1e3", "--1", "1_000", "²", "9" * 5000], ids=len)
def test_a_number_is_never_read_in_part(text):
    with pytest.raises(Refusal, match="number"):
        forms.whole_number(text)


def test_every_fault_is_reported_at_once_under_its_own_name():
    faults = {
        "fighter.name": (" ", "A name is needed."),
        "fighter.sheet.count": ("1001", "Must be from 1 to 1,000."),
        "fighter.sheet.defence": ("high", "“high” is not a whole number."),
        "fighter.sheet.hit_points": ("0", "A member needs at least 1 HP."),
        "fighter.sheet.spread": ("d4-2", "This must always come to 0 or more."),
        f"{WEAPONS}.0.damage": ("2d", "At the end: the number of sides is needed after “d”."),
    }
    typed = {name: text for name, (text, _) in faults.items()}
    assert submit(ADD, typed)[1] == {name: message for name, (_, message) in faults.items()}
    again = shown(forms.inputs(ADD, {name: [text] for name, text in typed.items()}, FIGHT, True))
    assert {name: again[name][0] for name in typed} == typed


def test_fields_that_do_not_fit_together():
    assert submit(SetMember(3, 0, 8, 8), {"hp": "9"})[1] == {"hp": "That is more than the full 8 HP."}


def test_an_untouched_field_is_checked_too():
    assert submit(AddCondition(1), {})[1] == {"condition.name": "A name is needed."}


def test_lists_ticks_and_empty_numbers():
    filled, _ = submit(ADD, {"fighter.sheet.weak": "fire, cold iron;", "fighter.hidden": "on"})
    assert (filled.fighter.sheet.weak, filled.fighter.hidden) == (("fire", "cold iron"), True)
    assert submit(Surround(3), {"aimed": ["1", "2"]})[0].aimed == (1, 2)
    prone = AddCondition(1, None, Noted(name="Prone", rounds=2))
    assert submit(prone, {"condition.rounds": " "})[0].condition.rounds is None


def test_what_was_typed_follows_its_row():
    command, typed = ADD, {}
    for _ in range(2):
        command, typed = forms.with_row(command, typed, WEAPONS, None)
    typed = {f"{WEAPONS}.{row}.name": [name] for row, name in enumerate(["Axe", "Bow", "Club"])}
    filled, _ = submit(*forms.with_row(command, typed, WEAPONS, 1))
    assert [weapon.name for weapon in filled.fighter.sheet.weapons] == ["Axe", "Club"]


def test_rows_have_a_limit():
    command = ADD
    for _ in range(19):
        command, _ = forms.with_row(command, {}, WEAPONS, None)
    with pytest.raises(Refusal, match="The limit is 20"):
        forms.with_row(command, {}, WEAPONS, None)
