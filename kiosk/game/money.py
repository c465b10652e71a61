"""Exact money: `Decimal` amounts with at most two decimals."""

import re
from decimal import Decimal

from kiosk.phrase import Malformed, quoted

ZERO, CENT = Decimal(0), Decimal("0.01")

# Twelve digits keep every sum far inside Decimal's 28, so that nothing is ever rounded by accident.
_AMOUNT = re.compile(r"[-+]?([0-9]{1,12}(\.[0-9]{1,2})?|\.[0-9]{1,2})")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}\.[0-9]{3}")


def parse_amount(text: str, *, signed: bool = False) -> Decimal:
    plain = text.replace(",", ".").replace("−", "-").replace("–", "-")
    if not _AMOUNT.fullmatch(plain):
        if _THOUSANDS.fullmatch(plain):
            raise Malformed("{text} is ambiguous: write no thousands mark, and at most two decimals", text=quoted(text))
        raise Malformed("{text} is not an amount: write up to 12 digits and 2 decimals, as in 12.50", text=quoted(text))
    if plain[0] == "-" and not signed:
        raise Malformed("{text} is negative, which this amount cannot be", text=quoted(text))
    return Decimal(plain) + 0  # the sum turns -0 into 0


def write_amount(amount: Decimal) -> str:
    """An amount as JSON and scripts carry it: -12.50."""
    return f"{amount + 0:.2f}"


def share(stake: Decimal, parts: int, of: int, chip: Decimal, *, up: bool) -> Decimal:
    """`parts / of` of a stake, rounded up or down to a whole number of chips."""
    chips, rest = divmod(stake * parts, chip * of)
    return (chips + 1 if up and rest else chips) * chip
