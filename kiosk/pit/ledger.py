"""What the pit makes of a table's entries as they arrive: its rounds, its alerts and its outages."""

import msgspec
from sqlalchemy import Connection, insert, update

from kiosk.clock import millis
from kiosk.game.cards import DECK
from kiosk.game.phrase import Phrase, say
from kiosk.journal.entry import Entry
from kiosk.pit import alerts
from kiosk.pit.filing import UNREADABLE, file_round, mark_late
from kiosk.pit.messages import Glance
from kiosk.pit.schema import orders, outages, storable
from kiosk.table.record import read_record

# Five six-deck shoes. Chance alone keeps a given card out of so many once in 10^10 times.
LONG_UNSEEN = 1_200
SKEW = 120  # seconds between a kiosk's clock and the pit's, past which its rounds would be looked for in vain


class Memo(msgspec.Struct):
    """What the ledger must remember of a table from one report to the next."""

    dealer: str = ""
    settled: int = 0  # when its last round was
    offline: set[str] = set()  # devices
    closed: bool = False
    skewed: bool = False
    cards: int = 0  # faces seen so far
    seen_at: dict[str, int] = {}  # that count when each face was last seen; -1 once it has been missed

    @property
    def down(self) -> set[str]:
        """Nobody misses a closed table's devices."""
        return set() if self.closed else set(self.offline)


class Ledger:
    def __init__(self, connection: Connection, table: str, memo: Memo, now: int) -> None:
        self._connection, self._table, self._memo, self._now = connection, table, memo, now

    def file(self, entry: Entry) -> None:
        try:
            self._file(entry)
        except UNREADABLE:
            # It is in the chain all the same, and must not hold up those behind it.
            text = say("Entry {seq} cannot be read, and is left out of reports", seq=entry.seq)
            alerts.raise_alert(self._connection, self._table, f"unread {entry.hash}", self._now, alerts.CHAIN, text)

    def catch_up(self, glance: Glance) -> None:
        """The entries do not tell of a device taken out of the configuration, nor of all that a restore undid."""
        memo, down = self._memo, self._memo.down
        memo.offline, memo.closed = memo.offline & set(glance.devices), glance.closed
        self._outages(down, self._now)

    def check_clock(self, time: int) -> None:
        minutes, skewed = abs(time - self._now) // 60_000, abs(time - self._now) > SKEW * 1000
        if skewed and not self._memo.skewed:
            text = say(
                "The table's clock is {count} minutes out: its rounds are filed at the wrong time", count=minutes
            )
            alerts.raise_alert(self._connection, self._table, f"clock {self._now}", self._now, "clock", text)
        self._memo.skewed = skewed

    def _file(self, entry: Entry) -> None:
        memo, down = self._memo, self._memo.down
        match entry.kind:
            case "round":
                record = read_record(entry.data)
                if file_round(self._connection, entry, record, memo.settled, device_down=bool(down)):
                    memo.settled = millis(record.time)
                    self._count_cards(entry, record.faces())
            case "alert":
                data, text = entry.data, msgspec.convert(entry.data["text"], Phrase)
                str(text)  # a sentence that cannot be filled in is found out here, and not on the floor page
                self._alert(entry, storable(data["code"]), text, storable(alerts.approval(data)))
            case "place" | "replace":
                self._corrected(entry)
            case "card" if "before" in entry.data:
                self._corrected(entry)
            case "dealer":
                memo.dealer = storable(entry.data["name"])
            case "device":
                device = {storable(entry.data["device"])}
                memo.offline = memo.offline - device if entry.data["online"] else memo.offline | device
            case "closed":
                memo.closed = bool(entry.data["closed"])
            case "order":
                named = orders.c.table_name == self._table, orders.c.name == storable(entry.data["name"])
                self._connection.execute(update(orders).where(*named).values(done=entry.seq))
        if memo.down != down:
            self._outages(down, millis(entry.time))

    def _alert(self, entry: Entry, code: str, text: Phrase, detail: str) -> None:
        time = millis(entry.time)
        alerts.raise_alert(self._connection, self._table, entry.hash, time, code, text, entry.round, detail)
        mark_late(self._connection, entry, code)

    def _corrected(self, entry: Entry) -> None:
        """The floor's corrections come with an alert. A dealer's own raise one a round, and a mere UNDO none."""
        raised = alerts.of_round(self._connection, self._table, entry.round, entry.hash)
        if all(alert.code != "correction" for alert in raised):
            self._alert(entry, "correction", say("A card was moved, added or named by hand"), entry.actor)

    def _outages(self, before: set[str], time: int) -> None:
        for device in before ^ self._memo.down:
            which = {"table_name": self._table, "device": device}
            if device in before:
                self._connection.execute(update(outages).filter_by(**which, ended=None).values(ended=time))
            else:
                self._connection.execute(insert(outages), which | {"dealer": self._memo.dealer, "began": time})

    def _count_cards(self, entry: Entry, faces: list[str]) -> None:
        memo = self._memo
        memo.cards += len(faces)
        memo.seen_at.update((card, memo.cards) for card in DECK if card in faces)
        if missing := [card for card in DECK if 0 <= memo.seen_at.get(card, 0) <= memo.cards - LONG_UNSEEN]:
            memo.seen_at.update(dict.fromkeys(missing, -1))
            cards = " ".join(missing)
            text = say("Not seen in {count} cards: {cards}. Check the decks", count=LONG_UNSEEN, cards=cards)
            alerts.raise_alert(self._connection, self._table, entry.hash, millis(entry.time), "missing_cards", text)
