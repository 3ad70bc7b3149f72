"""The strongest bot: it lists the ways to end its turn, forecasts the round after each, and takes the best."""

from collections.abc import Iterator
from typing import NamedTuple

from ...rules import DRAW, TAKE, Card, Move, Round, View, way_out
from ..casual import next_lay
from .features import HandFeatures, table_features
from .neural_net import NeuralNet, fitted
from .odds import Odds
from .win_chance import WinChance

_SHORTLIST = 4  # discards that are put to the network
_CLOSE_ENOUGH = 0.55  # the share of the best discard's promise that another must keep
_IMPROVEMENT = 1.1


class Option(NamedTuple):
    """A way to go on. `moves` runs to the discard, or only to the draw if that card is unknown."""

    worth: float
    moves: tuple[Move, ...]
    features: tuple[list[float], list[float]]


class Expert:
    def __init__(self, seed: int | None = None) -> None:
        """The expert leaves nothing to chance, so the seed changes nothing."""

    def choose(self, view: View) -> Move:
        return (sure_way_out(view) or best(options(view)).moves)[0]


def sure_way_out(view: View) -> tuple[Move, ...] | None:
    """Like `way_out`, but it also knows the top card of a turned-over stock."""
    moves = way_out(view)
    if moves or view.has_drawn or view.round.stock[0] is None:
        return moves
    rest = way_out(view.play(DRAW))
    return rest and (DRAW, *rest)


def best(choices: list[Option]) -> Option:
    return max(choices, key=lambda option: option.worth)


def options(view: View, network: NeuralNet | None = None) -> list[Option]:
    """The serious options of the player to move, when there is no sure way out."""
    network = network or fitted()
    if view.has_drawn:
        return list(Judge(view.round, network).endings(()))
    taking = Judge(view.round.play(TAKE), network)
    if view.round.stock[0] is None:
        drawing = [taking.drawing_instead()]
    else:
        drawing = list(Judge(view.round.play(DRAW), network).endings((DRAW,)))
    return [*drawing, *taking.endings((TAKE,))] if taking.upcard_improves() else drawing


class Judge:
    """Weighs the options of a player who has drawn."""

    def __init__(self, round_: Round, network: NeuralNet) -> None:
        self._round, self._network = round_, network
        self._odds, self._win_chance = Odds(round_), WinChance(round_)
        self._table_features = table_features(round_, self._odds)
        self._table = network.read_table(self._table_features)
        self._held = HandFeatures(round_, self._odds)

    def upcard_improves(self) -> bool:
        """Whether the card just taken brings going out any nearer. Taking others could go on for ever."""
        promise = self._held.promise
        return max(promise.values()) > _IMPROVEMENT * promise[self._upcard]

    def drawing_instead(self) -> Option:
        return self._option((DRAW,), self._held.without(self._upcard, discarding=False))

    def discarding(self, card: Card) -> Option:
        return self._option((Move.discard(card),), self._held.without(card))

    def endings(self, start: tuple[Move, ...]) -> Iterator[Option]:
        """The likely discards, with everything laid and with nothing laid."""
        laid, lays = self._round, list[Move]()
        while not laid.ending and (lay := next_lay(View(laid.turn, laid))):
            laid = laid.play(lay)
            lays.append(lay)
        if lays:
            yield from self._discards((*start, *lays), laid, HandFeatures(laid, self._odds))
        # At one meld a turn, a meld held back costs a turn later.
        if not (laid.rules.one_meld_a_turn and any(lay.kind == "meld" for lay in lays)):
            yield from self._discards(start, self._round, self._held)

    @property
    def _upcard(self) -> Card:
        assert self._round.taken is not None
        return self._round.taken

    def _discards(self, start: tuple[Move, ...], round_: Round, hand: HandFeatures) -> Iterator[Option]:
        promise = hand.promise
        cards = sorted((card for card in promise if card != round_.taken), key=lambda card: -promise[card])
        for card in cards[:_SHORTLIST]:
            if len(promise) <= _SHORTLIST or promise[card] >= _CLOSE_ENOUGH * promise[cards[0]]:
                yield self._option((*start, Move.discard(card)), hand.without(card))

    def _option(self, moves: tuple[Move, ...], features: list[float]) -> Option:
        worth = self._win_chance.worth(self._network.forecast(self._table, features))
        return Option(worth, moves, (self._table_features, features))
