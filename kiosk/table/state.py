"""Where a table stands. It is never changed in place. All but its devices and its policy comes from the journal."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from hardware.sightings import Zone
from kiosk.following.doubts import doubts
from kiosk.following.follower import Follower, Transcript
from kiosk.following.sightings.together import zones_seen
from kiosk.following.timeline import Played
from kiosk.formats.config import Policy
from kiosk.game.rules import Rules
from kiosk.game.script import box_of
from kiosk.journal import entries as e
from kiosk.journal.chain import Entry
from kiosk.journal.entries import CAMERA, CHIPS, read, read_as
from kiosk.journal.journal import Journal, Sealed
from kiosk.journal.record import Opening, Record
from kiosk.phrase import Phrase
from kiosk.table.watch import Spots

PAST_RULES = 10  # how far back an old minimum is looked for


class Witness(NamedTuple):
    role: str
    fault: str | None = None  # empty while it works; None until it has been tried


@dataclass(frozen=True)
class State:
    table: str
    transcript: Transcript
    number: int = 1  # the round being played, or about to be
    seq: int = 0  # the journal's last entry
    hash: str = ""
    played: int = 0  # the last entry that changed the play
    ahead: tuple[Played[e.Play], ...] = ()  # the next round's entries, while a settled one is open again
    sealed: dict[int, Sealed] = field(default_factory=dict)  # the faces that are not in the chain
    next_rules: Rules | None = None  # waiting for this round to end
    last: Record | None = None  # the round before this one
    settled: Record | None = None  # the latest that has results
    reopened: Record | None = None  # this round's earlier revision
    seen: Counter[str] = field(default_factory=Counter)  # in this shoe, before this round
    dealer: e.DealerChanged = field(default=e.DealerChanged(""))
    alerts: tuple[tuple[int, e.Alerted], ...] = ()  # of this round and the last, each with its number
    approved: tuple[tuple[int, e.WinApproved], ...] = ()  # likewise
    past_minimums: tuple[Decimal, ...] = ()  # of the latest rules that were set, the latest first
    recording: bool = True
    policy: Policy = field(default=Policy())
    closed: bool = False  # to play, so that a technician can try its devices
    witnesses: dict[str, Witness] = field(default_factory=dict)  # by the device's name
    spread: int = 0  # the camera's number for the cards on the table
    spent: int = 0  # a spread whose round has ended, though its cards may still lie there
    spots: Spots = field(default_factory=Spots)

    def but(self, **changes: Any) -> "State":
        """As `dataclasses.replace`, in a tenth of its time: a card makes half a dozen."""
        changed = object.__new__(State)
        vars(changed).update(vars(self), **changes)
        vars(changed).pop("doubts", None)
        return changed

    @property
    def follower(self) -> Follower:
        return self.transcript.follower

    @cached_property
    def doubts(self) -> list[Phrase]:
        return doubts(self.follower, has_device=self.reads_cards)

    @property
    def rules(self) -> Rules:
        return self.transcript.opening.rules

    @property
    def stamp(self) -> str:
        """What a key press quotes, to show what it was made on."""
        return f"{self.number}.{self.played}"

    @property
    def devices(self) -> dict[str, bool | None]:
        """Whether each is online."""
        return {name: None if fault is None else not fault for name, (_, fault) in self.witnesses.items()}

    @property
    def reads_cards(self) -> bool:
        return any(witness.role != CHIPS for witness in self.witnesses.values())

    def working(self, role: str) -> bool:
        return Witness(role, "") in self.witnesses.values()

    @property
    def camera_fault(self) -> str:
        return next((fault for role, fault in self.witnesses.values() if role == CAMERA and fault), "")

    @property
    def watched(self) -> bool:
        """Whether a camera is following this round. It cannot if it has lost track of the cards that it saw."""
        sits_out = self.spent == self.spread and any(card.seen for card in self.follower.cards)
        return self.working(CAMERA) and not sits_out

    @property
    def last_seen(self) -> list[Zone]:
        """What the camera last said of a round that is still on the felt."""
        return [] if self.follower.swept or self.reopened else list(zones_seen(self.transcript.events).values())

    def unjournalled(self) -> dict[str, Any]:
        """The fields that `load` cannot rebuild."""
        return {name: getattr(self, name) for name in ("witnesses", "spread", "spent", "spots", "policy")}

    @property
    def between_rounds(self) -> bool:
        """Nothing lies on the felt, not even a stake, whose fate a change of rules could alter."""
        follower = self.follower
        return not (follower.open or follower.begun or follower.deal.wagers or self.reopened)

    @property
    def on_show(self) -> Record | None:
        """The last round, until the next begins."""
        return None if self.follower.begun or self.reopened else self.last

    @property
    def old_minimum(self) -> Decimal | None:
        return next((least for least in self.past_minimums if least < self.rules.min_bet), None)

    def minimums(self) -> dict[int, Decimal]:
        """The boxes that the floor lets keep an old minimum."""
        granted = dict(self.last.minimums) if self.last else {}
        for _, body in self.transcript.events:
            if isinstance(body, e.MinimumGranted):
                granted[body.box] = body.amount
            elif isinstance(body, e.BoxesKeyed):
                granted = {box: least for box, least in granted.items() if box in body.boxes}
        return granted

    def players(self, dealt: Collection[int] = range(8)) -> dict[str, str]:
        """By bettor. A box that is not `dealt` has emptied, unless its player has only just sat down."""
        carried = self.last.players if self.last else {}
        players, boxes = (
            {who: each for who, each in carried.items() if box_of(who) in dealt},
            self.transcript.opening.boxes,
        )
        for _, body in self.transcript.events:
            if isinstance(body, e.PlayerKeyed):
                players[body.who] = body.player
            elif isinstance(body, e.BoxesKeyed):
                emptied, boxes = set(boxes) - set(body.boxes), body.boxes
                players = {who: each for who, each in players.items() if box_of(who) not in emptied}
        return {who: player for who, player in sorted(players.items()) if player}

    def alerted(self, *codes: str) -> bool:
        return any(number == self.number and alert.code in codes for number, alert in self.alerts)

    @property
    def shoe(self) -> int | None:
        """The round at which the shoe was shuffled, or None if its cards are not being counted."""
        shuffles = [move for move in self.follower.felt.shoe_moves if move.verb == "shuffle"]
        if self.alerted("too_many_copies", "shoe_empty") or (shuffles and shuffles[-1].name):
            return None
        if shuffles or self.rules.continuous_shuffler:
            return self.number
        return self.last.shoe if self.last else None

    def count(self) -> Counter[str]:
        """The faces shown since the shuffle. This never leaves the kiosk."""
        if self.shoe is None:
            return Counter()
        now = Counter(card.face for card in self.follower.cards if card.seq in self.follower.felt.shown)
        return now if self.shoe == self.number else now + self.seen


def load(journal: Journal, table: str, rules: Rules, *, reopen: int | None = None) -> State:
    """Rebuild a table from its last few rounds. `rules` serve if the journal holds none."""
    head = journal.latest(table)
    if head is None:
        return State(table, Transcript(Opening(rules)))
    ended, opened_again = journal.record(table), journal.latest(table, "reopen")
    if ended and opened_again and opened_again.seq > ended.seq:
        reopen = opened_again.round
    number = reopen or (ended.round + 1 if ended else 1)
    entries = [(entry, read(entry)) for entry in journal.rounds(table, range(number - 1, number + 2))]
    records = {entry.round: body for entry, body in entries if isinstance(body, Record)}
    last, reopened, sealed = records.get(number - 1), records.get(number), journal.sealed(table)
    in_force, next_rules = _rules(journal, table, number, rules)
    # This round opened on the last as it was dealt, whatever the floor has made of that one since.
    dealt = {entry.round: body for entry, body in entries if isinstance(body, Record) and not body.ruling}
    fresh = Opening(in_force, past.boxes, past.burn_due) if (past := dealt.get(number - 1)) else Opening(in_force)
    dealer, door = journal.latest(table, "dealer"), journal.latest(table, "closed")
    faces = e.faces({entry.seq: body for entry, body in entries}) | {seq: face.card for seq, face in sealed.items()}

    def events(round: int) -> tuple[Played[e.Play], ...]:
        return tuple(Played(at.seq, body) for at, body in entries if at.round == round and isinstance(body, e.Play))

    return State(
        table,
        Transcript(reopened.opening if reopened else fresh, events(number), faces),
        number,
        head.seq,
        head.hash,
        played=head.seq,
        ahead=events(number + 1),
        sealed=sealed,
        next_rules=next_rules,
        last=last,
        settled=_latest_settled(journal, ended),
        reopened=reopened,
        seen=_seen(journal, table, last),
        dealer=read_as(e.DealerChanged, dealer) if dealer else State.dealer,
        closed=bool(door and read_as(e.TableClosed, door).closed),
        alerts=tuple((entry.round, body) for entry, body in entries if isinstance(body, e.Alerted)),
        approved=tuple((entry.round, body) for entry, body in entries if isinstance(body, e.WinApproved)),
        past_minimums=tuple(rules.min_bet for _, rules in islice(_rules_set(journal, table), PAST_RULES)),
    )


def _rules_set(journal: Journal, table: str) -> Iterator[tuple[int, Rules]]:
    """Each with its first round, the latest first."""
    entry: Entry | None = None
    while entry := journal.latest(table, "rules", before=entry.seq if entry else None):
        yield entry.round, read_as(e.RulesSet, entry).rules


def _rules(journal: Journal, table: str, number: int, default: Rules) -> tuple[Rules, Rules | None]:
    """The rules of this round, and those that wait for the next."""
    waiting = None
    for first, rules in _rules_set(journal, table):
        if first <= number:
            return rules, waiting
        waiting = waiting or rules
    return default, waiting


def _latest_settled(journal: Journal, entry: Entry | None) -> Record | None:
    while entry and (record := read_as(Record, entry)).results is None:
        entry = journal.record(entry.table, upto=entry.round - 1)
    return record if entry else None


def _seen(journal: Journal, table: str, last: Record | None) -> Counter[str]:
    if last is None or last.shoe is None:
        return Counter()
    revisions = journal.revised(table, range(last.shoe, last.number + 1))
    return Counter(card for entry in revisions for card in read_as(Record, entry).faces())
