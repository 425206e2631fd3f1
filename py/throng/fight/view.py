"""What players may see. Whatever is hidden is left out here, so that it never leaves the GM's device."""

from throng.rules.model import Aim, Fight, Fighter, Noted
from throng.rules.scene import Move


def _seen(fight: Fight, fighter: Fighter, exact: bool) -> Fighter:
    fighter = fighter.but(notes="")
    if exact or fighter.sheet.is_hero:
        return fighter
    veiled, glimpse = fighter.sheet.veiled(fight), fighter.sheet.glimpse(fight)
    return fighter.but(sheet=veiled, glimpse=glimpse, initiative=None, aim=Aim())


def players_view(fight: Fight, *, exact: bool) -> Fight:
    """The fight without notes or unrevealed groups, and unless `exact`, without foes' figures."""
    fighters = tuple(_seen(fight, each, exact) for each in fight.fighters if not each.hidden)
    ids = {each.id for each in fighters}
    return fight.but(
        fighters=fighters,
        last_id=max(ids, default=0),
        turn=fight.turn if fight.turn in ids else 0,
        needs=tuple(each for each in fight.needs if exact and {each.attacker, each.target} <= ids),
    )


def snapshot(fight: Fight, *, exact: bool) -> Fight:
    """The view for a player link: no turn order, nor anything else that is soon out of date.

    Fighters are numbered afresh, since a gap would betray an unrevealed group.
    """
    view = players_view(fight, exact=exact)
    fighters = []
    for id, each in enumerate(sorted(view.fighters, key=lambda each: (not each.sheet.is_hero, each.id)), 1):
        conditions = tuple(Noted(member=c.member, name=c.words(fight)[:40]) for c in each.conditions)
        fighters.append(each.but(id=id, initiative=None, aim=Aim(), conditions=conditions))
    return Fight(fight.name, fight.core, tuple(fighters), len(fighters), fight.round, rulings=fight.rulings)


def for_player(fight: Fight, move: Move) -> bool:
    """Whether a player at a live table may make this move. Damage with no roll behind it is the GM's."""
    target = fight.get(getattr(move, "target", 0))
    called = target.sheet.table_moves(fight, target, move.actor, None) if target else []
    return move.by_player and not move.real_dice and move not in called
