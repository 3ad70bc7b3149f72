"""One round of Rummy, as an immutable value.

A round may be known only in part: a hand or the stock may hold unknown cards. So the same code referees the host's
full knowledge, a player's own hand, and a spectator's public record.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from .cards import ALL_CARDS, DECK, Card, Mask, cards_in, mask_of, picker, points_in
from .errors import IllegalMove
from .melds import Meld, melds_under, why_not_a_meld
from .moves import DRAW, TAKE, Move, Step
from .ruleset import STALLED_AFTER_TURNS_EACH, Rules
from .sentence import Cards, sentence

Ending = Literal["out", "stock", "stalled"]
_discards_from = picker([Move.discard(card) for card in DECK])


class Result(Struct, frozen=True):
    """What a round scored. There is no `winner` in a round with no score."""

    winner: int | None = None
    points: int = 0
    rummy: bool = False


class Round(Struct, frozen=True, gc=False):  # it is in no cycle, and one is made for every move
    rules: Rules
    dealer: int
    scores: tuple[int, ...]
    turn: int
    known: tuple[Mask, ...]  # each seat's cards, as far as they are known
    hand_sizes: tuple[int, ...]
    stock: tuple[Card | None, ...]  # top card first
    discards: tuple[Card, ...]  # upcard last
    seen: Mask  # every card that has been face up
    melds: tuple[Meld, ...] = ()
    has_drawn: bool = False
    taken: Card | None = None  # the upcard, if it was taken this turn
    melded_this_turn: bool = False
    laid_this_turn: bool = False
    have_melded: frozenset[int] = frozenset()
    laid_earlier: frozenset[int] = frozenset()  # the seats that can no longer go rummy
    turnovers: int = 0
    idle_turns: int = 0
    ending: Ending | None = None
    history: tuple[Step, ...] = ()

    @staticmethod
    def deal(
        rules: Rules,
        deck: Sequence[Card | None],
        players: int | None = None,
        dealer: int | None = None,
        scores: Sequence[int] | None = None,
    ) -> "Round":
        """Deal from `deck`, top card first. None is an unknown card. By default the last seat deals."""
        if players is not None and players != rules.seats:
            rules = rules.changed(seats=players)
        seats = rules.seats
        dealer = seats - 1 if dealer is None else dealer
        scores = (0,) * seats if scores is None else tuple(scores)
        faces = [card for card in deck if card is not None]
        if len(deck) != len(DECK) or len(set(faces)) != len(faces):
            raise ValueError(f"A deck is 52 different cards, not {len(deck)} with {len(set(faces))} different.")
        if dealer not in range(seats) or len(scores) != seats:
            raise ValueError(f"With {seats} players the dealer is 0 to {seats - 1}, and there are {seats} scores.")
        receivers = dealing_order(rules, dealer)
        known = [0] * seats
        for seat, card in zip(receivers, deck, strict=False):
            if card is not None:
                known[seat] |= 1 << card
        upcard, *stock = deck[len(receivers) :]
        if upcard is None:
            raise ValueError("The upcard must be known.")
        sizes = (rules.hand_size,) * seats
        return Round(rules, dealer, scores, receivers[0], tuple(known), sizes, tuple(stock), (upcard,), 1 << upcard)

    def hand(self, seat: int) -> tuple[Card, ...]:
        """The seat's known cards, by suit and rank."""
        return cards_in(self.known[seat])

    def knows_hand(self, seat: int) -> bool:
        return self.known[seat].bit_count() == self.hand_sizes[seat]

    @property
    def upcard(self) -> Card | None:
        return self.discards[-1] if self.discards else None

    @property
    def may_lay_off(self) -> bool:
        return not self.rules.meld_before_layoff or self.turn in self.have_melded

    @property
    def result(self) -> Result | None:
        """None while the round is in play. Unknown cards count for nothing."""
        if self.ending is None:
            return None
        if self.ending != "out":
            return Result()
        rummy = self.turn not in self.laid_earlier
        return Result(self.turn, sum(map(points_in, self.known)) * (2 if rummy else 1), rummy)

    def knowing(self, seat: int, received: Iterable[Card]) -> "Round":
        """This round for someone who knows the cards that `seat` has received face down, played since or not."""
        return replace(self, known=_with(self.known, seat, self.known[seat] | mask_of(received) & ~self.seen))

    def view(self, seat: int | None) -> "View":
        """What that seat may know, or a spectator for None."""
        known = tuple(cards if holder == seat else cards & self.seen for holder, cards in enumerate(self.known))
        stock = self.stock if self.turnovers else (None,) * len(self.stock)
        return View(seat, replace(self, known=known, stock=stock))

    def legal_moves(self) -> Sequence[Move]:
        """Every move that the player to move can make with known cards."""
        if self.ending:
            return ()
        if not self.has_drawn:
            return DRAW, TAKE
        hand = self.known[self.turn]
        lays = []
        if not (self.melded_this_turn and self.rules.one_meld_a_turn):
            for meld in melds_under(self.rules).within(hand):
                lays.append(Move("meld", meld.cards))
        if self.melds and self.may_lay_off:
            for number, meld in enumerate(self.melds, 1):
                if meld.fits & hand:
                    lays += [Move("layoff", (card,), number) for card in cards_in(meld.fits & hand)]
        if lays and (self.taken is not None or self.rules.discard_to_go_out):
            spare = self.hand_sizes[self.turn] - 1  # only a lay that leaves a card or none can be a dead end
            lays = [move for move in lays if len(move.cards) < spare or self.why_not(move) is None]
        if self.taken is not None:
            hand &= ~(1 << self.taken)
        return (*lays, *_discards_from(hand)) if lays else _discards_from(hand)

    def why_not(self, move: Move) -> str | None:
        """The reason that `play` would refuse the move, if it would."""
        try:
            self.play(move)
        except IllegalMove as refusal:
            return str(refusal)
        return None

    def play(self, move: Move) -> "Round":
        """The round after the player to move makes `move`. Raises IllegalMove, with the reason."""
        if self.ending:
            raise IllegalMove("The round is over.")
        kind, cards = move.kind, move.cards
        if kind == "draw" or kind == "take":
            if self.has_drawn:
                raise IllegalMove("You have already drawn. Lay cards if you can, then discard.")
            if not cards:
                return self._pick_up(move)
        elif not self.has_drawn:
            raise IllegalMove("Draw from the stock or take the upcard first.")
        elif kind == "discard" and len(cards) == 1:
            return self._discard(move, cards[0])
        elif kind == "layoff" and len(cards) == 1:
            return self._lay_off(move, cards[0])
        elif kind == "meld":
            return self._meld(move)
        raise IllegalMove(f"'{move}' is not a move.")

    def _pick_up(self, move: Move) -> "Round":
        seat, stock, discards, taken = self.turn, self.stock, self.discards, None
        if move.kind == "draw":
            card, stock = stock[0], stock[1:]
        else:
            card = taken = discards[-1]
            discards = discards[:-1]
        return replace(
            self,
            known=self.known if card is None else _with(self.known, seat, self.known[seat] | 1 << card),
            hand_sizes=_with(self.hand_sizes, seat, self.hand_sizes[seat] + 1),
            stock=stock,
            discards=discards,
            has_drawn=True,
            taken=taken,
            history=self.history + (Step(seat, move, taken),),  # noqa: RUF005 (unpacking would copy it twice)
        )

    def _meld(self, move: Move) -> "Round":
        mask = mask_of(move.cards)
        if mask.bit_count() != len(move.cards):
            raise IllegalMove(sentence("{} names a card twice.", Cards(move.cards)))
        after = self._giving_up(mask, move)
        meld = melds_under(self.rules).get(mask)
        if meld is None:
            raise IllegalMove(why_not_a_meld(mask))
        if self.melded_this_turn and self.rules.one_meld_a_turn:
            raise IllegalMove("This table allows one meld a turn. You may still lay off.")
        have_melded = self.have_melded | {self.turn}
        return replace(after, melds=(*self.melds, meld), melded_this_turn=True, have_melded=have_melded)._laid()

    def _lay_off(self, move: Move, card: Card) -> "Round":
        after = self._giving_up(1 << card, move)
        if not self.melds:
            raise IllegalMove("There is no meld on the table to lay off on.")
        if not 1 <= move.onto <= len(self.melds):
            raise IllegalMove(f"There is no meld {move.onto}: the table has {len(self.melds)}.")
        if not self.may_lay_off:
            raise IllegalMove("At this table you must lay a meld of your own before you lay off.")
        meld = self.melds[move.onto - 1]
        grown = melds_under(self.rules).get(meld.mask | 1 << card)
        if grown is None:
            raise IllegalMove(
                sentence("{} does not fit meld {}. {}", card, move.onto, why_not_a_meld(meld.mask | 1 << card))
            )
        return replace(after, melds=(*self.melds[: move.onto - 1], grown, *self.melds[move.onto :]))._laid()

    def _laid(self) -> "Round":
        """Finish a meld or a lay-off, unless it leaves the player with no way to end the turn."""
        left, must_discard = self.hand_sizes[self.turn], self.rules.discard_to_go_out
        if not left and must_discard:
            raise IllegalMove("At this table you go out with a discard, so keep a card for it.")
        if left == 1 and self.taken is not None and self.known[self.turn] == 1 << self.taken:
            fits_somewhere = any(meld.fits >> self.taken & 1 for meld in self.melds)
            if must_discard or not fits_somewhere:
                raise IllegalMove(
                    sentence("That would leave you only {}, which you just took and cannot discard.", self.taken)
                )
        return replace(self, laid_this_turn=True, ending=None if left else "out")

    def _discard(self, move: Move, card: Card) -> "Round":
        after = self._giving_up(1 << card, move)
        if card == self.taken:
            raise IllegalMove(sentence("You took {} this turn, so you cannot discard it until your next.", card))
        seat, discards = self.turn, (*self.discards, card)
        if not after.hand_sizes[seat]:
            return replace(after, discards=discards, ending="out")
        after = replace(
            after,
            discards=discards,
            turn=(seat + 1) % len(self.known),
            has_drawn=False,
            taken=None,
            melded_this_turn=False,
            laid_this_turn=False,
            laid_earlier=self.laid_earlier | {seat} if self.laid_this_turn else self.laid_earlier,
            idle_turns=0 if self.laid_this_turn else self.idle_turns + 1,
        )
        if after.idle_turns >= STALLED_AFTER_TURNS_EACH * len(self.known):
            return replace(after, ending="stalled")
        if self.stock:
            return after
        if self.turnovers == self.rules.turnovers:
            return replace(after, ending="stock")
        return replace(after, stock=self.discards, discards=(card,), turnovers=self.turnovers + 1)

    def _giving_up(self, cards: Mask, move: Move) -> "Round":
        """Take cards from the mover's hand. One that nobody has seen may be among the hand's unknown cards."""
        seat = self.turn
        hand, size = self.known[seat], self.hand_sizes[seat]
        held = cards & hand
        if strangers := cards ^ held:
            elsewhere = self.seen | sum(self.known) & ~hand
            if strangers & elsewhere or strangers.bit_count() > size - hand.bit_count():
                raise IllegalMove(sentence("You don't hold {}.", Cards(cards_in(strangers))))
        return replace(
            self,
            known=_with(self.known, seat, hand ^ held),
            hand_sizes=_with(self.hand_sizes, seat, size - cards.bit_count()),
            seen=self.seen | cards,
            history=self.history + (Step(seat, move),),  # noqa: RUF005
        )


