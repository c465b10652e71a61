"""Filing a table card: its slips, and what the rounds between its two counts say it should have won."""

from typing import Any

import msgspec
from sqlalchemy import Connection, Row, bindparam, delete, distinct, func, insert, select

from kiosk.accounts.tray import LARGEST, Slip, TableCard
from kiosk.clock import millis
from kiosk.pit.schema import alerts, cards, cents, rounds

_C, _R, _A = cards.c, rounds.c, alerts.c
_WITH_ROUND = select(_C.slips).where(
    _C.table_name == bindparam("table"), _C.next_round > bindparam("round"), _C.first_round <= bindparam("round")
)


def card_in(row: Row[Any]) -> TableCard:
    return TableCard(msgspec.json.decode(row.slips, type=list[Slip]))


def file_slip(connection: Connection, table: str, slip: Slip) -> None:
    if not (0 <= slip.total <= LARGEST and all(0 < each < 2**53 for each in (slip.card, slip.round))):
        raise OverflowError
    millis(slip.time)  # one that cannot be read is found out here, and not on a page
    held = select(_C.slips).filter_by(table_name=table, number=slip.card, opened=millis(slip.opened))
    earlier = card_in(row).slips if (row := connection.execute(held).first()) else []
    # A restored kiosk goes on from the last slip that it has, and its card is the one that counts.
    _file(connection, table, TableCard([*(each for each in earlier if each.number < slip.number), slip]))


def recount(connection: Connection, table: str, round: int) -> None:
    """A round has been filed that may be of a card that is closed."""
    for row in connection.execute(_WITH_ROUND, {"table": table, "round": round}).all():
        _file(connection, table, card_in(row))


def _file(connection: Connection, table: str, card: TableCard) -> None:
    first, win = card.slips[0], card.win
    key = {"table_name": table, "number": card.number, "opened": (opened := millis(first.opened))}
    row: dict[str, object] = {kind: cents(card.total(kind)) for kind in ("opener", "fill", "credit", "drop", "closer")}
    row |= {"middle": opened, "win": 0, "due": 0, "mispaid": 0, "bets": 0, "unrecorded": 0}
    if win is not None:
        last = card.standing("closer")[0].round
        closed = millis(next(slip for slip in card.closers if slip.round == last).time)
        row |= {"closed": closed, "middle": (opened + closed) // 2, "next_round": last, "win": cents(win)}
        row |= _played(connection, table, range(first.round, last))
    row |= {"first_round": first.round, "currency": card.currency[:3], "dropped": bool(card.standing("drop"))}
    connection.execute(delete(cards).filter_by(**key))
    connection.execute(insert(cards), key | row | {"slips": msgspec.json.encode(card.slips).decode()})


def _played(connection: Connection, table: str, numbers: range) -> dict[str, int]:
    """A round whose sums are not known counts as a stake not recorded: one that is missing, or that has a jackpot."""
    blind = func.count().filter(_R.not_followed > 0, _R.unrecorded == 0)
    sums = (func.coalesce(func.sum(each), 0) for each in (_R.win, _R.under - _R.over, _R.bets, _R.unrecorded))
    query = select(func.count(distinct(_R.number)), blind, *sums).where(_R.table_name == table, _R.revision > 0)
    filed, lost, due, mispaid, bets, unrecorded = map(
        int, connection.execute(query.where(_R.number.between(numbers.start, numbers.stop - 1))).one()
    )
    called = _A.table_name == table, _A.round.between(numbers.start, numbers.stop - 1), _A.code == "jackpot"
    unknown = len(numbers) - filed + lost + (connection.scalar(select(func.count()).where(*called)) or 0)
    return {"due": due, "mispaid": mispaid, "bets": bets, "unrecorded": unrecorded + unknown}
