"""Filing a round, once however often it is told, with the figures that reports add up; and checking those figures."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from kiosk.accounts.calendar import QUARTER
from kiosk.clock import millis
from kiosk.game.script import box_of, parse_line
from kiosk.journal.chain import Entry
from kiosk.journal.entries import read_as
from kiosk.journal.journal import COLUMNS, held_in, story
from kiosk.journal.record import MAIN, Record
from kiosk.journal.schema import entries, settings
from kiosk.people.names import bearer
from kiosk.phrase import Illegal, Malformed
from kiosk.pit.projections import alerts, feed, table_cards
from kiosk.pit.projections.marks import Mark, alert_mark, box_mark
from kiosk.pit.schema import FIGURES, LATER_FIGURES, RESTAKES, cents, rated, restakes, rounds, storable, tables, tallies

# Rounds an hour by the boxes in play, from Kilby's Casino Operations Management.
USUAL_PACE = {1: 209, 2: 139, 3: 105, 4: 84, 5: 70, 6: 60, 7: 52}
IDLE = 600  # seconds between two rounds, past which the table was idle rather than slow
UNREADABLE = (
    msgspec.MsgspecError,
    Malformed,
    Illegal,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    ArithmeticError,
)  # of a body
_LARGEST = 10**15  # of a round's figures, so that sums fit 64 bits
_CIRCUMSTANCES = (
    "timed",
    "seconds",
    "expected",
    "corrected",
    "calls",
    "irregularities",
)  # a record alone does not give them
_MARKED = {
    "unrecorded": Mark.UNRECORDED,
    "overpaid": Mark.OVERPAID,
    "underpaid": Mark.UNDERPAID,
    "corrected": Mark.CORRECTION,
    "late": Mark.LATE,
    "changed": Mark.CHANGED,
    "void": Mark.VOID,
    "not_followed": Mark.NOT_FOLLOWED,
}

_E, _R, _T = entries.c, rounds.c, tallies.c
_NUMBERED = select(rounds).where(_R.table_name == bindparam("table"), _R.number == bindparam("number"))
_SEATED = _NUMBERED.with_only_columns(rated.c.player).where(rated.c.round == _R.id)
_PLACE = ("quarter", "table_name", "dealer", "person", "currency")
_ADD = (
    update(tallies)
    .where(*(_T[name] == bindparam(f"at_{name}") for name in _PLACE))
    .values({name: _T[name] + bindparam(f"add_{name}") for name in FIGURES})
)
_FILE, _RATE = insert(rounds).returning(_R.id), insert(rated)
_REFILE = update(rounds).where(_R.id == bindparam("filed")).returning(_R.id)
ITS_ENTRY = (_E.table_name == _R.table_name) & (_E.round == _R.number) & (_E.hash == _R.hash)


def file_round(connection: Connection, entry: Entry, record: Record, last_settled: int, *, device_down: bool) -> bool:
    """Returns whether it is a new round."""
    time, written = millis(record.time), millis(entry.time)
    filed = _filed_as(connection, entry, time)
    before = filed if filed and filed.revision else None  # a rebuild leaves each row in place, as revision 0
    # A revision stands, even one made after a restore. A round told again, rewritten or settled afresh, does not.
    if before and not (record.revision > before.revision or (record.revision > 1 and written > before.written)):
        return False
    if before:
        pace = before.timed, before.seconds
    else:
        pace = (1, round((time - last_settled) / 1000)) if 0 < time - last_settled <= IDLE * 1000 else (0, 0)
    _file(connection, entry, record, filed, pace, bool(before.marks & Mark.DEVICE) if before else device_down)
    feed.add_round(connection, entry)
    return before is None


def _file(
    connection: Connection, entry: Entry, record: Record, filed: Row[Any] | None, pace: tuple[int, int], down: bool
) -> None:
    figures, marks = _figures(record), sum(box_mark(box) for box in range(1, 8) if box in record.boxes)
    for alert in alerts.of_round(connection, entry.table, entry.round, entry.hash):
        marks |= (mark := alert_mark(alert.code))
        figures.update(calls=mark == Mark.FLOOR, irregularities=mark == Mark.IRREGULARITY)
    figures["corrected"] = int(bool(record.corrections or marks & Mark.CORRECTION))
    figures["timed"], figures["seconds"] = pace
    figures["expected"] = figures["timed"] * round(3600 / USUAL_PACE[min(7, len(record.boxes)) or 1])
    marks |= sum(mark for name, mark in _MARKED.items() if figures[name]) | down * Mark.DEVICE
    if max(map(abs, [record.revision, *figures.values()])) > _LARGEST:
        raise OverflowError
    row: dict[str, Any] = {name: int(figures[name]) for name in FIGURES} | {
        "table_name": entry.table,
        "number": entry.round,
        "time": millis(record.time),
        "revision": record.revision,
        "written": millis(entry.time),
        "hash": entry.hash,
        "dealer": storable(record.dealer),
        "person": bearer(connection, storable(record.dealer), record.person, record.time),
        "currency": record.opening.rules.currency,
        "outcome": record.outcome,
        "marks": int(marks),
    }
    bets = list(_rated(connection, record, row))
    id = connection.execute(_REFILE if filed else _FILE, row | {"filed": filed.id} if filed else row).scalar_one()
    if filed and filed.revision:
        _tally(connection, filed._asdict(), -1)
    _tally(connection, row, 1)
    for parts in (restakes, rated) if filed else ():
        connection.execute(delete(parts).filter_by(round=id))
    if bets:
        connection.execute(_RATE, [bet | {"round": id} for bet in bets])
    for box, counts in _restakes(record).items():
        place = {"round": id, "box": box, "time": row["time"]}
        connection.execute(insert(restakes), place | {name: counts[name] for name in RESTAKES})
    table_cards.recount(connection, entry.table, entry.round)


def _rated(connection: Connection, record: Record, row: dict[str, Any]) -> Iterator[dict[str, object]]:
    """A player who has just sat down is given a round's usual time at most, and not the wait before it."""
    if not record.players or record.outcome == "void":
        return
    time, seated = row["time"], set[str]()
    if row["seconds"] > row["expected"]:
        seated.update(connection.scalars(_SEATED, {"table": row["table_name"], "number": row["number"] - 1}))
    sheet, timed = int.from_bytes(hashlib.sha256(msgspec.json.encode(record.opening.rules)).digest()[:7]), set()
    for bet in record.bets():
        if player := storable(record.players.get(bet.who, "")):
            stake = cents(bet.stake) if bet.stake is not None and record.results else None
            sums = {"stake": stake, "net": None if stake is None or bet.net is None else cents(bet.net)}
            place = {"who": bet.who, "bet": storable(bet.bet), "player": player, "time": time, "sheet": sheet}
            seconds = row["seconds"] if player in seated else min(row["seconds"], row["expected"])
            yield place | sums | {"seconds": 0 if player in timed else seconds}
            timed.add(player)


