"""A settled round as JSON: what `kiosk replay --json` prints, the API returns and the journal records."""

from decimal import Decimal
from typing import Any

from kiosk.game.money import write_amount
from kiosk.game.round import Round
from kiosk.game.settlement import results


def report(round: Round) -> dict[str, Any]:
    settled = results(round)
    hands: dict[str, list[list[str]]] = {}
    for hand in round.hands:
        hands.setdefault(str(hand.box), []).append(list(map(str, hand.cards)))
    hands["bank"] = [list(map(str, round.bank.cards))]
    return {
        "net": {who: optional_amount(result.net) for who, result in settled.items()},
        "hands": hands,
        "stakes": {who: optional_amount(result.stake) for who, result in settled.items()},
        "reasons": {
            who: [
                {
                    "bet": line.bet,
                    "reason": line.reason,
                    "amount": None if line.in_stakes else write_amount(line.amount),
                }
                for line in result.lines
            ]
            for who, result in settled.items()
        },
        "currency": round.rules.currency,
        "void": round.void,
    }


def optional_amount(amount: Decimal | None) -> str | None:
    return None if amount is None else write_amount(amount)
