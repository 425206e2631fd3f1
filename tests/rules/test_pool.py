"""Pools of d10s, as faces and as a count."""

import pytest

from throng.dice.pool import BOTCH, DECLINED, WITH_WILLPOWER, Pool, Score
from throng.dice.requests import GM, Answer
from throng.records import Refusal


def pool(count, **details):
    return Pool("key", "Attack", GM, count).but(**details)


@pytest.mark.parametrize(
    ("faces", "details", "score"),
    [
        ((6, 5, 10), {}, Score(2)),
        ((6, 7, 8), {"difficulty": 8}, Score(1)),
        ((7, 8, 1), {}, Score(1)),
        ((7, 1, 1), {}, Score(0)),  # a die succeeded, so it is no botch
        ((5, 2, 3), {}, Score(0)),
        ((5, 2, 1), {}, Score(0, botch=True)),
        ((10, 9, 1), {"specialty": True}, Score(2)),
        ((1, 1, 2), {"willpower": True}, Score(1)),
        ((7, 1, 1), {"willpower": True}, Score(1)),
        ((1, 2, 3), {"botches": False}, Score(0)),
        ((7, 1, 1), {"botches": False, "ones_cancel": False}, Score(1)),
    ],
)
def test_faces(faces, details, score):
    assert pool(3, **details).read(Answer(faces=faces)) == score


def test_a_count_leaves_out_willpower_and_a_specialty_can_double_it():
    assert pool(3).read(Answer(said=(3,))) == Score(3)
    assert pool(3, willpower=True).read(Answer(said=(3,))) == Score(4)
    assert pool(3, specialty=True).read(Answer(said=(6,))) == Score(6)
    assert pool(3).read(Answer(said=(BOTCH,))) == Score(botch=True)


@pytest.mark.parametrize(
    ("details", "said"),
    [
        ({}, 4),
        ({}, DECLINED),
        ({}, WITH_WILLPOWER),
        ({"willpower": True}, BOTCH),
        ({"botches": False}, BOTCH),
    ],
)
def test_an_impossible_count_is_refused(details, said):
    with pytest.raises(Refusal, match="successes must be from 0 to 3"):
        pool(3, **details).read(Answer(said=(said,)))


def test_nothing_else_can_be_chosen_once_a_face_is_in():
    dodge = pool(3, offers_willpower=True, decline="No dodge")
    assert [label for _, label in dodge.offered(False, Answer())] == ["Willpower", "No dodge"]
    assert dodge.offered(False, Answer(faces=(1,))) == ()


def test_the_working_shows_what_bore_on_the_roll():
    attack, answer = pool(2, specialty=True, willpower=True, why="−1 hurt"), Answer(faces=(10, 3))
    score = attack.read(answer)
    assert attack.result(answer, score) == "Attack 3"
    assert attack.working(answer, score) == "2d10 [10, 3], −1 hurt, specialty, +1 Willpower"
