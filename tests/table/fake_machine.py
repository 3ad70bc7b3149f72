"""What the simulation puts in place of a machine: its clock and timers, its network, and what its disk keeps."""

from functools import partial

from rummy_lan.net.errors import Hangup
from rummy_lan.store.games import Games
from rummy_lan.table.protocol.advert import read_advert

FULL = 2  # SQLite's `synchronous`, from which a commit survives a power cut


class Disk(Games):
    """The real store, in memory. A power cut keeps what SQLite was told to sync, and all that came before it."""

    def __init__(self, on_step, kept=()):
        super().__init__(None)
        for saves in kept:
            super().save(saves)
        self.written, self._synced, self._on_step = list(kept), len(kept), on_step

    def save(self, saves, durable=True):
        if saves:
            self._on_step()
            super().save(saves, durable)
            self.written.append(list(saves))
            if self._db.execute("PRAGMA synchronous").fetchone()[0] >= FULL:
                self._synced = len(self.written)
            self._on_step()

    def after_power_cut(self):
        return Disk(self._on_step, self.written[: self._synced])

    def backup(self):
        return Disk(self._on_step, self.written)


class Timer:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None

    def __call__(self):
        if self.callback:
            self.callback()


class Process:
    """One run of the program: the runtime's System and Network. Nothing of it runs once the machine has another."""

    def __init__(self, machine):
        self.machine, self.world = machine, machine.world
        self.listener = self.socket = None

    @property
    def is_running(self):
        return self.machine.process is self

    def time(self):
        return self.world.now

    def date(self):
        return self.world.now + self.machine.clock_offset

    def entropy(self, size):
        return self.world.chance.randbytes(size)

    def call_later(self, delay, callback):
        timer = Timer(callback)
        self.world.soon(self.machine, timer, after=max(delay, 0))
        return timer

    def in_background(self, work, then):
        return self.call_later(0, lambda: then(work()))

    def listen(self, secret, ports, guests):
        self.listener = Listener(self, guests)
        return self.listener

    def connect(self, to, secret, on_message, on_closed):
        self.socket = Socket(self, to.curve_key, on_message, on_closed)
        return self.socket

    def browse(self, on_change):
        return Tables(self)

    def own_addresses(self):
        return set()


class Listener:
    port, addresses, discoverable = 1, (), True

    def __init__(self, process, guests):
        self.process, self.guests, self.sockets, self.listing = process, guests, {}, None

    def send(self, messages):
        machine = self.process.machine
        for connection, data in messages:
            socket = self.sockets[connection]
            machine.world.watch(machine, socket.process.machine, data)
            if data := machine.tampered(data, socket.process.machine):
                machine.world.carry(machine, socket.process.machine, partial(socket.receive, data))

    def receive(self, socket, data):
        if self.process.is_running and self.process.listener is self:
            self.guests.receive(socket.id, socket.process.machine.identity.curve_key, data)
            self.guests.flush()

    def advertise(self, fields):
        self.listing = read_advert(fields, "", self.port)

    def close(self):
        self.process.listener = None


class Socket:
    def __init__(self, process, curve_key, on_message, on_closed):
        self.process, self.id, self.is_open = process, b"%d" % next(process.world.serials), True
        self._on_message = on_message
        self.peer = next(
            (x for x in process.world.listeners(process.machine) if x.guests.table.curve_key == curve_key), None
        )
        if self.peer and self.peer.guests.admits(process.machine.identity.curve_key):
            self.peer.sockets[self.id] = self
        else:
            why, delay, self.peer = *((Hangup.REFUSED, 0) if self.peer else (Hangup.UNREACHABLE, 1)), None
            process.call_later(delay, lambda: self.is_open and on_closed(why))

    def send(self, data):
        machine = self.process.machine
        if self.peer and (data := machine.tampered(data, None)):
            machine.world.carry(machine, self.peer.process.machine, partial(self.peer.receive, self, data))

    def receive(self, data):
        if self.is_open and self.process.is_running:
            self.process.machine.heard.append(data)
            self._on_message(data)

    def close(self):
        self.is_open = False


class Tables:
    def __init__(self, process):
        self._machine = process.machine

    @property
    def listings(self):
        return [listener.listing for listener in self._machine.world.listeners(self._machine)]

    def close(self):
        pass
