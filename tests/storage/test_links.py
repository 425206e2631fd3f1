"""Links: their length, what chat apps do to them, and what is refused."""

import json
from urllib.parse import quote

import pytest

from tests.support.fights import all_fights, payload_in, payload_of
from throng.library.examples import example, examples
from throng.records import Refusal
from throng.records.plain import dump
from throng.storage.foreign import DEEPEST, parse_foreign
from throng.storage.links import fragment_of, unpack
from throng.storage.shared import Shared, gm_link, player_link

ID = "3fa9c07b51de"
HOST = f"https://{'a-long-host-name.' * 5}example.org/games/tools/throng/"
LINK = HOST + gm_link(ID, example("mixed"))


def opened(link):
    key, value = fragment_of(link)
    assert key == "fight"
    return unpack(Shared, value)


@pytest.mark.parametrize("name", examples())
def test_an_examples_links_are_short(name):
    assert len(HOST + gm_link(ID, example(name))) < 1000
    for exact in (False, True):
        assert len(HOST + player_link(ID, example(name), exact=exact)) < 600


@pytest.mark.parametrize("name", all_fights())
def test_a_gm_link_carries_the_whole_fight(name):
    fight = all_fights()[name]
    assert opened(gm_link(ID, fight)) == Shared(ID, fight)


def test_a_fight_imported_under_any_id_can_be_shared():
    assert opened(gm_link("a-" * 20, example("mixed"))).id == "a" * 20


@pytest.mark.parametrize(
    "mangled",
    [
        *(LINK + end for end in (".", "!)", "…", "?utm_source=chat", "&x=1", "%20", "\n", ".a1")),
        f"Tonight (see #plans): <{LINK}>, at eight",
        LINK.replace("#", "?fbclid=1#"),
        LINK.replace("=", "%3D").replace("_", "%5F").replace(".", "%2E"),
        quote(quote(LINK, safe=""), safe=""),
        f"{LINK[:200]}\n  {LINK[200:]}",
    ],
    ids=range(13),
)
def test_a_link_survives_a_chat_app(mangled):
    assert opened(mangled) == opened(LINK)


def test_punctuation_after_an_example_is_dropped():
    assert fragment_of(f"({HOST}#example=swarm-x).") == ("example", "swarm-x")


def test_a_link_cut_anywhere_says_so():
    for end in range(len(HOST + "#fight"), len(LINK)):
        for ellipsis in ("", "…", "...")[: 1 if end == len(HOST + "#fight") else 3]:
            with pytest.raises(Refusal, match="cut short"):
                opened(LINK[:end] + ellipsis)


def test_any_changed_character_is_noticed():
    for at in range(len(HOST + "#fight=1."), len(LINK)):
        with pytest.raises(Refusal, match=r"altered|cut short"):
            opened(LINK[:at] + ("1" if LINK[at] == "0" else "0") + LINK[at + 1 :])


def changed(**changes):
    plain = dump(opened(LINK))
    plain["fight"]["fighters"][0]["sheet"] |= changes
    return json.dumps(plain)


REFUSED = {
    r"fighters\.0\.sheet\.hp: Expected a whole number": payload_of(changed(hp="9")),
    "found NaN": payload_of(changed(hp=float("nan"))),
    "Must be from 0 to 99,999": payload_of(changed(hp=10**30)),
    "no sheet called “dragon”": payload_of(changed(**{"is": "dragon"})),
    "no field called “__class__”": payload_of(changed(__class__=1)),
    "nested too deeply": payload_of("[" * 500_000 + "]" * 500_000),
    "more than 2 MB": payload_of(" " * 20_000_000),
    "newer Throng": payload_of("{}", format=2),
    "not in the fight": payload_of('{"id":"a","fight":{"melees":[{"hero":1,"foe":2}]}}'),
    "not valid JSON": payload_of("{"),
    "letters and digits": payload_of('{"id":"abc-p"}'),
    "veiled foes": payload_of(
        json.dumps(dump(unpack(Shared, payload_in(player_link(ID, example("mixed"), exact=False))))).replace(
            '"player": true', '"player": false'
        )
    ),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_link_is_refused_with_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        unpack(Shared, REFUSED[cause])


def test_depth_counts_brackets_outside_text_only():
    assert parse_foreign("[" * DEEPEST + json.dumps('\\"' + "[" * 99) + "]" * DEEPEST)
    for text in ("[" * (DEEPEST + 1) + "]" * (DEEPEST + 1), '{"a":' * 9999, '["]",' * 9999):
        with pytest.raises(Refusal, match="nested too deeply"):
            parse_foreign(text)
