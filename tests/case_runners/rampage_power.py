from tests.support.play import table_of
from throng.records.plain import load
from throng.rules.model import Sheet


def run(case):
    traits = {name: value for name, value in case.items() if name != "expect"}
    fight = table_of(Beast=load(Sheet, {"is": "beast", **traits})).fight
    return fight[1].sheet.power(fight)
