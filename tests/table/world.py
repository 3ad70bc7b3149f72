"""Hosts and guests in memory, on a seeded clock and network, talking through the real encoding."""

import heapq
import random
from dataclasses import dataclass
from itertools import count

from rummy_lan.bots import make_bot
from rummy_lan.fair import private
from rummy_lan.fair.keys import Identity, table_id
from rummy_lan.rules import RULESETS, read_moves
from rummy_lan.store.games import Games
from rummy_lan.table.guest.machine import Guest
from rummy_lan.table.guest.projection import snapshot_of
from rummy_lan.table.guest.reconnect import Reconnect
from rummy_lan.table.host.machine import LOCAL, Host
from rummy_lan.table.host.requests import set_new_code
from rummy_lan.table.host.table import Table
from rummy_lan.table.protocol.advert import advert_of, read_advert
from rummy_lan.table.protocol.codec import decode, encode
from rummy_lan.table.protocol.messages import Begin, FromGuest, FromHost, Ready, Settings
from rummy_lan.table.saves import SavedTable, Seed, TableAddress
from rummy_lan.table.succession import charter_to_take_over

ONE_ROUND = RULESETS["classic"].changed(rounds=1)
TWO_ROUNDS = RULESETS["classic"].changed(rounds=2)
TICK = 0.5
REDIAL_AFTER = 2.0


@dataclass
class Weather:
    loss: float = 0.0
    repeats: float = 0.0
    delay: float = 0.0


class Crash(Exception):
    pass


