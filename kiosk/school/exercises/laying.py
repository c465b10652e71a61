"""Laying out one box's round for a drill, through the engine."""

import random
from collections.abc import Sequence
from decimal import Decimal

from kiosk.game.cards import DECK, VALUE
from kiosk.game.round import Phase, Round
from kiosk.game.rules import Rules
from kiosk.game.script import Move
from kiosk.school.exercises.scene import Scene

WHO = "1a"


def card_worth(value: int, dice: random.Random) -> str:
    return dice.choice([card for card in DECK if VALUE[card] == value])


def lay(
    rules: Rules,
    cards: Sequence[str],
    up: str,
    stake: Decimal | None = None,
    *,
    hole: str = "7C",
    side: Move | None = None,
    peek: bool = True,
) -> tuple[Scene, Round]:
    """A round just after the deal."""
    round = Round(rules)
    round.play(Move("bet", WHO, amount=stake or rules.least_stake))
    if side:
        round.play(side)
    for card in [cards[0], up, cards[1], *[hole] * rules.hole_card]:
        round.play(Move("card", name=card))
    if peek and round.phase is Phase.PEEK:
        round.play(Move("peek"))
    return Scene(rules, round), round


def play_out(scene: Scene, shoe: Sequence[str]) -> None:
    """The box stands, and the bank plays from `shoe`. A table with a hole card has dealt its first card already."""
    round, cards = scene.round, iter(shoe[scene.rules.hole_card :])
    assert round
    while not round.settled:
        verb = {Phase.PEEK: "peek", Phase.PLAY: "stand"}.get(round.phase)
        round.play(Move(verb) if verb else Move("card", name=next(cards)))
    scene.hole_down = False
