from tests.support.play import REAL, begin, table_of
from throng.dice.pool import DECLINED
from throng.rules.foes.storyteller_swarm import StorytellerSwarm, Swarming
from throng.rules.storyteller.hero import SetOverrun, StorytellerHero


def run(case):
    hero = StorytellerHero(dodge=len(case["dodge"] or [0]), soak_lethal=len(case["soak"]))
    table = table_of(Hero=hero, Swarm=StorytellerSwarm(dice=len(case["damage"])))
    if case["overrun"]:
        table = table.play(SetOverrun(1, 2), REAL)
    table = begin(table, Swarming(2))
    while table.waiting:
        faces = case[table.progress(2).request.key.split()[0]]
        table = table.enter(2, REAL, tuple(faces)) if faces else table.enter(2, REAL, said=(DECLINED,))
    swarmed = table.latest.events[0]
    assert table.fight[1].sheet.lost == min(7, swarmed.lost)
    return {"levels": swarmed.lost, "movement": swarmed.movement}
