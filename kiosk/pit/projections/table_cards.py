"""Filing a table card: its slips, and what the rounds between its two counts say it should have won."""

from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, Row, bindparam, delete, func, insert, select

from kiosk.accounts.tray import LARGEST, Slip, TableCard
from kiosk.clock import millis
from kiosk.journal.entries import read_as
from kiosk.journal.journal import story
from kiosk.journal.record import Record
from kiosk.pit.projections.marks import Mark
from kiosk.pit.schema import alerts, cards, cents, rounds

_C, _R, _A = cards.c, rounds.c, alerts.c
_WITH_ROUND = select(_C.slips).where(
    _C.table_name == bindparam("table"), _C.next_round > bindparam("round"), _C.first_round <= bindparam("round")
)


def card_in(row: Row[Any]) -> TableCard:
    return TableCard(msgspec.json.decode(row.slips, type=list[Slip]))


def file_slip(connection: Connection, table: str, slip: Slip) -> list[Slip]:
    """Returns those that it shows to have been lost: a restored kiosk goes on from the last slip that it has."""
    if not (0 <= slip.total <= LARGEST and all(0 < each < 2**53 for each in (slip.card, slip.round))):
        raise OverflowError
    opened, time, lost = millis(slip.opened), millis(slip.time), []
    own = (_C.number == slip.card) & (_C.opened == opened)
    # A closer takes in the time of any card that the kiosk had opened since, and no longer knows of.
    meant = own | ((_C.number > slip.card) & _C.opened.between(opened, time)) if slip.kind == "closer" else own
    held = {
        (row.number, row.opened): card_in(row).slips
        for row in connection.execute(select(cards).where(_C.table_name == table, meant))
    }
    earlier = held.pop((slip.card, opened), [])
    for slips, more in [(earlier, [slip]), *((each, []) for each in held.values() if each[0].number >= slip.number)]:
        lost += [each for each in slips if each.number >= slip.number and not each.lost]
        _file(
            connection,
            table,
            TableCard([*(replace(each, lost=True) if each in lost else each for each in slips), *more]),
        )
    return lost


def recount(connection: Connection, table: str, round: int) -> None:
    """A round has been filed that may be of a card that is closed."""
    for row in connection.execute(_WITH_ROUND, {"table": table, "round": round}).all():
        _file(connection, table, card_in(row))


def _file(connection: Connection, table: str, card: TableCard) -> None:
    first, win = card.slips[0], card.win
    key = {"table_name": table, "number": card.number, "opened": (opened := millis(first.opened))}
    row: dict[str, object] = {kind: cents(card.total(kind)) for kind in ("opener", "fill", "credit", "closer")}
    row |= dict.fromkeys(("win", "due", "mispaid", "bets", "unrecorded"), 0)
    row |= {"drop": cents(card.drop), "dropped": bool(card.standing("drop")), "unsure": False, "lost": first.lost}
    row |= {"middle": opened, "first_round": first.round, "currency": card.currency[:3]}
    if win is not None:
        last = card.standing("closer")[0].round
        closed = millis(next(slip for slip in card.closers if slip.round == last).time)
        row |= {"closed": closed, "middle": (opened + closed) // 2, "next_round": last, "win": cents(win)}
        row |= _played(connection, table, range(first.round, last), opened, closed)
        other = select(_R.id).where(
            _R.table_name == table, _R.time.between(opened, closed), _R.currency != card.currency
        )
        row["unsure"] = bool(row["unsure"] or not card.rounds_are_sure or connection.scalar(other.limit(1)))
    connection.execute(delete(cards).filter_by(**key))
    connection.execute(insert(cards), key | row | {"slips": msgspec.json.encode(card.slips).decode()})


def _played(connection: Connection, table: str, numbers: range, opened: int, closed: int) -> dict[str, int]:
    """Its rounds must be the same by their numbers as by their times, which a restore or a wrong clock can upset."""
    figures = _R["number", "time", "hash", "marks", "win", "over", "under", "bets", "unrecorded", "not_followed"]
    query = select(*figures).where(_R.table_name == table, _R.time.between(opened, closed), _R.revision > 0)
    rows = [row for row in connection.execute(query) if row.number in numbers or opened < row.time < closed]
    called = _A.table_name == table, _A.round.between(numbers.start, numbers.stop - 1), _A.code == "jackpot"
    jackpots = connection.scalar(select(func.count()).where(*called)) or 0
    return {
        "unsure": len(rows) != len(numbers) or sorted(row.number for row in rows) != list(numbers),
        "due": sum(row.win for row in rows),
        "mispaid": sum(
            _last_paid(connection, table, row) if row.marks & Mark.REPAID else row.under - row.over for row in rows
        ),
        "bets": sum(row.bets for row in rows),
        "unrecorded": jackpots + sum(max(row.unrecorded, row.not_followed) for row in rows),
    }


def _last_paid(connection: Connection, table: str, row: Any) -> int:
    """The dealer's report counts the first payment, but a mispay that was put right is back in the tray."""
    record = read_as(Record, next(e for e in story(connection, table, row.number, row.hash) if e.hash == row.hash))
    dues = {who: due for who in record.paid if (due := record.due(who)) is not None}
    return sum(cents(due - record.payments(who)[-1]) for who, due in dues.items())
