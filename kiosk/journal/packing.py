"""A run of entries in one row, as a pit stores those of other tables: a fraction of the room that a row each takes.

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
# What most rounds say, for the compressor to start from. No stored row can be read if a byte of it changes.
_USUAL = (
    b'"side 1a perfect_pairs 5","insure 1a","double","split","peek","shuffle","burn ??",{"bet":"insurance","reason":'
    b'"insurance lost","blackjack, 3:2 on 10","bank busts with 22, 1:1 on 5","push on 20","18 loses to 19","bank bla'
    b'ckjack",{"wager":"bet 1a 25"}{"key":"PAY"}{"move":"stand"}{"witness":"shoe","awaited":true,"card":"AS"}{"witne'
    b'ss":"camera","track":{"zone":1,"cards":[{"track":,"sure":true,"laid":,"on":,"gone":,"at":[{"number":1,"revisio'
    b'n":1,"time":"2030-01-01T20:00:00.000Z","dealer":"","outcome":"presumed","opening":{"rules":{"decks":6,"burn_ca'
    b'rds":5,"boxes":7,"bettors_per_box":3,"currency":"EUR","min_bet":"2","max_bet":"100","smallest_chip":"0.50","ro'
    b'unding":"player","hole_card":false,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","hold_blackjack_against"'
    b':"ten_or_ace","dealer_blackjack_takes":"all","double_on":"any","double_after_split":true,"double_for_less":fal'
    b'se,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even'
    b'_money":true,"side_bets":[],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[10'
    b'00,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false},"boxes":[1,2'
    b',3,4,5,6,7],"burn_due":0},"shoe_moves":[],"moves":["bet 1a 10","bet 2a 25","card 4H","stand","card 9H"],"evide'
    b'nce":[[1,"shoe"],[2,"both"]],"results":{"net":{"1a":"-5.00","2a":"25.00"},"hands":{"1":[["4H","TH"]],"bank":[['
    b'"QC","9H"]]},"stakes":{"1a":"5.00"},"reasons":{"1a":[{"bet":"main","reason":"bust with 24","amount":"-5.00"}],'
    b'"2a":[{"bet":"main","reason":"20 beats 19, 1:1 on 25","amount":"25.00"}]},"currency":"EUR","void":false},"paid'
    b'":{},"late":[],"corrections":0,"check":[],"boxes":[1,2,3],"burn_due":0,"cut":false,"shoe":1,"person":1,"presum'
    b'ed":[["deal",0],["hit",1],["stand",2]],"players":{"1a":"'
)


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
    packer = zlib.compressobj(zdict=_USUAL)
    return packer.compress(msgspec.msgpack.encode((run[0].previous, earlier, run[-1].body))) + packer.flush()


def unpack(last: Entry, packed: bytes) -> list[Entry]:
    try:
        unpacker = zlib.decompressobj(zdict=_USUAL)
        previous, earlier, body = _DECODER.decode(unpacker.decompress(packed))
        if not unpacker.eof:
            raise zlib.error
    except (zlib.error, msgspec.MsgspecError, TypeError, UnicodeError):
        raise Damaged("entry {seq} is damaged", seq=last.seq).at(last.table) from None
    run = []
    for seq, (time, actor, kind, text) in enumerate(earlier, last.seq - len(earlier)):
        run.append(Entry(last.table, seq, last.version, time, actor, kind, last.round, text, previous).hashed())
        previous = run[-1].hash
    return [*run, replace(last, body=body + last.body)]  # the row's own is empty, unless someone has changed it
