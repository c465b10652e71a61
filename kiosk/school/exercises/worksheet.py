"""Exercises for paper: the drills' own questions, from a seed."""

import random
from collections.abc import Iterator
from itertools import islice
from typing import Any

from kiosk.game.money import write_amount
from kiosk.game.rules import Rules
from kiosk.school.exercises.drills import DRILLS, in_turn
from kiosk.school.exercises.stakes import check_playable
from kiosk.school.exercises.step import Step


def exercises(rules: Rules, kind: str, count: int, seed: int) -> Iterator[Step]:
    check_playable(rules)
    return islice(in_turn(DRILLS[kind], rules, random.Random(f"worksheet {seed}")), count)


def plain(step: Step) -> dict[str, Any]:
    """As JSON holds it. `answer` is an amount wherever money is asked for, and a lost side bet wins 0.00."""
    amount = 0 if step.skill == "side_bets" and step.amount is None else step.amount
    return {
        "stake": write_amount(step.stakes[0]) if step.stakes else None,
        "answer": str(step.solution) if amount is None else f"{amount:.2f}",
        "question": ". ".join(map(str, [*step.about, step.prompt])),
        "cards": step.shown(),
        "chips": {write_amount(stack.value): stack.chips for stack in step.stacks},
        "choices": [str(choice) for choice in step.choices.values()] if step.pad == "choice" else [],
        "working": [str(why) for why in step.why],
    }
