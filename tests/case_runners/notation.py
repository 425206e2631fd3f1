from tests.support.play import play, table_of
from throng.fight.flow import FreeRoll
from throng.records import Refusal


def run(case):
    try:
        table = play(table_of(), FreeRoll(case["text"]), *case["faces"])
    except Refusal:
        return "refused"
    return int(table.latest.events[0].total.replace("−", "-").replace(",", ""))
