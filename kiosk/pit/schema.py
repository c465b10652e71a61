"""What the pit keeps beside the entries. Times are milliseconds since 1970, and money is in hundredths.

A `dealer` is the name that the entry gives, and `person` that dealer's number, or 0 if it is not known.
"""

from decimal import Decimal

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, Table, Text

from kiosk.game.money import CENT
from kiosk.journal.schema import Id, metadata

RESTAKES = ("late", "late_worth", "changed", "changed_worth")
# A round that the first release filed has these as 0 until it has been filed again.
LATER_FIGURES = ("expected", "side_staked", "side_win", "calls", "irregularities", *RESTAKES)
# What is summed over rounds. `timed` rounds took `seconds` together, where `expected` are usual.
# `staked` is the sum of the recorded `bets`.
FIGURES = (
    *("rounds", "hands", "timed", "seconds", "bets", "staked", "unrecorded", "win"),
    *("checked", "overpaid", "over", "underpaid", "under", "corrected", "void", "not_followed"),
    *LATER_FIGURES,
)
RULING = "ruling "  # how the name of an order that corrects a round begins
SLIP = "slip "  # and of one with a slip

tables = Table(
    "pit_tables",
    metadata,
    Column("name", Text, primary_key=True),
    Column("seq", BigInteger, nullable=False),  # the last entry that was filed
    Column("hash", Text, nullable=False),
    Column("heard", BigInteger, nullable=False),
    Column("missed", Boolean, nullable=False),  # its silence has been noticed
    Column("memo", Text, nullable=False),
    Column("glance", Text),
    Column("live", Text),
    Column("roster", Text),  # the version of its kiosk's list of people
    Column("kiosk", Text),  # what else that says of itself, if it is of a release that does
)