def refile(connection: Connection, filed: Row[Any]) -> None:
    """Work a round's figures out again from its entry and its alerts."""
    itself = _E.table_name == filed.table_name, _E.round == filed.number, _E.hash == filed.hash
    if found := connection.execute(select(*COLUMNS).where(*itself)).first():
        entry, pace = held_in(found)[-1], (filed.timed, filed.seconds)
        _file(connection, entry, read_as(Record, entry), filed, pace, bool(filed.marks & Mark.DEVICE))


def mark_late(connection: Connection, entry: Entry) -> None:
    """For an alert about a round that has been filed already."""
    if filed := connection.execute(_NUMBERED, {"table": entry.table, "number": entry.round}).all():
        own = {each.hash for each in story(connection, entry.table, entry.round, entry.hash)}
        for row in filed:
            if row.revision and row.hash in own:
                refile(connection, row)


def stale_up_to(connection: Connection) -> int:
    """The id of the last round whose later figures have yet to be worked out."""
    return int(connection.scalar(select(settings.c.value).filter_by(name="refile")) or 0)


def standing(connection: Connection, table: str) -> Iterator[str]:
    """The body of each round's entry, from whichever branch, as the reports count them."""
    query = select(*COLUMNS).select_from(rounds.join(entries, ITS_ENTRY)).where(_R.table_name == table)
    for row in connection.execute(query.order_by(_R.id).execution_options(yield_per=500)):
        yield held_in(row)[-1].body


def misfiled(connection: Connection, table: str) -> Iterator[str]:
    """Where what recall and reports show is not what the entries say."""
    sums: dict[tuple[object, ...], Counter[str]] = defaultdict(Counter)
    query = select(*(column.label(f"entry_{column.name}") for column in COLUMNS), rounds)
    query = query.select_from(rounds.outerjoin(entries, ITS_ENTRY)).where(_R.table_name == table)
    stale = stale_up_to(connection)
    for row in connection.execute(query.execution_options(yield_per=500)):
        if not _true_to_entry(row, (*_CIRCUMSTANCES, *LATER_FIGURES * (row.id <= stale))):
            yield f"round {row.number} is filed for reports, and its entry is gone or says otherwise"
        else:
            sums[tuple(_place(row._asdict()).values())].update({name: getattr(row, name) for name in FIGURES})
    tallied = {tuple(row[:5]): row[5:] for row in connection.execute(select(tallies).where(_T.table_name == table))}
    if any(tuple(sums[place][name] for name in FIGURES) != tallied.get(place) for place in {*sums, *tallied}):
        yield "the sums behind its reports are not those of its rounds"
    head = select(tables.c.seq).where(tables.c.name == table).scalar_subquery()
    filed = select(_R.id).where(_R.table_name == table, _R.number == _E.round).exists()
    unfiled = select(_E.round).where(_E.table_name == table, _E.kind == "round", _E.seq <= head, ~filed)
    for number in connection.scalars(unfiled.limit(5)):
        yield f"round {number} is missing from recall and reports"


