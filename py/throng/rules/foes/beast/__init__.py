"""The beast (Kos): its power is dealt round the Rampage Circle, or spent on one special attack."""

from throng.rules.foes.beast.kind import Beast
from throng.rules.foes.beast.power import BeastRulings
from throng.rules.foes.beast.sheet import Special

__all__ = ["Beast", "BeastRulings", "Special"]
