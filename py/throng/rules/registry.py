"""Where each kind lives. A module is imported when a fight first names it."""

from importlib import import_module

from throng.records import Tagged

# A kind's tag and its module, in the order that set-up offers them.
KINDS = {
    "hero": "d20.hero",
    "mob": "foes.mob",
    "swarm": "foes.swarm",
    "pack": "foes.pack",
    "single": "foes.single",
    "swarm-x": "foes.swarm_x",
    "beast": "foes.beast",
    "berserker": "foes.berserker",
    "horde": "foes.horde",
    "swarm-5e": "foes.swarm_5e",
    "storyteller-hero": "storyteller.hero",
    "storyteller-swarm": "foes.storyteller_swarm",
}

# Modules that several kinds share.
SHARED = {
    "d20": "d20.hero",
    "line": "d20.line_edits",
    "crowd": "d20.crowd",
    "call": "d20.call",
    "storyteller": "storyteller.hero",
}


class Registered(Tagged):
    """A record whose tag begins with the name of its module's line above, as in "pack.turn"."""

    @classmethod
    def summon(cls, tag: str) -> None:
        if module := (KINDS | SHARED).get(tag.partition(".")[0]):
            import_module(f"throng.rules.{module}")
