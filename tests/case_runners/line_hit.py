from tests.support.play import play, table_of
from throng.rules.d20.quick import QuickHit
from throng.rules.model import Sheet


def run(case):
    kind, hp, response = Sheet.find(case["kind"]), tuple(case["hp"]), case["response"]
    sheet = kind(count=len(hp), hp=hp, max_hp=tuple(max(1, each) for each in hp))
    if kind.spread_name:
        sheet = sheet.but(spread=str(case["spread"]))
    entries = [(case["damage"],)]
    if response != "normal":
        sheet = sheet.but(**{response: ("fire",)})
        entries.append((0,))  # "Fire", rather than "Any other"
    table = play(table_of(Foes=sheet), QuickHit(target=1, member=case["target"]), *entries)
    return list(table.fight[1].sheet.hp)