class Machine:
    """One computer: a disk that outlives its process, a guest, and perhaps a host."""

    def __init__(self, world, name, playing=True, auto=True):
        self.world, self.name, self.playing, self.auto = world, name, playing, auto
        self.identity = Identity(world.chance.randbytes(32))
        self.games, self._written, self._synced = Games(None), [], 0
        self.host = self.guest = self.table = self.bookmark = self.connection = None
        self.code_key = b""
        self.events, self.heard = [], []
        self.cut_off, self.sends_ready = False, True
        self.tamper = None  # a cheat's hook: it may change or drop each message that this machine sends
        self.deal = None  # another cheat's hook: what this machine's host deals with
        self._dialled = self._readied = None

    @property
    def snapshot(self):
        return snapshot_of(self.guest)

    @property
    def ledger(self):
        return self.guest.ledger

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def open_table(self, charter, resuming=None):
        world = self.world
        self.table = Table(
            self.identity, self.name, charter, self.games.recall, world.now, world.chance.randbytes, self.deal
        )
        self.host, self.guest = Host(self.table), None
        self.bookmark = TableAddress(self.table.curve_key, "", 0, bool(charter.code))
        if not charter.headless:
            self.guest = self._new_guest(resuming)
            self.guest.connected(self.table.curve_key, world.now)
            self._send(self.guest.hello(self.table.curve_key))
        self.flush()

    def visit(self, bookmark, resuming=None):
        self.host, self.bookmark, self.guest = None, bookmark, self._new_guest(resuming)
        self._reconnect = Reconnect(self.guest, bookmark)
        self.guest.contact.expect(self.world.now)
        self._dial()

    def take_over(self):
        charter = charter_to_take_over(self.ledger, self.guest.status, self.games.address, self.world.chance.randbytes)
        self.open_table(charter, self.ledger.log.game)

    def ask(self, request):
        self.guest.ask(request)
        self.flush()
        self.world.settle()

    def say_raw(self, message):
        self._send(message if isinstance(message, bytes) else encode(FromGuest(message)))
        self.world.settle()

    def quit(self):
        self.guest.leave()
        self.flush()
        self.world.settle()
        self.guest = None

    def crash(self, power_cut=False):
        self.host = self.guest = self.connection = None
        if power_cut:
            self.games, self._written = Games(None), self._written[: self._synced]
            for saves in self._written:
                self.games.save(saves)

    def restart(self):
        """What `rummy resume` does; with no game to resume, what its person would."""
        last = next(iter(self.games.summaries(limit=1)), None)
        game = last.game if last else None
        if charter := self.games.saved_table(table_id(self.bookmark.curve_key)):
            self.open_table(charter, game)
        elif self.table and not self.table.charter.predecessors:
            self.open_table(SavedTable(self.table.charter.secret, self.table.charter.settings))
        else:
            self.visit((last and self.games.address(last.table)) or self.bookmark, game)

    def tick(self):
        now = self.world.now
        if self.host:
            self.host.tick(now)
            if self.guest:
                self.guest.ping(now)
        elif self.guest:
            self.guest.tick(now)
            if not self.guest.is_connected and not self.guest.ending and now - self._dialled >= REDIAL_AFTER:
                self._dial()
        self.flush()

    def deliver(self, sender, connection, data, to_host):
        now = self.world.now
        if to_host and self.host and (connection == LOCAL or self.host.admits(sender.identity.curve_key)):
            self.host.receive(connection, sender.identity.curve_key, data, now)
        elif not to_host and self.guest and connection == (LOCAL if self.host else self.connection):
            if self._target and not self.host:
                self.guest.connected(self._target.curve_key, now)
                self._save([self._target], durable=False)
                self._reconnect.reached(self._target)
                self._target = None
            self.heard.append(data)
            self.guest.receive(data, now)
        self.flush()

    def flush(self):
        if self.host:
            self._flush_host()
        if self.guest:
            self._flush_guest()

    def _flush_host(self):
        saves, sends = self.host.drain()
        self._save(saves, durable=True)
        for connection, data in sends:
            self.world.watch(self, connection, data)
            if data := self._tampered(data, FromHost, connection):
                self.world.carry(
                    self, self if connection == LOCAL else self.world.ends[connection], connection, data, False
                )
        if self.host.wake_at == self.world.now:
            self.world.soon(self, self.tick)
        if turn := self.host.bot_turn():
            self.world.soon(self, self._bot_move, self.host, turn)

    def _bot_move(self, host, turn):
        if host is self.host and (now_due := host.bot_turn()) and now_due[0] == turn[0]:
            host.play_for_bot(turn[0], self.world.bot.choose(turn[1]), self.world.now)
            self.flush()

    def _flush_guest(self):
        guest = self.guest
        if (self.auto or guest.has_stand_in) and (turn := guest.turn()):
            guest.play([self.world.bot.choose(turn[1])], by_bot=guest.has_stand_in)
        between = guest.arrived and guest.in_game and guest.ledger.live is None
        if self.auto and self.sends_ready and between and self._readied != (guest.status, guest.ledger.checkpoint):
            self._readied = guest.status, guest.ledger.checkpoint
            guest.ask(Ready())
        out = guest.drain()
        self._save([save for save in out.saves if not self.host or isinstance(save, Seed)], out.durable)
        self.events += out.events
        if not self.host:
            self.bookmark = self._reconnect.home
        for data in out.sends:
            self._send(data)

    def _save(self, saves, durable):
        if saves:
            self.world.step(self)
            self.games.save(saves, durable)
            self._written.append(saves)
        if durable:
            self._synced = len(self._written)
        if saves:
            self.world.step(self)

    def _new_guest(self, resuming):
        self._target = None
        return Guest(self.identity, self.name, self.playing, self.games.recall, resuming, self.world.chance.randbytes)

    def _dial(self):
        world, guest = self.world, self.guest
        self._target = self._reconnect.best_guess(world.listings(), world.now)
        self.connection, self._dialled = b"%d" % next(world.serials), world.now
        world.ends[self.connection] = self
        self._peer = next((m for m in world.machines if m.host and m.table.curve_key == self._target.curve_key), None)
        self._peer_process = self._peer and self._peer.host
        self._send(guest.hello(self._target.curve_key, self.code_key))

    def _send(self, data):
        if not (data := self._tampered(data, FromGuest, None)):
            return
        if self.host:
            self.world.carry(self, self, LOCAL, data, True)
        elif self._peer and self._peer.host is self._peer_process:
            self.world.carry(self, self._peer, self.connection, data, True)

    def _tampered(self, data, wrapper, connection):
        if self.tamper is None or (self.host and wrapper is FromGuest):
            return data
        message = self.tamper(decode(data, wrapper).message, self.world.ends.get(connection, self))
        return message and encode(wrapper(message))


