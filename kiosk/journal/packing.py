"""A run of entries in one row, as a pit stores those of other tables: a sixth of the room that a row each takes.

The row is the last entry's, and the others are compressed into it without their hashes. Those are worked out again
on reading, so a change to any of them shows as the last entry's not following from the one before it.
"""

import zlib
from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from kiosk.journal.chain import Entry
from kiosk.journal.database import Damaged
from kiosk.journal.entries import Unknown, read

LONGEST_RUN = 200
# The bulk of a round. Any other kind ends its run, so that it can be looked up by its row.
BULK = ("card", "turn", "overdue", "seen", "swept", "key", "move", "bet", "stake", "boxes", "spot", "stood", "raised")

# The hash before the run; the time, actor, kind and body of all but the last; and the last one's body.
_Pack = tuple[str, list[tuple[str, str, str, str]], str]
_DECODER = msgspec.msgpack.Decoder(_Pack)


def is_bulk(entry: Entry) -> bool:
    try:
        return entry.kind in BULK and entry.hash == entry.digest() and not isinstance(read(entry), Unknown)
    except (msgspec.MsgspecError, RecursionError):
        return False


def runs(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    run: list[Entry] = []
    for entry in entries:
        if run and not (len(run) < LONGEST_RUN and _leads_to(run[-1], entry)):
            yield run
            run = []
        run.append(entry)
    yield run


def _leads_to(entry: Entry, following: Entry) -> bool:
    link = following.seq - 1, following.previous, following.round, following.version
    return (entry.seq, entry.hash, entry.round, entry.version) == link and is_bulk(entry)


def pack(run: Sequence[Entry]) -> bytes:
    earlier = [(entry.time, entry.actor, entry.kind, entry.body) for entry in run[:-1]]
    return zlib.compress(msgspec.msgpack.encode((run[0].previous, earlier, run[-1].body)))


def unpack(last: Entry, packed: bytes) -> list[Entry]:
    try:
        previous, earlier, body = _DECODER.decode(zlib.decompress(packed))
    except (zlib.error, msgspec.MsgspecError, TypeError, UnicodeError):
        raise Damaged("entry {seq} is damaged", seq=last.seq).at(last.table) from None
    run = []
    for seq, (time, actor, kind, text) in enumerate(earlier, last.seq - len(earlier)):
        run.append(Entry(last.table, seq, last.version, time, actor, kind, last.round, text, previous).hashed())
        previous = run[-1].hash
    return [*run, replace(last, body=body + last.body)]  # the row's own is empty, unless someone has changed it
