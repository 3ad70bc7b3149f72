"""Ways for a machine in a test to misbehave."""

from rummy_lan.table.ledger.record import check_record
from rummy_lan.table.protocol.codec import encode
from rummy_lan.table.protocol.entries import Post, Posted, Share
from rummy_lan.table.protocol.messages import Entries, Submit


def send_entry(host, guest, raw, index):
    guest.hear_raw(Entries(guest.ledger.log.game, index, [raw], False))


def forge(host, guest, body):
    """The host signs an entry that its own ledger has not passed, and sends it to one guest."""
    log = guest.ledger.log
    send_entry(host, guest, log.sign(body, host.identity)[0], len(log))


def by_host(act):
    return Post(-1, encode(Posted(act)))


def rewrite_entries(monkeypatch, host, change):
    """Each entry that the host is about to write goes through `change` first."""
    ledger = host.table.ledger
    write = ledger.write
    monkeypatch.setattr(ledger, "write", lambda body, identity: write(change(body), identity))


def rewrite_shares(guest, stage, change):
    """The guest changes its shares at that stage of the deal, and signs the result. None withholds them."""

    def tamper(message, _):
        live = guest.ledger and guest.ledger.live
        if not (isinstance(message, Submit) and live and live.deal.stage == stage):
            return message
        if not isinstance(act := message.post.read(), Share):
            return message
        data = change(act.data)
        return data and Submit(message.reply_to, guest.ledger.post(message.post.party, Share(data), guest.identity))

    guest.tamper = tamper


def audit_of(machine):
    machine.session._driver.save()
    return check_record(machine.games.record(machine.guest.replica.game))
