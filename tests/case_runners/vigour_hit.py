from tests.support.play import play, table_of
from throng.rules.d20.quick import QuickHit
from throng.rules.foes.swarm_x import SwarmX


def run(case):
    swarm = SwarmX(max_vigour=case["vigour"], weak=tuple(case["weak"]), resistant=tuple(case["resistant"]))
    types = swarm.telling_types()
    type = types.index(case["type"]) if case["type"] in types else len(types)  # the last is "Any other"
    fight = play(table_of(Swarm=swarm), QuickHit(target=1), (case["damage"],), (type,)).fight
    swarm = fight[1].sheet
    rung = swarm.rung(fight)
    return {
        "vigour": swarm.gauge(fight)[0],
        "level": swarm.level_now(fight),
        "attacks": rung.attacks,
        "defence": rung.defence if rung.defence_edge == "normal" else rung.defence_edge,
        "attack": rung.attack if rung.attack_edge == "normal" else rung.attack_edge,
    }
