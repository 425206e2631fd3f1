"""What players may see. Whatever is hidden is left out here, so that it never leaves the GM's device."""

from throng.fight.ids import with_ids
from throng.rules.model import Aim, Fight, Fighter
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
    in_sight = {kind for each in fighters for kind in each.sheet.rulings}
    return fight.but(
        fighters=fighters,
        rulings=tuple(each for each in fight.rulings if type(each) in in_sight),
        melees=tuple(each for each in fight.melees if {each.hero, each.foe} <= ids),
        last_id=max(ids, default=0),
        turn=fight.turn if fight.turn in ids else 0,
        needs=tuple(each for each in fight.needs if exact and {each.attacker, each.target} <= ids),
    )


def renumbered(fight: Fight, ids: dict[int, int]) -> Fight:
    """A fight with no turn order, under new ids. It keeps only the melees that a condition may rest on."""
    fighters = tuple(
        each.but(conditions=tuple(one.but(rounds=None, since=0) for one in each.conditions))
        for each in fight.fighters
    )
    afflicted = {each.id for each in fighters if each.conditions}
    melees = tuple(each for each in fight.melees if each.hero in afflicted)
    last_id = max((ids[each.id] for each in fighters), default=0)
    bare = Fight(fight.name, fight.core, fighters, last_id, fight.round, melees=melees, rulings=fight.rulings)
    return with_ids(bare, lambda id: ids.get(id, 0))


def snapshot(fight: Fight, *, exact: bool) -> Fight:
    """The view for a player link: no turn order, nor anything else that is soon out of date.

    Fighters are numbered afresh, since a gap would betray an unrevealed group.
    """
    view = players_view(fight, exact=exact)
    fighters = tuple(
        each.but(
            sheet=each.sheet.timeless(),
            initiative=None,
            aim=Aim(),
            conditions=tuple(one for one in each.conditions if not one.lapsed(view, each)),
        )
        for each in sorted(view.fighters, key=lambda each: (not each.sheet.is_hero, each.id))
    )
    return renumbered(view.but(fighters=fighters), {each.id: id for id, each in enumerate(fighters, 1)})


def for_player(fight: Fight, move: Move) -> bool:
    """Whether a player at a live table may make this move. Damage with no roll behind it is the GM's."""
    target = fight.get(getattr(move, "target", 0))
    called = target.sheet.table_moves(fight, target, move.actor, None) if target else []
    return move.by_player and not move.real_dice and move not in called
