"""Filing a table's entries as they reach the pit: its rounds and their figures, its alerts and its outages."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

import msgspec
from sqlalchemy import Connection, bindparam, insert, select, update

from kiosk.clock import millis
from kiosk.game.cards import DECK
from kiosk.game.phrase import Phrase, say
from kiosk.journal.entry import Entry
from kiosk.pit import alerts
from kiosk.pit.calendar import QUARTER
from kiosk.pit.marks import Mark, alert_mark, box_mark
from kiosk.pit.schema import FIGURES, orders, outages, rounds, tallies
from kiosk.table.record import Record, read_record

IDLE = 600  # seconds between two rounds, past which the table was idle rather than slow
# Five six-deck shoes. Chance alone keeps a given card out of so many once in 10^10 times.
LONG_UNSEEN = 1_200
_LARGEST = 10**15  # of a round's figures, so that sums fit 64 bits

_R, _T = rounds.c, tallies.c
_ROUND = select(rounds).where(
    _R.table_name == bindparam("table"), _R.number == bindparam("number"), _R.time == bindparam("time")
)
_PLACE = ("quarter", "table_name", "dealer", "currency")
_ADD = (
    update(tallies)
    .where(*(_T[name] == bindparam(f"at_{name}") for name in _PLACE))
    .values({name: _T[name] + bindparam(f"add_{name}") for name in FIGURES})
)


class Memo(msgspec.Struct):
    """What filing must remember of a table from one report to the next."""

    dealer: str = ""
    settled: int = 0  # when its last round was
    down: set[str] = set()  # devices
    cards: int = 0  # faces seen so far
    seen_at: dict[str, int] = {}  # that count when each face was last seen; -1 once it has been missed


class Ledger:
    def __init__(self, connection: Connection, table: str, memo: Memo, now: int) -> None:
        self._connection, self._table, self._memo, self._now = connection, table, memo, now

    def file(self, entry: Entry) -> None:
        try:
            self._file(entry)
        except (msgspec.MsgspecError, LookupError, ValueError, TypeError, AttributeError, ArithmeticError):
            # It is in the chain all the same, and must not hold up those behind it.
            text = say("Entry {seq} cannot be read, and is left out of reports", seq=entry.seq)
            alerts.raise_alert(self._connection, self._table, f"unread {entry.hash}", self._now, alerts.CHAIN, text)

    def keep_devices(self, devices: Iterable[str]) -> None:
        """One that was taken out of the configuration is no longer down."""
        for device in self._memo.down.difference(devices):
            self._device(device, True, self._now)

    def _file(self, entry: Entry) -> None:
        if entry.kind == "round":
            self._round(entry, read_record(entry.data))
        elif entry.kind == "alert":
            data, text = entry.data, msgspec.convert(entry.data["text"], Phrase)
            str(text)  # a sentence that cannot be filled in is found out here, and not on the floor page
            detail = f"{data['by']}: {data['reason']}" if "by" in data else ""
            self._alert(entry, _text(data["code"]), text, _text(detail))
        elif entry.kind in ("place", "replace") or (entry.kind == "card" and "before" in entry.data):
            self._corrected(entry)
        elif entry.kind == "dealer":
            self._memo.dealer = _text(entry.data["name"])
        elif entry.kind == "device":
            self._device(_text(entry.data["device"]), entry.data["online"], millis(entry.time))
        elif entry.kind == "order":
            named = orders.c.table_name == self._table, orders.c.name == _text(entry.data["name"])
            self._connection.execute(update(orders).where(*named).values(done=entry.seq))

    def _alert(self, entry: Entry, code: str, text: Phrase, detail: str = "") -> None:
        time = millis(entry.time)
        alerts.raise_alert(self._connection, self._table, entry.hash, time, code, text, entry.round, detail)

    def _corrected(self, entry: Entry) -> None:
        """The floor's corrections come with an alert. A dealer's own raise one a round, and a mere UNDO none."""
        if all(alert.code != "correction" for alert in alerts.of_round(self._connection, self._table, entry.round)):
            self._alert(entry, "correction", say("A card was moved, added or named by hand"), entry.actor)

    def _device(self, device: str, online: bool, time: int) -> None:
        memo, which = self._memo, {"table_name": self._table, "device": device}
        if online and device in memo.down:
            memo.down.remove(device)
            self._connection.execute(update(outages).filter_by(**which, ended=None).values(ended=time))
        elif not online and device not in memo.down:
            memo.down.add(device)
            self._connection.execute(insert(outages), which | {"dealer": memo.dealer, "began": time})

    def _round(self, entry: Entry, record: Record) -> None:
        connection, memo, time = self._connection, self._memo, millis(record.time)
        before = connection.execute(_ROUND, {"table": self._table, "number": entry.round, "time": time}).first()
        if before and before.revision >= record.revision:
            return  # a rewritten history does not replace what the pit was told first
        figures, marks = Counter(_figures(record)), sum(box_mark(box) for box in range(1, 8) if box in record.boxes)
        for alert in alerts.of_round(connection, self._table, entry.round):
            marks |= alert_mark(alert.code)
        figures["corrected"] = int(bool(record.corrections or marks & Mark.CORRECTION))
        marks |= sum(mark for name, mark in _MARKED.items() if figures[name])
        if before:
            figures["timed"], figures["seconds"] = before.timed, before.seconds
            marks |= before.marks & Mark.DEVICE
        elif 0 < time - memo.settled <= IDLE * 1000:
            figures["timed"], figures["seconds"] = 1, round((time - memo.settled) / 1000)
        if max(map(abs, [record.revision, *figures.values()])) > _LARGEST:
            raise OverflowError
        place = {"table_name": self._table, "dealer": _text(record.dealer), "currency": record.opening.rules.currency}
        row = {name: figures[name] for name in FIGURES} | place
        row |= {"revision": record.revision, "hash": entry.hash, "outcome": record.outcome}
        if before:
            connection.execute(update(rounds).where(_R.id == before.id).values(row | {"marks": int(marks)}))
            figures.subtract({name: getattr(before, name) for name in FIGURES})
        else:
            self._count_cards(entry, record.faces())
            marks |= Mark.DEVICE if memo.down else 0
            connection.execute(insert(rounds), row | {"marks": int(marks), "number": entry.round, "time": time})
            memo.settled = time
        self._tally(place | {"quarter": time // 1000 // QUARTER}, figures)

    def _tally(self, place: dict[str, object], figures: Counter[str]) -> None:
        change = {f"at_{name}": place[name] for name in _PLACE} | {f"add_{name}": figures[name] for name in FIGURES}
        if not self._connection.execute(_ADD, change).rowcount:
            self._connection.execute(insert(tallies), place | {name: figures[name] for name in FIGURES})

    def _count_cards(self, entry: Entry, faces: list[str]) -> None:
        memo = self._memo
        memo.cards += len(faces)
        memo.seen_at.update((card, memo.cards) for card in DECK if card in faces)
        if missing := [card for card in DECK if 0 <= memo.seen_at.get(card, 0) <= memo.cards - LONG_UNSEEN]:
            memo.seen_at.update(dict.fromkeys(missing, -1))
            text = say(
                "Not seen in {count} cards: {cards}. Check the decks", count=LONG_UNSEEN, cards=" ".join(missing)
            )
            alerts.raise_alert(self._connection, self._table, entry.hash, millis(entry.time), "missing_cards", text)


_MARKED = {
    "unrecorded": Mark.UNRECORDED,
    "overpaid": Mark.OVERPAID,
    "underpaid": Mark.UNDERPAID,
    "corrected": Mark.CORRECTION,
    "void": Mark.VOID,
    "not_followed": Mark.NOT_FOLLOWED,
}


def _figures(record: Record) -> dict[str, int]:
    """The win is the house's: the recorded nets, with the sign turned."""
    if record.results is None:
        return {"rounds": 1, "not_followed": 1, "hands": len(record.boxes), "unrecorded": len(record.boxes)}
    if record.outcome == "void":
        return {"rounds": 1, "void": 1}
    nets, stakes = record.results["net"], record.results["stakes"].values()
    recorded = [_cents(stake) for stake in stakes if stake is not None]
    slips = [_cents(paid - due) for paid, due in record.mispays().values()]
    over, under = [slip for slip in slips if slip > 0], [-slip for slip in slips if slip < 0]
    return {
        "rounds": 1,
        "hands": len(record.boxes),
        "bets": len(recorded),
        "staked": sum(recorded),
        "unrecorded": len(stakes) - len(recorded),
        "win": -sum(_cents(net) for net in nets.values() if net is not None),
        "checked": sum(nets.get(who) is not None for who in record.paid),
        "overpaid": len(over),
        "over": sum(over),
        "underpaid": len(under),
        "under": sum(under),
    }


def _cents(amount: Decimal | str) -> int:
    return int(Decimal(amount).quantize(Decimal("0.01")) * 100)


def _text(value: str) -> str:
    return value.replace("\0", "")[:400]  # PostgreSQL holds no NUL, and indexes no long text
