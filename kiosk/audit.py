"""Checking a journal: its chain, its seals, its rounds, and what the pit holds of it."""

from dataclasses import dataclass, field
from itertools import islice

import msgspec

from kiosk.game.phrase import Refused
from kiosk.game.report import report
from kiosk.journal.entry import VERSION, Entry, seal
from kiosk.journal.journal import Journal
from kiosk.pit import filing
from kiosk.pit.messages import Head
from kiosk.pit.pit import Pit
from kiosk.table.record import read_record

_MOST_PROBLEMS = 20


@dataclass
class Verdict:
    table: str
    entries: int = 0
    rounds: int = 0
    head: str = ""
    branches: int = 0  # histories that the table has left behind, which a pit keeps
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def verify(journal: Journal, table: str, pit: Head | None = None) -> Verdict:
    """`pit` is how much of the chain a pit server holds, which shows even an older copy of the whole journal up."""
    verdict, heads = Verdict(table), [Pit(journal.database).head(table), *([pit] if pit else [])]
    for branch in journal.left_behind(table):
        verdict.branches += 1
        verdict.problems += _follow(branch, Verdict(table), {})
    seals: dict[int, str] = {}
    verdict.problems += _follow(journal, verdict, seals)
    for number, face in journal.sealed(table).items():
        if seals.get(number) != seal(*face) and number <= verdict.entries:  # or it was dealt while this ran
            verdict.problems.append(f"the face-down card of entry {number} was altered")
    for head in filter(lambda head: head.seq, heads):
        verdict.problems += [f"the pit says: {alert}" for alert in head.broken]
        verdict.notes += [f"the pit says: {alert}" for alert in head.restored]
        if (mine := journal.latest(table, before=head.seq + 1)) is None or mine.seq < head.seq:
            verdict.problems.append(f"the end is cut off: the pit has had entries up to {head.seq}")
        elif mine.hash != head.hash:
            verdict.problems.append(f"entry {head.seq} is not the one that the pit holds")
    with journal.database.reading() as connection:
        verdict.problems += islice(filing.misfiled(connection, table), _MOST_PROBLEMS)
    return verdict


def _follow(journal: Journal, verdict: Verdict, seals: dict[int, str]) -> list[str]:
    """A branch starts in mid-chain, so a card that it turns may have been sealed before it."""
    seq, problems = 0, list[str]()
    for entry in journal.read(verdict.table, after=-(2**62)):
        if journal.branch and not seq:
            seq, verdict.head = entry.seq - 1, entry.previous
        if entry.seq != seq + 1:
            problem = f"follows entry {seq}: entries are missing"
        elif entry.hash != entry.digest():
            problem = "was altered"
        elif entry.previous != verdict.head:
            problem = "does not follow from the entry before it"
        elif entry.version != VERSION:
            problem = f"has format {entry.version}, which this release does not know"
        elif journal.branch and entry.kind != "round":
            problem = ""
        else:
            problem = _content_problem(entry, seals)
        if problem and len(problems) < _MOST_PROBLEMS:
            problems.append(f"entry {entry.seq}{f' of branch {journal.branch}' if journal.branch else ''} {problem}")
        seq, verdict.head = entry.seq, entry.hash
        verdict.entries += 1
        if entry.kind == "round":
            verdict.rounds = max(verdict.rounds, entry.round)
    return problems


def _content_problem(entry: Entry, seals: dict[int, str]) -> str:
    try:
        if entry.kind == "round":
            record = read_record(entry.data)
            if record.revision == 1:  # a later revision may come while the next round's cards lie face down
                seals.clear()
            if record.results is not None:
                round = record.replay()
                replayed = report(round)
                # The wording of reasons may change between releases; cards and money may not.
                if not round.settled or any(replayed[key] != record.results[key] for key in ("net", "hands", "stakes")):
                    return f"(round {record.number}) does not replay to its recorded results"
        elif entry.kind == "card" and "seal" in entry.data:
            seals[entry.seq] = entry.data["seal"]
        elif entry.kind == "turn" and seals.get(entry.data["of"]) != seal(entry.data["card"], entry.data["salt"]):
            return "turns a card other than the one that was sealed"
    except (Refused, msgspec.MsgspecError, LookupError, StopIteration) as error:
        return f"cannot be replayed: {error}"
    return ""