def dealing_order(rules: Rules, dealer: int) -> list[int]:
    """The seat that receives each card from the top of the deck. The card after them is the upcard."""
    return [(dealer + 1 + position) % rules.seats for position in range(rules.seats * rules.hand_size)]


def _with(values: tuple[int, ...], seat: int, value: int) -> tuple[int, ...]:
    changed = list(values)
    changed[seat] = value
    return tuple(changed)


class View(Struct, frozen=True):
    """All that a seat may know: its own hand, and whatever has been face up. `seat` is None for a spectator.

    `round` has had every other card taken out, so nothing hidden can be reached from here.
    """

    seat: int | None
    round: Round

    @property
    def hand(self) -> tuple[Card, ...]:
        return () if self.seat is None else self.round.hand(self.seat)

    @property
    def rules(self) -> Rules:
        return self.round.rules

    @property
    def turn(self) -> int:
        return self.round.turn

    @property
    def is_my_turn(self) -> bool:
        return self.round.turn == self.seat and self.round.ending is None

    @property
    def has_drawn(self) -> bool:
        return self.round.has_drawn

    @property
    def upcard(self) -> Card | None:
        return self.round.upcard

    @property
    def discards(self) -> tuple[Card, ...]:
        """The discard pile, upcard last."""
        return self.round.discards

    @property
    def melds(self) -> tuple[Meld, ...]:
        return self.round.melds

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return self.round.hand_sizes

    @property
    def stock_size(self) -> int:
        return len(self.round.stock)

    @property
    def scores(self) -> tuple[int, ...]:
        """The totals before this round."""
        return self.round.scores

    @property
    def history(self) -> tuple[Step, ...]:
        return self.round.history

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that this seat has never seen: each is in the stock or in another hand."""
        return cards_in(ALL_CARDS & ~self.round.seen & ~sum(self.round.known))

    def known_cards(self, seat: int) -> tuple[Card, ...]:
        """What a perfect memory knows of a hand: upcards taken, and draws from a turned-over stock."""
        return self.round.hand(seat)

    def legal_moves(self) -> Sequence[Move]:
        return self.round.legal_moves() if self.is_my_turn else ()

    def play(self, move: Move) -> "View":
        """The view after this seat's own move. A card drawn from the stock stays unknown."""
        if self.round.turn != self.seat and self.round.ending is None:
            raise IllegalMove("You are watching, not playing." if self.seat is None else "It is not your turn.")
        return View(self.seat, self.round.play(move))