def _true_to_entry(row: Row[*tuple[Any, ...]], unchecked: tuple[str, ...]) -> bool:
    try:
        record = msgspec.json.decode(held_in(row)[-1].body, type=Record)
        figures, told = _figures(record), (millis(record.time), storable(record.dealer), record.opening.rules.currency)
    except UNREADABLE:
        return False
    same = all(getattr(row, name) == figures[name] for name in FIGURES if name not in unchecked)
    return same and told == (row.time, row.dealer, row.currency)


def _filed_as(connection: Connection, entry: Entry, time: int) -> Row[Any] | None:
    """After a restore a number comes again. It is the same round if the backup was made once its first card was out."""
    filed = connection.execute(_NUMBERED, {"table": entry.table, "number": entry.round}).all()

    def first_card(hash: str) -> str:
        return next((e.hash for e in story(connection, entry.table, entry.round, hash) if e.kind == "card"), hash)

    same = next((row for row in filed if row.time == time), None)
    return same or next((row for row in filed if first_card(row.hash) == first_card(entry.hash)), None)


def _place(row: dict[str, Any]) -> dict[str, object]:
    return {"quarter": row["time"] // 1000 // QUARTER} | {name: row[name] for name in _PLACE[1:]}


def _tally(connection: Connection, row: dict[str, Any], sign: int) -> None:
    place, figures = _place(row), {name: sign * row[name] for name in FIGURES}
    change = {f"at_{name}": place[name] for name in _PLACE} | {f"add_{name}": figures[name] for name in FIGURES}
    if not connection.execute(_ADD, change).rowcount:
        connection.execute(insert(tallies), place | figures)


def _figures(record: Record) -> Counter[str]:
    """The win is the house's: the recorded nets, with the sign turned."""
    restaked = {name: sum(counts[name] for counts in _restakes(record).values()) for name in RESTAKES}
    if record.results is None:
        return Counter(rounds=1, not_followed=1, hands=len(record.boxes), unrecorded=len(record.boxes), **restaked)
    void, nets = record.outcome == "void", record.results["net"]
    stakes = [] if void else list(record.results["stakes"].values())
    recorded = [cents(stake) for stake in stakes if stake is not None]
    slips = [cents(paid - due) for paid, due in record.mispays().values()]
    over, under = [slip for slip in slips if slip > 0], [-slip for slip in slips if slip < 0]
    sides = [] if void else [parse_line(line)[0] for line in record.moves if line.startswith("side")]
    lines = [line for each in record.results["reasons"].values() for line in each]
    return Counter(
        **restaked,
        side_staked=sum(cents(side.amount or "0") for side in sides),
        side_win=-sum(
            cents(line["amount"] or "0") for line in lines if line["bet"] not in (MAIN, "insurance", "bonus")
        ),
        rounds=1,
        void=int(void),
        hands=0 if void else len(record.boxes),
        bets=len(recorded),
        staked=sum(recorded),
        unrecorded=len(stakes) - len(recorded),
        win=-sum(cents(net) for net in nets.values() if net is not None),
        checked=sum(record.due(who) is not None for who in record.paid),
        overpaid=len(over),
        over=sum(over),
        underpaid=len(under),
        under=sum(under),
    )


def _restakes(record: Record) -> dict[int, Counter[str]]:
    """By box. An earlier release noted only who was late."""
    found: dict[int, Counter[str]] = defaultdict(Counter)
    for who in set(record.late) - {each.who for each in record.restaked}:
        found[box_of(who)]["late"] += 1
    at_the_table = [each for each in record.restaked if not each.by_ruling]
    for at, each in enumerate(at_the_table):
        again = any(other.wager == each.wager for other in at_the_table[:at])
        kind = "late" if each.was is None and not again else "changed"
        found[box_of(each.who)].update({kind: 1, f"{kind}_worth": cents(each.worth or "0")})
    return found
