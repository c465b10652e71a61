"""What the pit makes of a table's entries as they arrive: its rounds, its alerts and its outages."""

from collections.abc import Iterable

import msgspec
from sqlalchemy import ColumnElement, Connection, exists, func, insert, select, update

from kiosk.accounts.tray import Slip
from kiosk.clock import millis
from kiosk.game.cards import DECK
from kiosk.journal import entries as e
from kiosk.journal.chain import Entry
from kiosk.journal.record import Record
from kiosk.journal.schema import entries
from kiosk.people.names import bearer
from kiosk.phrase import Phrase, say
from kiosk.pit.projections import alerts, table_cards
from kiosk.pit.projections.filing import UNREADABLE, file_round, mark_late
from kiosk.pit.schema import RULING, orders, outages, storable, unread

# Five six-deck shoes. Chance alone keeps a given card out of so many once in 10^10 times.
LONG_UNSEEN = 1_200
SKEW = 120  # seconds between a kiosk's clock and the pit's, past which its rounds would be looked for in vain

_E = entries.c
KEPT = select(_E.id).where(_E.id.in_(select(unread.c.entry)))


class Memo(msgspec.Struct):
    """What must be remembered of a table from one report to the next."""

    dealer: str = ""
    person: int = 0
    settled: int = 0  # when its last round was
    offline: set[str] = set()  # devices
    was_down: bool = False  # one of them, at any time in this round
    closed: bool = False
    skewed: bool = False
    cards: int = 0  # faces seen so far
    seen_at: dict[str, int] = {}  # that count when each face was last seen; -1 once it has been missed

    @property
    def down(self) -> set[str]:
        """Nobody misses a closed table's devices."""
        return set() if self.closed else set(self.offline)


