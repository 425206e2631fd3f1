from tests.support.play import play, table_of
from throng.rules.d20.quick import Area, QuickHit
from throng.rules.foes.horde import Horde


def run(case):
    table = table_of(Foes=Horde(count=case["count"], hit_points=str(case["hp"]), tally=case["tally"]))
    if case["caught"] is None:
        table = play(table, QuickHit(target=1), (case["damage"],))
    else:
        none_saved = [(0,)] if case["caught"] else []
        table = play(table, Area(target=1), (case["damage"],), (case["caught"],), *none_saved)
    horde = table.fight[1].sheet
    return {"count": horde.left, "tally": horde.tally}
