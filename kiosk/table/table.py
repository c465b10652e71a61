"""A live table. It is given its journal and its clock, and writes before it shows."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any

from kiosk.clock import Clock, timestamp, utc_now
from kiosk.formats.config import Policy
from kiosk.game.rules import Rules
from kiosk.journal import entries as e
from kiosk.journal.database import StorageError
from kiosk.journal.journal import Journal, Reply
from kiosk.people.staff import Staff
from kiosk.phrase import Illegal, Phrase, Refused, say
from kiosk.table import lifecycle, payments, witnesses
from kiosk.table.actions import keys, posted
from kiosk.table.draft import Approval, Draft, NeedsFloor
from kiosk.table.state import State, Witness, load

Change = Callable[[Draft], object]

KIOSK, CONFIGURATION = "kiosk", "configuration"  # actors, beside people, tokens and devices
_LENIENT = Policy()
PAYING = timedelta(seconds=90)  # after which a mispay is recorded, if no card has come first
SILENCE = timedelta(minutes=2)
MOST_UNRECORDED = 1_000  # readings held in memory while the journal cannot be written


class Table:
    """Not safe for two threads at once: `Station` sees to that."""

    def __init__(
        self,
        name: str,
        rules: Rules,
        journal: Journal,
        devices: Iterable[tuple[str, str]] = (),
        clock: Clock = utc_now,
        policy: Policy = _LENIENT,
        foretell: Callable[[State], None] = lambda state: None,
    ) -> None:
        """`devices` gives the name and the role of each. `foretell` is given each state that is being written."""
        self._journal, self._clock, self._foretell = journal, clock, foretell
        self._unrecorded: list[tuple[str, Change]] = []
        self._failed: State | None = None  # what the first of those would have led to
        self._active_at = clock()
        self.state = replace(
            load(journal, name, rules), witnesses={device: Witness(role) for device, role in devices}, policy=policy
        )
        # A restart can have missed nothing at a table that is closed, or where play has yet to begin.
        in_play = not self.state.closed and (not self.state.between_rounds or journal.latest(name, "card"))
        self._notice(CONFIGURATION, lambda draft: _configure(draft, rules))
        if in_play:
            self._notice(KIOSK, lambda draft: draft.gap("restart"))

    # Requests: each is applied whole or refused whole, and answered.

    def post(self, lines: Iterable[str], actor: str, *, pit: bool = False, request: str | None = None) -> Reply:
        def change(draft: Draft) -> None:
            moves = posted.parse(lines, pit=pit)
            _must_be_open(draft)
            posted.post(draft, moves)

        return self._request(actor, request, change, Approval(actor, "posted") if pit else None)

    def press(
        self,
        key: str,
        actor: str,
        *,
        request: str | None = None,
        made_on: str | None = None,
        approval: Approval | None = None,
    ) -> Reply:
        def change(draft: Draft) -> None:
            _must_be_open(draft)
            if made_on is not None and keys.is_stale(key, made_on, draft.state.stamp):
                raise _Stale("the table changed before that key arrived")
            keys.press(draft, key)

        return self._request(actor, request, change, approval)

    def set_closed(self, closed: bool, actor: str) -> Reply:
        """A closed table plays no card, and shows what its devices read to the technician instead."""
        return self._request(actor, None, partial(close_or_open, closed=closed))

    def obey(self, actor: str, order: Change, request: str | None = None) -> Reply:
        """An order from the pit, or any other change, in the name of whoever asked for it."""
        return self._request(actor, request, order)

    def _request(self, actor: str, request: str | None, change: Change, approval: Approval | None = None) -> Reply:
        request = request and f"{self.state.table}\n{actor}\n{request}"
        try:
            if request and (first := self._journal.reply(request)):
                return first
            self._mind_dealer()
            self._catch_up()
            draft = Draft(self._journal, self.state, actor, timestamp(self._clock()), approval, asked=True)
            try:
                change(draft)
                reply = Reply(200, _acknowledge(draft.state))
            except StorageError:
                raise
            except Refused as error:
                draft, reply = self._draft(actor), _refusal(error)
                if isinstance(error, _Stale):
                    draft.gap("stale")
            # A request that only lacked approval may come again with it.
            self._commit(draft, (request, reply) if request and reply.status != 403 else None)
        except StorageError as error:
            self.state = replace(self.state, recording=False)
            return _refusal(error)
        return reply

    # What happens to a table unasked cannot be refused. It waits in memory if it cannot be written.

    def hear(self, device: str, testimony: witnesses.Testimony) -> None:
        self._notice(device, lambda draft: witnesses.hear(draft, device, testimony))

    def give_up(self) -> None:
        """No more will be seen of the open round, as at the end of a recording."""
        self._notice(KIOSK, partial(lifecycle.meet, occasion="next round"))
        self._notice(KIOSK, lifecycle.close_payments)

    def warn_of_rules(self, warning: Phrase) -> None:
        self._notice(KIOSK, lambda draft: draft.alert("rules_sheet", warning))

    def take_over(self, name: str, person: int | None = None) -> None:
        def change(draft: Draft) -> None:
            if dealer != draft.state.dealer:
                draft.write(dealer)
                draft.update(dealer=dealer)

        if (dealer := e.DealerChanged(name, person)) != self.state.dealer or self._unrecorded:
            self._notice(name or self.state.dealer.name or KIOSK, change)

    def _mind_dealer(self) -> None:
        """Whoever has been removed from the staff, or is no longer a dealer, has left the table too."""
        if (dealer := self.state.dealer).name:
            now = Staff(self._journal.database).dealer(dealer.name, dealer.person)
            if now != dealer.name:
                self.take_over(now, dealer.person if now else None)

    def tick(self) -> None:
        """Call about once a second."""
        with suppress(StorageError):
            self._mind_dealer()
        state, follower = self.state, self.state.follower
        self._active_at = min(self._active_at, self._clock())  # the clock may have been set back
        if not state.recording:
            self._notice(KIOSK, None)
        elif self._journal.database.gone():
            self.state = replace(state, recording=False)
        elif self._clock() - self._active_at > witnesses.PATIENCE and witnesses.at_odds(state):
            self._notice(KIOSK, witnesses.tell_of_odds)
        elif self._clock() - self._active_at > PAYING and payments.are_open(state):
            self._notice(KIOSK, lifecycle.close_payments)
        elif (
            self._clock() - self._active_at > SILENCE
            and any(card.from_device for card in follower.deal.cards)
            and not (follower.felt.complete or state.alerted("silent"))
        ):
            self._notice(KIOSK, lambda draft: draft.alert("silent", say("No card for two minutes in mid-round")))

    def _notice(self, actor: str, change: Change | None) -> None:
        if change and len(self._unrecorded) < MOST_UNRECORDED:
            self._unrecorded.append((actor, change))
        try:
            self._catch_up()
        except StorageError:
            self.state = replace(self.state, recording=False)

    def _catch_up(self) -> None:
        if not self.state.recording:
            self._resume()
            if self._unrecorded:  # they may run on into the next round, whose keys were refused too
                self._unrecorded.append((KIOSK, _note_outage))
        while self._unrecorded:
            actor, change = self._unrecorded[0]
            draft = self._draft(actor)
            try:
                change(draft)
                self._commit(draft)
            except StorageError:
                self._failed = draft.state
                raise
            except Exception:
                self._unrecorded[0] = (KIOSK, _note_outage)  # a bug must not jam the table
                raise
            self._unrecorded.pop(0)

    def _resume(self) -> None:
        """Read afresh: a write that was reported as failed may have reached the disk all the same."""
        state = load(self._journal, self.state.table, self.state.rules)
        if self._failed and state.seq > self.state.seq:
            self._unrecorded.pop(0)
            self.state = replace(self.state, **self._failed.unjournalled())
        self._failed = None
        draft = Draft(self._journal, replace(state, **self.state.unjournalled()), KIOSK, timestamp(self._clock()))
        draft.write(e.Gap("unrecorded"))
        self._commit(draft)

    def _draft(self, actor: str) -> Draft:
        return Draft(self._journal, self.state, actor, timestamp(self._clock()))

    def _commit(self, draft: Draft, reply: tuple[str, Reply] | None = None) -> None:
        stamp = self.state.stamp
        self.state = draft.commit(reply, self._foretell)
        if self.state.stamp != stamp:
            self._active_at = self._clock()


class _Stale(Illegal):
    pass


def may_close_or_open(state: State) -> bool:
    return not (state.follower.open or state.follower.begun)


def close_or_open(draft: Draft, closed: bool) -> None:
    if closed == draft.state.closed:
        return
    if not may_close_or_open(draft.state):
        raise Illegal("the table closes only between rounds")
    lifecycle.close_payments(draft)
    for who in draft.state.players():  # every box has emptied
        draft.write(e.PlayerKeyed(who))
    draft.write(e.TableClosed(closed))
    draft.update(closed=closed)
    if not closed:  # the technician may have seen cards of this shoe
        draft.play(e.ShufflePosted("shuffle unseen", 0, opened=True))


def _note_outage(draft: Draft) -> None:
    draft.gap("unrecorded")


def _must_be_open(draft: Draft) -> None:
    if draft.state.closed:
        raise Illegal("the table is closed")


def _refusal(error: Refused) -> Reply:
    status = error.status
    if isinstance(error, StorageError):
        error = Refused("not recording: the journal cannot be written ({why})", why=error.reason)
    body: dict[str, Any] = {"error": str(error), "reason": error.reason.plain()}
    return Reply(status, body | {"needs": "floor"} if isinstance(error, NeedsFloor) else body)


def _acknowledge(state: State) -> dict[str, Any]:
    last = state.settled.summary() if state.settled else None
    return {"state": state.stamp, "check": list(map(str, state.doubts)), "last_round": last}


def _configure(draft: Draft, rules: Rules) -> None:
    """Follow the configuration's rules, unless the pit has ordered others."""
    state = draft.state
    entry = draft.journal.latest(state.table, "rules")
    if entry is None or (entry.actor == CONFIGURATION and rules != (state.next_rules or state.rules)):
        draft.change_rules(rules)
