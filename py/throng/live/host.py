"""The GM's end: it judges each call, and says how things stand."""

from throng.fight.action import Action, Progress, taken_back
from throng.fight.flow import Skip
from throng.fight.table import Dice, Table, read_step
from throng.fight.turns import moves_of
from throng.fight.update import Prefer
from throng.fight.view import for_player
from throng.live.envelope import Crypto, Post
from throng.live.messages import LARGE, MOST_DEVICES, Call, Invite, Receipt, Relay, State, moment
from throng.live.numbering import Numbering
from throng.live.view import LOOKED_AT, ask_of, live_view, open_to_players
from throng.records import Record, Refusal, field
from throng.rules.model import Aim

PRESENT_FOR = 25.0  # seconds after a device was last heard
NOT_DONE = "Something went wrong, so that was not done."


class Hosting(Record):
    """Saved with the fight, in the same write, so that a call and its receipt are never parted."""

    relay: Relay
    secret: str
    seed: str
    port: int = 0  # if set, the relay is on the page's own host
    epoch: int = field(0, high=LARGE)
    receipts: tuple[Receipt, ...] = field((), longest=MOST_DEVICES)
    numbering: Numbering = Numbering()

    def relay_at(self, host: str) -> Relay:
        return Relay(f"ws://{host}:{self.port}") if self.port else self.relay


class Host:
    def __init__(self, crypto: Crypto, hosting: Hosting, clock: int = 0) -> None:
        """The new epoch outranks all that was said before: by the clock, if the last one was never saved."""
        self.hosting = hosting.but(epoch=max(hosting.epoch + 1, clock))
        self.post = Post(crypto, hosting.secret, hosting.seed)
        self.owed = True  # someone waits to hear how things stand
        self._count = 0
        self._changed_at = 0
        self._told: State | None = None
        self._heard: dict[str, tuple[int, float]] = {}  # each device's last hello, and when it came

    def invite(self, host: str) -> Invite:
        return Invite(self.hosting.relay_at(host), self.hosting.secret, self.post.device)

    def present(self, now: float) -> set[str]:
        return {device for device, (_, when) in self._heard.items() if now - when < PRESENT_FOR}

    def holders(self) -> dict[int, str]:
        """The device that holds each claimed hero."""
        return {receipt.hero: receipt.device for receipt in self.hosting.receipts if receipt.hero}

    def release(self, hero: int) -> None:
        receipts = (each.but(hero=0) if each.hero == hero else each for each in self.hosting.receipts)
        self.hosting = self.hosting.but(receipts=tuple(receipts))

    def meet(self, table: Table) -> bool:
        """Number whoever has come into sight. Gives whether that must be saved before it is announced."""
        numbering = self.hosting.numbering.met(table)
        if new := numbering is not self.hosting.numbering:
            self.hosting = self.hosting.but(numbering=numbering)
        return new

    def announce(self, table: Table | None, *, exact: bool = False) -> bytes:
        """For the "state" topic. With no table, it says that this link has ended."""
        if table:
            self.meet(table)
        numbering = self.hosting.numbering
        view = live_view(table, numbering, exact=exact) if table else None
        state = State(self.hosting.epoch, 0, view, tuple(map(numbering.told, self.hosting.receipts)))
        self._count, self.owed = self._count + 1, False
        if state != self._told:
            self._told, self._changed_at = state, self._count
        return self.post.seal("state", state.but(count=self._count))

    def receive(self, data: bytes, table: Table, dice: Dice, now: float) -> Table:
        opened = self.post.open("calls", Call, data)
        if not opened:
            return table
        numbering = self.hosting.numbering
        device, call = opened[0], numbering.heard(opened[1])
        receipts = {receipt.device: receipt for receipt in self.hosting.receipts}
        if call.op == "hello":
            self._greet(device, call, now)
        elif device in receipts or len(receipts) < MOST_DEVICES:
            self.owed = True
            last = receipts.get(device) or Receipt(device)
            if call.number > last.number:
                receipt = Receipt(device, call.number, call.id, "", last.hero)
                try:
                    if call.op == "sit":
                        receipt = receipt.but(hero=self._seat(call.hero, last.hero, table))
                    else:
                        table = _obey(call, last.hero, table, dice, numbering)
                except Refusal as refusal:
                    receipt = receipt.but(refusal=str(refusal)[:300])
                except LookupError, ValueError, TypeError, ArithmeticError:  # or it would be sent for ever
                    receipt = receipt.but(refusal=NOT_DONE)
                self.hosting = self.hosting.but(receipts=tuple((receipts | {device: receipt}).values()))
        return table

    def retract(self, before: Hosting) -> None:
        """Refuse the calls taken since `before`, whose changes could not be kept."""
        receipts = (
            each if each in before.receipts else each.but(refusal=NOT_DONE) for each in self.hosting.receipts
        )
        self.hosting = self.hosting.but(receipts=tuple(receipts))

    def _greet(self, device: str, hello: Call, now: float) -> None:
        self.owed |= (hello.epoch, hello.count) < (self.hosting.epoch, self._changed_at)
        known = device in self._heard or len(self._heard) < MOST_DEVICES
        if known and hello.epoch == self.hosting.epoch and hello.number > self._heard.get(device, (0, 0))[0]:
            self._heard[device] = hello.number, now

    def _seat(self, hero: int, held: int, table: Table) -> int:
        if not _is_hero(hero, table):
            raise Refusal("That hero is no longer in the fight.")
        if held != hero and _is_hero(held, table):
            raise Refusal("You have a hero already. The GM can release it.")
        if held != hero and hero in self.holders():
            raise Refusal("Another device has that hero. The GM can release it.")
        return hero


