"""What a player has in place of the GM's panels."""

from throng.fight.roster import AddCondition, EndCondition, Harm, Heal
from throng.ui import offline
from throng.ui.handlers import handler
from throng.ui.parts import Part, part
from throng.ui.place import Hand, Panel
from throng.ui.state import App


@handler
def sit(app: App, id: int) -> None:
    """Pick a hero, or with 0 give one up."""
    app.open_copy.sit(id)
    app.go(hand=Hand(), panels=())


@handler
def menu(app: App, panel: Panel) -> tuple[str, Part]:
    return app.fight.name, part("player.menu", app.seat, app.settings, offline.status())


@handler
def panel(app: App, panel: Panel) -> tuple[str, Part]:
    me, mine = app.fight[panel.id], panel.id == app.seat.hero
    own = mine and app.seat.role == "snapshot"
    conditions = [
        (condition, EndCondition(me.id, None, place) if own else None)
        for place, condition in enumerate(me.conditions)
        if panel.member in (None, condition.member)
    ]
    commands = [Harm(me.id), Heal(me.id), AddCondition(me.id)] if own else []
    return me.called(panel.member), part("player.panel", app.fight, me, mine, commands, conditions[:50])
