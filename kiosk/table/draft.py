"""A change to a table in the making: the entries it will write, and the state that follows if they are written."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import msgspec
from msgspec import structs

from kiosk.following.follower import Follower
from kiosk.following.timeline import Played
from kiosk.game.cards import UNSEEN
from kiosk.game.rules import Rules
from kiosk.journal import entries as e
from kiosk.journal.chain import VERSION, Entry, seal
from kiosk.journal.journal import Journal, Reply, Sealed
from kiosk.journal.record import Record
from kiosk.phrase import Illegal, Phrase, Refused
from kiosk.table.state import PAST_RULES, State


class NeedsFloor(Refused):
    """A floor supervisor must approve this, with a reason."""


class Approval(NamedTuple):
    by: str
    reason: str


class Draft:
    def __init__(
        self,
        journal: Journal,
        state: State,
        actor: str,
        time: str,
        approval: Approval | None = None,
        *,
        asked: bool = False,
    ) -> None:
        """`asked` tells a request, which can be refused, from what a device reports."""
        self.journal, self.actor, self.time, self.asked = journal, actor, time, asked
        self.state = self.accounted = self._start = state  # `accounted` is the last whose stakes the guard has seen
        self._approval = approval
        self._pending: dict[int, tuple[int, e.Body]] = {}  # by sequence number, each with its round

    @property
    def follower(self) -> Follower:
        return self.state.follower

    def update(self, **changes: Any) -> None:
        self.state = self.state.but(**changes)

    def write(self, body: e.Body, round: int | None = None) -> int:
        """For the round in play, unless another is named."""
        seq = self.state.seq + 1
        self._pending[seq] = round or self.state.number, body
        if round is None and isinstance(body, e.Play):
            self.update(seq=seq, played=seq, transcript=self.state.transcript.then(Played(seq, body)))
        else:
            self.update(seq=seq)
        return seq

    def play(self, body: e.Play) -> None:
        """Write an entry of play, unless the follower refuses it."""
        seq = self.write(body)
        if why := self.follower.refused.get(seq):
            raise Illegal(why)

    def card(self, face: str, drawn: e.CardDrawn) -> None:
        """Every card starts out sealed. Its face joins the chain only once it is known to lie face up."""
        seq, transcript = self.state.seq + 1, self.state.transcript
        if face != UNSEEN:
            sealed = self.state.sealed | {seq: Sealed(face, secrets.token_hex(16))}
            self.update(sealed=sealed, transcript=replace(transcript, faces=transcript.faces | {seq: face}))
        self.play(drawn)

    def gap(self, cause: str) -> None:
        steps, gaps = self.follower.steps, self.follower.gaps
        if not (steps and gaps.get(steps[-1].seq) == cause):
            self.write(e.Gap(cause))

    def mind_keys(self, before: Follower) -> None:
        """Following the round afresh must not drop in silence a key that was taken."""
        if self.follower.refused.keys() - before.refused.keys():
            self.gap("correction")

    def alert(self, code: str, text: Phrase, round: int | None = None, approval: Approval | None = None) -> None:
        self.write(alert := e.Alerted(code, text, *approval or ()), round)
        self.update(alerts=(*self.state.alerts[-99:], (round or self.state.number, alert)))

    def need_floor(self, code: str, what: Phrase, round: int | None = None) -> None:
        """Go on only with a supervisor's approval, which is journalled as an alert."""
        if self._approval is None:
            raise NeedsFloor(what)
        self.alert(code, what, round, self._approval)

    def guarded(self, code: str, what: Phrase, round: int | None = None) -> None:
        """An alert, which at a table that guards its stakes needs the floor's approval too."""
        if self._approval or (self.asked and self.state.policy.guard_stakes):
            self.need_floor(code, what, round)
        else:
            self.alert(code, what, round)

    def change_rules(self, rules: Rules) -> None:
        """From this round if nothing is down yet, and else from the next."""
        state, transcript = self.state, self.state.transcript
        self.update(past_minimums=(rules.min_bet, *state.past_minimums)[:PAST_RULES])
        if state.between_rounds:
            self.write(e.RulesSet(rules))
            self.update(transcript=replace(transcript, opening=structs.replace(transcript.opening, rules=rules)))
        else:
            self.write(e.RulesSet(rules), state.number + 1)
            self.update(next_rules=rules)

    def drop_unwritten_record(self) -> bool:
        """Takes the latest entry back if it is a round's, and says whether it was."""
        if dropped := isinstance(self._pending.get(self.state.seq, (0, None))[1], Record):
            del self._pending[self.state.seq]
            self.update(seq=self.state.seq - 1)
        return dropped

    def publish_faces(self, *, closing: bool = False) -> None:
        """Put the faces now showing into the chain, and forget those that never will show."""
        felt, hidden, forgotten = self.follower.felt, {}, set()
        for seq, face in self.state.sealed.items():
            if seq in felt.shown and seq in self._pending:
                self._amend(seq, card=face.card)
            elif seq in felt.shown:
                self.update(played=self.write(e.CardTurned(seq, *face)))
            elif closing or any(card.seq == seq and not card.seen for card in felt.burned):
                forgotten.add(seq)
            else:
                hidden[seq] = face
                if seq in self._pending:
                    self._amend(seq, seal=seal(*face))
        if hidden != self.state.sealed:
            self.update(sealed=hidden)
        if forgotten and not closing:
            faces = {seq: face for seq, face in self.state.transcript.faces.items() if seq not in forgotten}
            self.update(transcript=replace(self.state.transcript, faces=faces))

    def _amend(self, seq: int, **fields: str) -> None:
        round, body = self._pending[seq]
        self._pending[seq] = round, structs.replace(body, **fields)

    def commit(self, reply: tuple[str, Reply] | None, foretell: Callable[[State], None]) -> State:
        """Write to the journal, and return the state that then holds. `foretell` is given it before it is on disk."""
        self.publish_faces()
        table, previous, entries = self.state.table, self._start.hash, []
        for seq, (round, body) in self._pending.items():
            kind, text = e.KIND_OF[type(body)], msgspec.json.encode(body).decode()
            entries.append(Entry(table, seq, VERSION, self.time, self.actor, kind, round, text, previous).hashed())
            previous = entries[-1].hash
        sealed = self.state.sealed if self.state.sealed != self._start.sealed else None
        self.update(hash=previous, recording=self.state.recording or bool(entries))
        if entries or reply:
            self.journal.append(table, entries, sealed, reply, partial(foretell, self.state))
        return self.state