def _is_hero(id: int, table: Table) -> bool:
    """After Undo, a claimed hero's id may pass to a foe."""
    return any(each.id == id for each in table.fight.heroes)


def _answered(call: Call, hero: int, table: Table, numbering: Numbering) -> Progress:
    """The action that an answer was given for. One like it may have begun since that one ended."""
    since = table.steps[call.seen : table.done]
    if 0 <= call.seen <= table.done and len(since) <= LOOKED_AT:
        finished = {read_step(step)[0].actor for step in since}
        for each in open_to_players(table):
            request = each.request
            asked = request and request.who == hero and ask_of(each, request, numbering, exact=False)
            if asked and asked.token == call.token and each.action.command.owner not in finished:
                return each
    raise Refusal("That roll is no longer wanted.")


def _obey(call: Call, hero: int, table: Table, dice: Dice, numbering: Numbering) -> Table:
    if not _is_hero(hero, table):
        raise Refusal("Pick a hero first.")
    if call.op == "play":
        return _play(call, hero, table, dice)
    progress = _answered(call, hero, table, numbering)
    owner = progress.action.command.owner
    if call.op == "enter":
        return table.enter(owner, dice, call.faces, call.said)
    if call.op == "unpick":
        return table.unpick(owner, call.faces[0] if call.faces else -1, dice)
    if call.op == "roll" or (call.op == "roll rest" and owner != hero):
        return table.roll(owner, dice)
    if call.op == "roll rest":
        return table.roll_rest(owner, dice)
    entered = [request.who for request, answer, _ in progress.answered if not answer.unasked]
    mine = (
        progress.begun.faces or entered[-1:] == [hero] or (owner == hero and not taken_back(progress.action))
    )
    if not mine:
        raise Refusal("Only the GM can take that back.")
    return table.back(owner, dice)


def _play(call: Call, hero: int, table: Table, dice: Dice) -> Table:
    fight, move = table.fight, call.move
    if not move or move.actor != hero:
        raise Refusal("You can act only for your own hero.")
    if isinstance(move, Prefer):
        if any(each.command.owner == hero for each in table.actions):
            raise Refusal("Finish your roll first.")
        return table.play(move, dice)
    if call.moment != moment(fight, hero) or fight.ending:
        raise Refusal("The fight moved on before that arrived, so it was not done.")
    if any(each.command.owner == hero for each in table.actions):
        raise Refusal("Your last action is still waiting for a roll.")
    target = getattr(move, "target", 0)
    aimed = fight[hero].but(aim=Aim(target, None, getattr(move, "weapon", None) or 0))
    if target and target not in (each.id for each in fight.groups if not each.hidden):
        raise Refusal("That foe is no longer in the fight.")
    offered = [each for each in moves_of(fight, aimed) if type(each) is type(move)]
    if not hasattr(move, "target"):  # it has nothing to choose, and a refusal might name a hidden group
        offered = [each for each in offered if each == move]
    if not (isinstance(move, Skip) or (offered and for_player(fight, move))):
        raise Refusal("Only the GM can do that.")
    return table.advance(Action(move, dice=call.dice), dice)
