from tests.support.play import play, table_of
from throng.rules.foes.storyteller_swarm import StorytellerSwarm
from throng.rules.storyteller.character import Weapon
from throng.rules.storyteller.hero import StorytellerHero
from throng.rules.storyteller.strike import Strike


def run(case):
    weapon = Weapon(pool=len(case["attack"]), damage=case["damage_pool"], size=case["weapon"])
    swarm = StorytellerSwarm(health=case["health"], lost=case["lost"])
    table = table_of(Hero=StorytellerHero(weapons=(weapon,)), Swarm=swarm)
    swarm = play(table, Strike(1, 2), *case["attack"], *case["damage"]).fight[2].sheet
    return {"lost": swarm.lost, "state": swarm.state}
