"""The lessons on winning: going rummy, scoring, and choosing what to keep."""

from .goals import Discard, GoOut, Lay, PickUp
from .lesson import Lesson, Task

READY = "You are ready for a real game: `rummy play` starts one."
_HIGHEST = Discard(keeping_partners=False, highest=True)

GOING_RUMMY = Lesson(
    "rummy",
    "Going rummy",
    ("6S 6H KH 6D 9C 10C JC", "AS 4S KS 8H 5D 9D 2C", "3S 8S 2H 5H JD 4C QC"),
    upcard="3H",
    stock="2D 7C AH",
    replies="draw, discard KS, draw, discard QC",
    tasks=(
        Task(
            (
                "Going rummy means going out all in one turn, with no card laid before. It doubles your points.",
                "This hand is nearly there. It has a set of sixes, and a run in clubs.",
            ),
            "Start your turn. Does the upcard help you?",
            PickUp(),
        ),
        Task((), "No luck yet. Keep both melds in your hand, and discard another card.", Discard()),
        Task((), "Look at the upcard. Does it help you now?", PickUp()),
        Task((), "Go rummy! Lay all that you can, then discard your last card.", GoOut()),
    ),
    closing=(
        "Rummy! The others hold 69 points. That is doubled, so you score 138.",
        "Waiting is a risk: someone else may go out first. Try it only when your hand is nearly ready.",
    ),
)

SCORING = Lesson(
    "scoring",
    "Scoring",
    ("AS 8S 4H KH 2D 6D 8C", "5S 5H 10D JD QD 3C 5C", "2S 7S 3H 7H 8D 4C 9C"),
    upcard="QC",
    stock="9H JS AC KD",
    replies="draw, meld 5S 5H 5C, meld 10D JD QD, discard JS, draw, discard 8D, draw, layoff KD 2, discard 3C",
    tasks=(
        Task(
            ("Only the player who goes out scores. They get points for every card left in the other hands.",),
            "This time you will be caught with cards. Start your turn: draw.",
            PickUp(),
            guided=True,
        ),
        Task(
            ("An ace counts 1 point. A jack, queen or king counts 10. Every other card counts its number.",),
            "Discard the card that counts the most.",
            _HIGHEST,
        ),
        Task(
            ("Look out! {1} has only one card left, and may go out next turn. Get rid of all the points you can.",),
            "Does the upcard help you?",
            PickUp(),
        ),
        Task((), "A meld still counts against you while it is in your hand. Lay it now.", Lay(leaving=5)),
        Task((), "Discard the card that counts the most.", _HIGHEST),
    ),
    closing=(
        "{1} went out. Your cards count 1 + 2 + 4 + 6 = 13, and {2}'s count 33. So {1} scores 46.",
        "Then the cards are dealt again for a new round. The first player to reach 200 points wins the game.",
    ),
)

KEEPING = Lesson(
    "keeping",
    "What to keep and throw",
    ("5S 6S 7H QH 7D 2C KC", "AS 9S 3H 8H 5D 6C 10C", "2S 7S 10S 4H 3D QD 8C"),
    upcard="AD",
    stock="JS 4C 10D 9H KD",
    replies="draw, discard 10C, take, discard 3D, draw, discard 9S, draw, discard 7S",
    tasks=(
        Task(
            ("Here is a good habit: take the upcard only if you can lay it. If you cannot, draw.",),
            "Start your turn. Which will it be?",
            PickUp(),
        ),
        Task(
            (
                "Keep cards that need just one more to make a meld, such as {7H} and {7D}, or {5S} and {6S}.",
                "Of the rest, throw the highest first. High cards cost the most if someone else goes out.",
            ),
            "Choose a good card to discard.",
            Discard(highest=True),
        ),
        Task(
            ("Watch what the others take. {2} just took {10C}, and so may be collecting tens.",),
            "Start your turn. Which will it be?",
            PickUp(),
        ),
        Task(
            (),
            "Discard a high card that you don't need. But don't help {2}!",
            Discard(highest=True, dangers={"10D": "{2} took {10C}, so {10D} may be just what {2} needs for a set."}),
        ),
        Task((), "Start your turn. Which will it be?", PickUp()),
        Task((), "Keeping those cards paid off: {7S} makes a set or a run. Lay either one.", Lay(leaving=5)),
    ),
    closing=(
        "Well done! Keep cards that go together, throw high cards that don't, and watch what the others take.",
        f"That was the last lesson. {READY}",
    ),
)
