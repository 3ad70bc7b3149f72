"""The row of players, in turn order."""

from collections.abc import Sequence

from ....rules import Round
from ....table.guest.snapshot import Seat
from ...common.wording.phrases import counted
from ..toolkit.canvas import Box, Canvas
from ..toolkit.text import fitting, short_name, width_of

HEIGHT = 3
_WIDEST = 26


def draw_seats(canvas: Canvas, box: Box, seats: Sequence[Seat], position: Round, me: int | None) -> None:
    """This player comes first, so that play runs from left to right."""
    step = min((box.width + 1) // len(seats), _WIDEST)
    x = box.x + (box.width + 1 - step * len(seats)) // 2
    margins = 2 if step > 15 else 1
    fits = all(len(counted(points, "point")) < step - margins for points in position.scores)
    for place in range(len(seats)):
        seat = ((me or 0) + place) % len(seats)
        plate = Box(x + place * step, box.y, step - 1, HEIGHT)
        has_turn = seat == position.turn and position.ending is None
        canvas.fill(plate, "lit" if has_turn else "plate")
        canvas.put(plate.x, plate.y, "▸" * has_turn, "strong")
        inside = plate.inset(1) if margins == 2 else plate.split_left(1)[1]
        _draw_name(canvas, inside, seats[seat], seat == me)
        _draw_standing(canvas, inside, seats[seat], position.hand_sizes[seat], position.scores[seat], fits)


def _absence_of(seat: Seat, width: int) -> str:
    if seat.stand_in:
        return fitting(width, "bot stands in", "stand-in")
    if not seat.present:
        return "away"
    if seat.asleep:
        return "asleep"
    if seat.kept_by_host and not seat.level and not seat.is_host:
        return fitting(width, "host has cards", "host can see", "at host")
    return fitting(width, "their bot plays", "bot") if seat.auto else ""


def _draw_name(canvas: Canvas, box: Box, seat: Seat, is_me: bool) -> None:
    tag = "you" if is_me else "bot" if seat.level else ""
    if (not is_me or box.width < 9) and width_of(seat.name) + len(tag) >= box.width:
        tag = ""
    canvas.write(box, tag, "faint", align=1)
    canvas.write(box, short_name(seat.name, box.width - len(tag) - bool(tag)), "strong")


def _draw_standing(canvas: Canvas, box: Box, seat: Seat, cards: int, points: int, in_full: bool) -> None:
    count, brief = counted(cards, "card"), f"{points} pts"
    score = counted(points, "point") if in_full else brief
    absence = _absence_of(seat, box.width)
    if absence and len(score) + len(absence) >= box.width:
        forms = f"{count}, {score}", f"{count}, {brief}", f"{count} · {points}", f"{cards}▮ {points}"
        canvas.write(box.row(1), fitting(box.width, *forms))
    else:
        canvas.write(box.row(1), count, "bad" if cards <= 2 else "plain")
        if len(count) + cards < box.width:
            canvas.write(box.row(1), "▮" * cards, "faint", align=1)
        canvas.write(box.row(2), score)
    canvas.write(box.row(2), absence, "bad", align=1)