class World:
    def __init__(self, seed=0, weather=None):
        self.chance, self.weather = random.Random(seed), weather or Weather()
        self.bot = make_bot("casual", seed)  # it breaks ties by chance, so no two worlds may share it
        self.now, self.machines, self.ends = 1000.0, [], {}
        self.serials = count()
        self.step = lambda machine: None  # called just before and just after each save; may raise Crash
        self.watch = lambda machine, connection, data: None  # sees all that a host sends
        self.on_crash = None
        self._agenda, self._next_tick = [], self.now + TICK

    def machine(self, name, **options):
        self.machines.append(Machine(self, name, **options))
        return self.machines[-1]

    def host(self, name="Ann", rules=ONE_ROUND, private_table=False, headless=False, auto=True, deal=None, **settings):
        charter = SavedTable(self.chance.randbytes(32), Settings("Kitchen", rules, **{"pace": 0.0, **settings}))
        charter.headless = headless
        if private_table:
            set_new_code(charter, self.chance.randbytes)
        machine = self.machine(name, auto=auto)
        machine.deal = deal
        self.soon(machine, machine.open_table, charter, even_if_down=True)
        self.settle()
        return machine

    def guest(self, name, host, code=None, settle=True, **options):
        machine = self.machine(name, **options)
        machine.code_key = private.key_from_code(code, host.table.charter.salt) if code else b""
        machine.visit(host.bookmark)
        if settle:
            self.settle()
        return machine

    def listings(self):
        return [read_advert(advert_of(m.table), "", 0) for m in self.machines if m.host and not m.cut_off]

    def carry(self, sender, receiver, connection, data, to_host):
        weather, chance = self.weather, self.chance
        if sender is receiver:
            self.soon(receiver, receiver.deliver, sender, connection, data, to_host)
        elif not (sender.cut_off or receiver.cut_off) and chance.random() >= weather.loss:
            for _ in range(1 + (chance.random() < weather.repeats)):
                late = weather.delay * chance.random() ** 8
                self.soon(receiver, receiver.deliver, sender, connection, data, to_host, after=late)

    def soon(self, machine, action, *arguments, after=0.0, even_if_down=False):
        """Unless the machine's process has ended by then."""
        process = None if even_if_down else (machine.host, machine.guest)
        heapq.heappush(self._agenda, (self.now + after, next(self.serials), machine, process, action, arguments))

    def settle(self):
        """Do all that takes no time."""
        self.run(until=lambda: not self._agenda or self._agenda[0][0] > self.now)

    def wait(self, seconds):
        end = self.now + seconds
        self.run(until=lambda: self.now >= end, limit=seconds + 1)
        self.settle()

    def run(self, until, limit=600):
        deadline = self.now + limit
        for _ in range(2_000_000):
            if until():
                return
            assert self.now < deadline, "what was awaited did not happen"
            if not self._agenda or self._agenda[0][0] > self._next_tick:
                self.now, self._next_tick = self._next_tick, self._next_tick + TICK
                for machine in self.machines:
                    self.soon(machine, machine.tick)
                continue
            when, _, machine, process, action, arguments = heapq.heappop(self._agenda)
            self.now = max(self.now, when)
            try:
                if process in (None, (machine.host, machine.guest)):
                    action(*arguments)
            except Crash:
                self.on_crash(machine)
        raise AssertionError("the machines never fell quiet")

    def finish(self, *machines):
        """Run until these machines, or all that are up, have seen the end of the game."""
        watched = machines or [machine for machine in self.machines if machine.guest]
        self.run(until=lambda: all(m.guest.ending or (m.ledger and m.ledger.game.over) for m in watched))
        self.settle()


def seated(*names, seed=0, auto=True, start=True, **table):
    """A world, its host Ann, and these guests. Unless they are `auto`, nobody moves."""
    world = World(seed)
    host = world.host(auto=auto, **table)
    guests = [world.guest(name, host, code=host.table.charter.code, auto=auto) for name in names]
    if start:
        host.ask(Begin())
    return world, host, *guests


def move(machine, *texts):
    for text in texts:
        machine.guest.play(read_moves(text, machine.snapshot.view))
        machine.flush()
        machine.world.settle()


def take_a_turn(machine):
    move(machine, "draw")
    move(machine, f"discard {machine.snapshot.drawn}")


def undo(machine):
    machine.guest.replica.undo()
    machine.flush()
    machine.world.settle()


def set_auto(world, auto):
    for machine in world.machines:
        machine.auto = auto


def first_round(world, machine):
    """Wait for its outcome, as that machine sees it."""
    world.run(until=lambda: machine.ledger and machine.ledger.outcomes)
    return machine.ledger.outcomes[0]


def play_on(world):
    set_auto(world, True)
    world.finish()
