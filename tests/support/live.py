"""A live table in plain Python, on libsodium in place of the page's libraries."""

import hmac

from nacl import bindings
from nacl.exceptions import CryptoError
from nacl.signing import SigningKey, VerifyKey

from tests.support.play import answer_at_random
from throng.live.envelope import new_key
from throng.live.guest import Guest, Visit
from throng.live.host import Host, Hosting
from throng.live.messages import Relay
from throng.live.numbering import Numbering
from throng.live.remote import RemoteTable
from throng.live.view import live_view

RELAY = Relay("ws://127.0.0.1:1")


class Sodium:
    def derive(self, secret, info):
        return hmac.digest(hmac.digest(b"", secret, "sha256"), info + b"\x01", "sha256")  # RFC 5869

    def encrypt(self, key, nonce, plain):
        return bindings.crypto_aead_xchacha20poly1305_ietf_encrypt(plain, None, nonce, key)

    def decrypt(self, key, nonce, sealed):
        try:
            return bindings.crypto_aead_xchacha20poly1305_ietf_decrypt(sealed, None, nonce, key)
        except CryptoError:
            return None

    def public_key(self, seed):
        return bytes(SigningKey(seed).verify_key)

    def sign(self, seed, message):
        return SigningKey(seed).sign(message).signature

    def verify(self, public_key, signature, message):
        try:
            return VerifyKey(public_key).verify(message, signature) is not None
        except CryptoError:
            return False


def view_of(table, *, exact):
    """What a table begun just now would show."""
    return live_view(table, Numbering().met(table), exact=exact)


def screen(guest):
    """The table as a player's screen has it. Its calls wait in the outbox."""
    return RemoteTable.showing(guest.visit.state.view, guest.receipt.hero, guest.call, guest.visit.outbox)


def tap_pad(guest, source, dice):
    """One legal entry on a player's pad: mostly a face."""
    table = screen(guest)
    asked = table.waiting[0]
    if asked.request.dice and source.random() < 0.8:
        face = source.randint(1, asked.request.dice[len(asked.begun.faces)])
        table.enter(asked.action.command.owner, dice, (face,))
    else:
        answer_at_random(table, source, dice)


class Party:
    """A GM and players whose messages arrive at once."""

    def __init__(self, table, dice, exact=False):
        self.table, self.dice, self.exact = table, dice, exact
        self.host = Host(Sodium(), Hosting(RELAY, new_key(), new_key()))
        self.guests = []

    def join(self, hero=0):
        guest = Guest(Sodium(), Visit(self.host.invite("gm"), new_key()))
        self.guests.append(guest)
        self.announce()
        if hero:
            self.call(guest, "sit", hero=hero)
        return guest

    def announce(self):
        data = self.host.announce(self.table, exact=self.exact)
        for guest in self.guests:
            guest.receive(data)
        return data

    def deliver(self, data, now=0.0):
        self.table = self.host.receive(data, self.table, self.dice, now)

    def call(self, guest, op, **details):
        """Gives the message that was sent."""
        guest.call(op, **details)
        data = guest.waiting()
        self.deliver(data)
        self.announce()
        return data

    def remote(self, guest):
        """The table as this player's screen has it. Its calls arrive at once."""
        view = guest.visit.state.view

        def call(op, **details):
            self.call(guest, op, **details)

        return RemoteTable.showing(view, guest.receipt.hero, call)

    def settle(self, guest):
        """Carry the calls that are waiting, and their answers."""
        while data := guest.waiting():
            self.deliver(data)
            self.announce()

    def reload_gm(self):
        self.host = Host(Sodium(), self.host.hosting)