class Projector:
    def __init__(self, connection: Connection, table: str, memo: Memo, now: int) -> None:
        self._connection, self._table, self._memo, self._now = connection, table, memo, now

    def file(self, entry: Entry) -> bool:
        """Returns whether it could be read."""
        down = self._memo.down
        try:
            self._file(entry, e.read(entry))
        except UNREADABLE:
            self._keep(entry)
            return False
        if self._memo.down != down:
            self._outages(down, millis(entry.time), entry.round)
        return True

    def catch_up(self, devices: Iterable[str], closed: bool) -> None:
        """The entries do not tell of a device taken out of the configuration, nor of all that a restore undid."""
        memo, down = self._memo, self._memo.down
        memo.offline, memo.closed = memo.offline & set(devices), closed
        self._outages(down, self._now)

    def check_clock(self, time: int) -> None:
        minutes, skewed = abs(time - self._now) // 60_000, abs(time - self._now) > SKEW * 1000
        if skewed and not self._memo.skewed:
            text = say(
                "The table's clock is {count} minutes out: its rounds are filed at the wrong time", count=minutes
            )
            alerts.raise_alert(self._connection, self._table, f"clock {self._now}", self._now, "clock", text)
        self._memo.skewed = skewed

    def _file(self, entry: Entry, body: e.Body) -> None:
        memo = self._memo
        match body:
            case Record():
                if file_round(
                    self._connection, entry, body, memo.settled, device_down=memo.was_down or bool(memo.down)
                ):
                    memo.settled, memo.was_down = millis(body.time), bool(memo.down)
                    self._count_cards(entry, body.faces(), body.opening.rules.deck)
            case e.Alerted():
                str(body.text)  # a sentence that cannot be filled in is found out here, and not on the floor page
                self._alert(entry, storable(body.code), body.text, storable(body.approval))
            case e.CardMoved() | e.CardRenamed(turned=False) | e.CardDrawn(before=int()):
                self._corrected(entry)
            case Slip():
                if lost := table_cards.file_slip(self._connection, self._table, body):
                    told = {"slips": ", ".join(str(slip.number) for slip in lost), "number": body.card}
                    text = say("Slips {slips} were lost in a restore: enter them again on card {number}", **told)
                    self._alert(entry, "tray", text, "")
            case e.DealerChanged():
                memo.dealer = storable(body.name)
                memo.person = bearer(self._connection, memo.dealer, body.person, entry.time)
                for device in memo.down:  # from here on the outage is the next dealer's
                    self._end_outage(device, millis(entry.time))
                    self._begin_outage(device, millis(entry.time), entry.round)
            case e.DeviceChanged():
                changed = {storable(body.device)}
                memo.offline = memo.offline - changed if body.online else memo.offline | changed
            case e.TableClosed():
                memo.closed = body.closed
            case e.OrderDone():
                by, causes = storable(entry.actor), body.acknowledged
                alerts.acknowledge_elsewhere(self._connection, self._table, causes, by, millis(entry.time))
                named = orders.c.table_name == self._table, orders.c.name == storable(body.name)
                self._connection.execute(update(orders).where(*named).values(done=entry.seq))
                if body.name.startswith(RULING) and body.round is None:
                    text = say("The floor's correction was not made: this table's kiosk must be upgraded first")
                    self._alert(entry, "order", text, "")
            case e.Unknown():
                raise LookupError(body.kind)

    def _keep(self, entry: Entry) -> None:
        """It is in the chain all the same, and must not hold up those behind it. One alert stands for them all."""
        # No index fits the name, so the database starts from the few that are kept and not from the table's entries.
        if not self._connection.scalar(KEPT.where(_E.table_name + "" == self._table).limit(1)):
            text = say("Entry {seq} cannot be read, and is left out of reports", seq=entry.seq)
            alerts.raise_alert(self._connection, self._table, f"unread {entry.hash}", self._now, "unread", text)
        if entry.kind == "round":
            self._memo.settled = 0  # or the next round would be timed as two
        itself = _E.table_name == self._table, _E.seq == entry.seq, _E.hash == entry.hash
        new = select(_E.id).where(*itself, ~exists().where(unread.c.entry == _E.id))
        self._connection.execute(insert(unread).from_select(["entry"], new))

    def _alert(self, entry: Entry, code: str, text: Phrase, detail: str) -> None:
        time = millis(entry.time)
        alerts.raise_alert(self._connection, self._table, entry.hash, time, code, text, entry.round, detail)
        mark_late(self._connection, entry)

    def _corrected(self, entry: Entry) -> None:
        """The floor's corrections come with an alert. A dealer's own raise one a round, and a mere UNDO none."""
        raised = alerts.of_round(self._connection, self._table, entry.round, entry.hash)
        if all(alert.code != "correction" for alert in raised):
            self._alert(entry, "correction", say("A card was moved, added or named by hand"), entry.actor)

    def _outages(self, before: set[str], time: int, round: int | None = None) -> None:
        for device in before - self._memo.down:
            self._end_outage(device, time)
        for device in self._memo.down - before:
            self._begin_outage(device, time, round)

    def _begin_outage(self, device: str, time: int, round: int | None) -> None:
        memo = self._memo
        memo.was_down = True
        # An earlier release remembered only the dealer's name.
        person = memo.person or bearer(self._connection, memo.dealer, None, "")
        row = {"table_name": self._table, "device": device, "dealer": memo.dealer, "person": person}
        self._connection.execute(insert(outages), row | {"began": time, "round": round})

    def _end_outage(self, device: str, time: int) -> None:
        lasting = update(outages).filter_by(table_name=self._table, device=device, ended=None)
        self._connection.execute(lasting.values(ended=time))

    def _count_cards(self, entry: Entry, faces: list[str], deck: tuple[str, ...]) -> None:
        memo = self._memo
        memo.cards += len(faces)
        memo.seen_at.update((card, memo.cards) for card in DECK if card in faces or card not in deck)
        if missing := [card for card in DECK if 0 <= memo.seen_at.get(card, 0) <= memo.cards - LONG_UNSEEN]:
            memo.seen_at.update(dict.fromkeys(missing, -1))
            cards = " ".join(missing)
            text = say("Not seen in {count} cards: {cards}. Check the decks", count=LONG_UNSEEN, cards=cards)
            alerts.raise_alert(self._connection, self._table, entry.hash, millis(entry.time), "missing_cards", text)


def left_out(connection: Connection, *only: ColumnElement[bool]) -> dict[str, int]:
    """By table, how many entries could not be read."""
    counted = KEPT.with_only_columns(_E.table_name, func.count()).where(*only).group_by(_E.table_name)
    return {table: count for table, count in connection.execute(counted)}  # noqa: C416  (dict() takes it for a mapping)
