"""The kiosk's end of forwarding. The journal is the outbox: nothing else is queued, and no place in it is stored.

A report names the entry that it comes after. If the pit does not hold that one, the forwarder goes further back, until
the two agree. So it does not matter which of them has restarted, lost an answer or been restored from a backup.
"""

from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import partial
from pathlib import Path

import msgspec

from kiosk.clock import Clock, millis, utc_now
from kiosk.journal.chain import Entry
from kiosk.journal.journal import Journal, Reply
from kiosk.people.staff import Roster, Staff
from kiosk.people.tokens import Tokens
from kiosk.phrase import Refused
from kiosk.pit.sync import orders, pictures
from kiosk.pit.sync.messages import MOST_ENTRIES, MOST_TOKENS, Answer, Glance, Kiosk, Live, Order, Picture, Report
from kiosk.table.state import State
from kiosk.table.table import Change
from kiosk.views.view import view

_MOST_TEXT = 500_000  # of a report's entries


class Forwarder:
    """`send` takes a report to the pit and returns the answer, or raises `Refused`. `obey` is the table's.

    With `staff`, the pit's list of people replaces the kiosk's, and the pit is told of its tokens.
    With `clock`, the pit checks it against its own.
    """

    def __init__(
        self,
        journal: Journal,
        send: Callable[[bytes], bytes],
        obey: Callable[[str, Change], Reply],
        staff: Staff | None = None,
        chips: Mapping[Decimal, str] | None = None,
        album: Path | None = None,
        clock: Clock | None = None,
    ) -> None:
        self._journal, self._send, self._obey = journal, send, obey
        self._staff, self._chips, self._album, self._clock = staff, chips, album, clock
        self._tokens = Tokens(journal.database)
        self.confirmed: int | None = None  # when the list of people was last known to be the pit's
        self.doubt = ""  # why it may no longer be
        self.held: int | None = None  # the last entry that the pit has said that it holds
        self._after: tuple[int, str] | None = None
        self._stride = 1
        self._shown: State | None = None
        self._pictures: dict[str, list[Picture]] = {}

    def step(self, state: State) -> bool:
        """One report and its answer. Returns whether the pit is now up to date with this state."""
        after = self._after = self._after or self._at(state, state.seq - 1)  # the last entry goes again, to be compared
        entries, complete = self._entries(state, after[0])
        report = Report(
            after, entries, roster=self._staff.roster_version() if self._staff else None, pictures=self._pictures
        )
        report.time = max(0, millis(self._clock())) if self._clock else None
        report.kiosk = Kiosk(
            Order.__struct_fields__, tuple(self._tokens.issued()[-MOST_TOKENS:] if self._staff else ())
        )
        if complete and state is not self._shown:
            report.glance, report.live = glance_at(state), msgspec.Raw(msgspec.json.encode(self._live(state)))
        try:
            answer = msgspec.json.decode(self._send(msgspec.json.encode(report)), type=Answer)
        except (msgspec.MsgspecError, UnicodeError):
            raise Refused("what answers is not a pit server") from None
        self.held = answer.head
        if not answer.taken:
            self._after, self._shown = self._at(state, min(answer.head, after[0] - self._stride)), None
            self._stride *= 2
            return False
        self._after, self._stride, self._pictures = (entries[-1].seq, entries[-1].hash) if entries else after, 1, {}
        if not complete:
            return False  # among the entries to come may be the very one that carried an order out
        self._shown = state
        for order in answer.orders:
            if order.settings:
                orders.foresee(state.next_rules or state.rules, order)
        if answer.head > state.seq:  # this journal is a backup, and the pit learns so from its next entry
            self._obey("pit", partial(orders.note_loss, head=answer.head))
            return True
        return self._heed(answer, state)

    def _at(self, state: State, seq: int) -> tuple[int, str]:
        entry = self._journal.latest(state.table, before=seq + 1)
        return (entry.seq, entry.hash) if entry and entry.seq > 0 else (0, "")

    def _entries(self, state: State, after: int) -> tuple[list[Entry], bool]:
        """The next to send, and whether they are the last."""
        page = self._journal.page(state.table, after=after, limit=MOST_ENTRIES) if after < state.seq else []
        entries, size = [], 0
        for entry in page:
            if entry.seq > state.seq or size > _MOST_TEXT:
                break
            entries.append(entry)
            size += len(entry.body)
        return entries, not entries or entries[-1].seq == state.seq

    def _live(self, state: State) -> Live:
        return Live(view(state, "pit", self._chips), state.next_rules or state.rules)

    def _heed(self, answer: Answer, state: State) -> bool:
        """Returns whether there is nothing to tell the pit in return."""
        self._adopt(answer.roster)
        for order in answer.orders:
            if order.pictures:
                self._pictures[order.name] = pictures.gather(self._album, order) if self._album else []
                return False
            if orders.must_wait(state, order):
                continue
            for token in self._tokens.issued() if order.revoke else ():
                if order.revoke.get(token.number) == token.made:
                    self._tokens.revoke(token.number)
            task = orders.run_errand if orders.is_errand(order) else orders.carry_out
            if self._obey(order.by, partial(task, order=order)).status != 200:
                break  # the journal cannot be written, or a round has just begun: the order will come again
        return True

    def _adopt(self, roster: Roster | None) -> None:
        if roster and self._staff:
            if (reply := self._obey("pit", partial(orders.note_roster, roster=roster))).status != 200:
                self.doubt = reply.body["error"]
                return
            self._staff.adopt(roster)
        self.confirmed, self.doubt = millis((self._clock or utc_now)()), ""


def glance_at(state: State) -> Glance:
    follower, rules = state.follower, state.rules
    return Glance(
        closed=state.closed,
        dealer=state.dealer.name,
        currency=rules.currency,
        limits=(rules.min_bet, rules.max_bet),
        round=state.number,
        boxes=tuple(follower.deal.boxes),
        cards=len(follower.cards) - len(follower.felt.burned),
        check=bool(state.doubts),
        recording=state.recording,
        devices=state.devices,
    )