# Each round as last revised. A restored backup uses a number again, but at another time.
rounds = Table(
    "pit_rounds",
    metadata,
    Column("id", Id, primary_key=True),
    Column("table_name", Text, nullable=False),
    Column("number", BigInteger, nullable=False),
    Column("time", BigInteger, nullable=False),
    Column("revision", BigInteger, nullable=False),
    Column("written", BigInteger, nullable=False),  # that revision
    Column("hash", Text, nullable=False),  # of its entry
    Column("dealer", Text, nullable=False),
    Column("person", Integer, nullable=False, server_default="0"),
    Column("currency", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("marks", Integer, nullable=False),
    *(Column(name, BigInteger, nullable=False) for name in FIGURES),
    Index("pit_rounds_by_number", "table_name", "number", "time", unique=True),
    # Each holds all that a search asks about, so that one which finds nothing reads no row.
    Index("pit_rounds_by_time", "time", "id", "marks"),
    Index("pit_rounds_by_table", "table_name", "time", "id", "marks", "dealer"),
    Index("pit_rounds_by_dealer", "dealer", "time", "id", "marks", "table_name"),
)

# The same figures by the quarter of an hour, so that a report need not read every round.
tallies = Table(
    "pit_tallies",
    metadata,
    Column("quarter", BigInteger, primary_key=True),
    Column("table_name", Text, primary_key=True),
    Column("dealer", Text, primary_key=True),
    Column("person", Integer, primary_key=True, autoincrement=False),
    Column("currency", Text, primary_key=True),
    *(Column(name, BigInteger, nullable=False) for name in FIGURES),
)

# The late and changed stakes of one box in one round.
restakes = Table(
    "pit_restakes",
    metadata,
    Column("round", BigInteger, primary_key=True, autoincrement=False),  # its id
    Column("box", Integer, primary_key=True, autoincrement=False),
    Column("time", BigInteger, nullable=False, index=True),
    *(Column(name, BigInteger, nullable=False) for name in RESTAKES),
)

# Each bet of a bettor who carried a player's number.
rated = Table(
    "pit_rated",
    metadata,
    Column("round", BigInteger, primary_key=True, autoincrement=False),  # its id
    Column("who", Text, primary_key=True),
    Column("bet", Text, primary_key=True),
    Column("player", Text, nullable=False),
    Column("time", BigInteger, nullable=False, index=True),
    Column("seconds", Integer, nullable=False),  # the round's, on the first of a player's bets in it
    Column("sheet", BigInteger, nullable=False),  # a hash of the round's rules, which set the bet's edge
    Column("stake", BigInteger),  # null if it or the result is not known
    Column("net", BigInteger),
    Index("pit_rated_by_player", "player", "time"),
)

# What is summed over table cards. `due` is the house's win by the card's rounds, and `mispaid` what mispays add to it.
CARD_FIGURES = ("opener", "fill", "credit", "drop", "closer", "win", "due", "mispaid", "bets", "unrecorded")

cards = Table(
    "pit_cards",
    metadata,
    Column("table_name", Text, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("opened", BigInteger, primary_key=True),
    Column("closed", BigInteger),  # null unless both its counts stand
    Column("middle", BigInteger, nullable=False, index=True),  # of those times, which gives it its shift and day
    Column("first_round", BigInteger, nullable=False),
    Column("next_round", BigInteger),  # the first that is not its own
    Column("currency", Text, nullable=False),
    Column("slips", Text, nullable=False),
    Column("dropped", Boolean, nullable=False),  # a drop has been counted
    Column("unsure", Boolean, nullable=False),  # which rounds are its own, or which slips
    Column("lost", Boolean, nullable=False),  # to a restore, after which another card took its time in
    *(Column(name, BigInteger, nullable=False) for name in CARD_FIGURES),
    Index("pit_cards_by_round", "table_name", "next_round"),
)

# A line for each revision of a round and for each alert, in the order that they were filed.
feed = Table(
    "pit_feed",
    metadata,
    Column("cursor", Id, primary_key=True, autoincrement=False),
    Column("table_name", Text, nullable=False),
    Column("entry", BigInteger),
    Column("alert", BigInteger),
    Index("pit_feed_by_entry", "entry", unique=True),
)

outages = Table(
    "pit_outages",
    metadata,
    Column("id", Id, primary_key=True),
    Column("table_name", Text, nullable=False),
    Column("device", Text, nullable=False),
    Column("dealer", Text, nullable=False),
    Column("person", Integer, nullable=False, server_default="0"),
    Column("began", BigInteger, nullable=False),
    Column("ended", BigInteger),
    Column("round", BigInteger),  # in which it began
    Index("pit_outages_by_end", "ended"),
)

# The entries that this release could not read, and so has not filed.
unread = Table("pit_unread", metadata, Column("entry", BigInteger, primary_key=True, autoincrement=False))

alerts = Table(
    "pit_alerts",
    metadata,
    Column("id", Id, primary_key=True),
    Column("table_name", Text, nullable=False),
    Column("cause", Text, nullable=False),  # such as an entry's hash: one cause raises one alert
    Column("time", BigInteger, nullable=False),
    Column("round", BigInteger),
    Column("code", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("detail", Text, nullable=False),
    Column("acknowledged", BigInteger),
    Column("acknowledged_by", Text),
    Index("pit_alerts_by_cause", "table_name", "cause", unique=True),
    Index("pit_alerts_by_round", "table_name", "round"),
    Index("pit_alerts_waiting", "acknowledged"),
)

orders = Table(
    "pit_orders",
    metadata,
    Column("id", Id, primary_key=True),
    Column("table_name", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("done", BigInteger),  # the entry that carried it out
    Index("pit_orders_waiting", "table_name", "done"),
)

pictures = Table(
    "pit_pictures",
    metadata,
    Column("round", Text, primary_key=True),  # its entry's hash
    Column("name", Text, primary_key=True),
    Column("jpeg", LargeBinary, nullable=False),
)


def cents(amount: Decimal | str) -> int:
    return int(Decimal(amount).quantize(CENT) * 100)


def from_cents(amount: int | Decimal) -> Decimal:
    return amount * CENT


def storable(text: str) -> str:
    return text.replace("\0", "")[:400]  # PostgreSQL holds no NUL, and indexes no long text
