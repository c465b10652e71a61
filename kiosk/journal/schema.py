"""The database as it is today, to which the pit and the school add their tables. `migrations/` bring one here."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()
Id = BigInteger().with_variant(Integer, "sqlite")  # SQLite numbers rows only for a plain INTEGER key

entries = Table(
    "entries",
    metadata,
    Column("id", Id, primary_key=True),
    Column("table_name", Text, nullable=False),
    Column("seq", BigInteger, nullable=False),
    Column("version", Integer, nullable=False),
    Column("time", Text, nullable=False),
    Column("actor", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("round", BigInteger, nullable=False),
    Column("body", Text, nullable=False),
    Column("previous", Text, nullable=False),
    Column("hash", Text, nullable=False),
    # 0 is the history that the table now follows. A pit numbers each other one that the table has since gone back on.
    Column("branch", Integer, nullable=False, server_default="0"),
    Column("packed", LargeBinary),  # at a pit, the body and the entries just before: see `packing.py`
    Index("entries_by_seq", "table_name", "seq", "branch", unique=True),
    Index("entries_by_round", "table_name", "round"),
    Index("entries_by_kind", "table_name", "kind", "seq"),
)

# The faces of cards that lie face down. They are outside the chain and never leave the kiosk.
sealed = Table(
    "sealed",
    metadata,
    Column("table_name", Text, primary_key=True),
    Column("seq", BigInteger, primary_key=True),
    Column("card", Text, nullable=False),
    Column("salt", Text, nullable=False),
)

# The first reply to each request that carried an id.
replies = Table(
    "replies",
    metadata,
    Column("id", Id, primary_key=True),
    Column("request", Text, nullable=False),
    Column("status", Integer, nullable=False),
    Column("body", Text, nullable=False),
    Index("replies_by_request", "request", unique=True),
)

people = Table(
    "people",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("pin", Text),
    Column("badge", Text),
    Column("active", Boolean, nullable=False),
)

# Every name that a person has had. Entries of earlier releases give a dealer's name and no number.
names = Table(
    "names",
    metadata,
    Column("name", Text, primary_key=True),
    Column("person", Integer, primary_key=True, autoincrement=False),
    Column("since", Text, nullable=False),  # empty if nobody had it before
)

tokens = Table(
    "tokens",
    metadata,
    Column("id", Id, primary_key=True),
    Column("hash", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("table_name", Text),
    Column("person", Integer),
    Column("parent", BigInteger),  # the token that a browser signed in with
    Column("made", Text, nullable=False),
    Column("expires", Text),  # only a browser's sign-in does
    Column("made_by", Text),  # as the log names them. An earlier release did not record it
    Column("maker", Integer),  # the person who made it, or made the token that did
    Index("tokens_by_hash", "hash", unique=True),
)

# Failed sign-ins, so that a restart does not give a guesser fresh tries.
failures = Table(
    "failures",
    metadata,
    Column("id", Id, primary_key=True),
    Column("person", Integer, nullable=False),  # 0 for an unknown badge or number
    Column("time", Text, nullable=False),
)

settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
