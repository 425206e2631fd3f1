"""What the tray offers when no roll is waited for."""

from throng.dice.requests import GM
from throng.fight.turns import moves_of
from throng.fight.view import for_player
from throng.records import Record
from throng.records.record import fields
from throng.rules.model import Aim, Fight, Fighter
from throng.rules.scene import Move
from throng.ui.place import Hand

SHORT_TARGET = 20  # characters


class Offer(Record):
    actor: Fighter | None = None  # none where the table keeps its own turns
    moves: tuple[Move, ...] = ()  # the main one first

    @property
    def target(self) -> int:
        """The group that the main move is against."""
        return getattr(self.moves[0], "target", 0) if self.moves else 0

    def summary(self, fight: Fight) -> str:
        """The main move in words. A short target stays on one line, and a long one with its number."""
        what, arrow, target = self.moves[0].summary(fight).partition("→ ")
        words = target.split(" ") if len(target) <= SHORT_TARGET else target.rsplit(" ", 1)
        return what + "\N{NO-BREAK SPACE}".join(["→", *words]) if arrow else what

    def labels(self, fight: Fight) -> tuple[str, ...]:
        return tuple([move.button(fight) for move in self.moves[1:]])


def offer(fight: Fight, hand: Hand) -> Offer:
    role = hand.seat.role
    actor = fight.get(hand.acting or fight.turn if role == "gm" else hand.seat.hero)
    if actor and hand.aim:
        actor = actor.but(aim=hand.aim)
    if actor and role == "snapshot":
        foes = sorted(fight.standing_groups, key=lambda group: group.id != actor.aim.target)
        moves = foes[0].sheet.calls(fight, foes[0], actor) if foes else []
    elif fight.ending or (role != "gm" and not (actor and actor.id in (fight.turn, hand.acting))):
        return Offer()
    elif actor:
        moves = [move for move in moves_of(fight, actor) if role == "gm" or for_player(fight, move)]
    else:
        aim = hand.aim or Aim(hand.looking)
        targets = sorted(fight.standing_groups, key=lambda group: group.id != aim.target)
        member = aim.member if targets and aim.member in targets[0].sheet.living() else None
        moves = targets[0].sheet.table_moves(fight, targets[0], GM, member) if targets else []
    if moves and hand.draft:
        moves[0] = _drafted(moves[0], hand.draft)
    return Offer(actor, (*moves[:1], *(move for move in moves[1:] if not move.on_card)))


def _drafted(usual: Move, draft: Move) -> Move:
    """The draft's own choices, with the target and weapon that are chosen now."""
    if draft.actor != usual.actor:
        return usual
    aimed = fields(Aim).keys() & fields(type(draft)).keys() & fields(type(usual)).keys()
    if type(draft) is not type(usual) and "target" in aimed:
        return usual
    return draft.but(**{name: getattr(usual, name) for name in aimed})
