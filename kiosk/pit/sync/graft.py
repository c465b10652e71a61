"""Adding a report's entries to the pit's copy of a table's chain, and noticing when they do not follow from it."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select, update

from kiosk.journal.chain import Entry
from kiosk.journal.journal import in_any_branch, loosen
from kiosk.journal.packing import LONGEST_RUN
from kiosk.journal.schema import entries
from kiosk.phrase import Phrase, say
from kiosk.pit.projections.alerts import CHAIN, RESTORED, raise_alert
from kiosk.pit.projections.filing import ITS_ENTRY
from kiosk.pit.schema import SLIP, orders, rounds
from kiosk.pit.sync.messages import Report

_E = entries.c


class Grafted(NamedTuple):
    news: list[Entry]  # to be filed
    unstored: list[Entry]


def graft(connection: Connection, table: str, head: int, report: Report, now: int, *, at_end: bool) -> Grafted | None:
    """None if the report does not start from an entry that the pit holds.

    `head` is the last entry that was filed. A lone kiosk's own pit finds the later ones in the journal already.
    `at_end` says that the report starts from that entry and that no later one is held, as with nearly every report.
    """
    seq, previous = report.after
    if seq > head:
        return None
    branches = {report.after: 0}
    if not at_end:
        last = report.entries[-1].seq if report.entries else seq
        held = in_any_branch(connection, table, _E.seq.between(seq, last + LONGEST_RUN))
        branches = {(entry.seq, entry.hash): branch for entry, branch in held}
    if seq and branches.get((seq, previous)) != 0:
        return None
    news, unstored = [], []
    for entry in report.entries:
        branch = branches.get((entry.seq, entry.hash))
        code, problem = CHAIN, _flaw(entry, seq, previous)
        if branch != 0 and entry.seq <= head:
            left, code, problem = _leave_behind(connection, entry, head)
            branches, head = {key: other or left for key, other in branches.items()}, entry.seq - 1
        elif branch == 0 and entry.seq <= head and problem:
            problem = say("Entry {seq} was changed at the table after the pit had received it", seq=entry.seq)
        if problem:
            raise_alert(connection, table, f"{CHAIN} {entry.hash}", now, code, problem)
        if branch is None:
            unstored.append(entry)
        elif branch:  # the table has returned to a history that it had left
            loosen(connection, table, entry.seq, branch)
            same = _E.table_name == table, _E.seq == entry.seq, _E.hash == entry.hash
            connection.execute(update(entries).where(*same).values(branch=0))
        if entry.seq > head:
            news.append(entry)
        seq, previous = entry.seq, entry.hash
    return Grafted(news, unstored)


def last_held(connection: Connection, table: str, seq: int, hash: str, now: int) -> tuple[int, str]:
    """The last entry that was filed; or, if the end of this very journal has been cut off, one that is still there."""
    mine = _E.table_name == table, _E.branch == 0
    if not seq or connection.scalar(select(_E.hash).where(*mine, _E.seq == seq)) == hash:
        return seq, hash
    text = say("The end of the journal was cut off: it had reached entry {seq}", seq=seq)
    raise_alert(connection, table, f"cut {hash}", now, CHAIN, text)
    query = select(_E.seq, _E.hash).where(*mine, ITS_ENTRY).order_by(rounds.c.number.desc()).limit(1)
    seq, hash = connection.execute(query).first() or (0, "")
    return seq, hash


def _flaw(entry: Entry, seq: int, previous: str) -> Phrase | None:
    if entry.seq != seq + 1:
        return say("A gap in the journal: entries {first} to {last} are missing", first=seq + 1, last=entry.seq - 1)
    if entry.hash != entry.digest() or entry.previous != previous:
        return say("Entry {seq} was altered before it reached the pit", seq=entry.seq)
    return None


def _leave_behind(connection: Connection, entry: Entry, head: int) -> tuple[int, str, Phrase]:
    """The table has used this entry's number before. What it said then becomes a branch, and nothing is lost."""
    loosen(connection, entry.table, entry.seq, 0)
    mine = _E.table_name == entry.table
    left = mine, _E.seq >= entry.seq, _E.branch == 0
    until = connection.scalar(select(func.max(_E.time)).where(*left)) or ""
    branch = (connection.scalar(select(func.max(_E.branch)).where(mine)) or 0) + 1
    connection.execute(update(entries).where(*left).values(branch=branch))
    # A slip is not sent again, since it might land on another card.
    undone = orders.c.table_name == entry.table, orders.c.done >= entry.seq, ~orders.c.name.startswith(SLIP)
    connection.execute(update(orders).where(*undone).values(done=None))
    values = {"seq": entry.seq, "count": head - entry.seq + 1}
    if entry.time > until:
        text = say("A backup was restored: the table lost {count} entries from {seq} on. The pit keeps them", **values)
        return branch, RESTORED, text
    text = say("History was rewritten from entry {seq} on. The pit keeps the {count} original entries", **values)
    return branch, CHAIN, text
