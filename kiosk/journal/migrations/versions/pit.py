"""Branches of a chain, and what the pit keeps. The pit files the entries that are already there when it starts."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
FIGURES = (
    *("rounds", "hands", "timed", "seconds", "bets", "staked", "unrecorded", "win"),
    *("checked", "overpaid", "over", "underpaid", "under", "corrected", "void", "not_followed"),
)


def upgrade() -> None:
    op.add_column("entries", sa.Column("branch", sa.Integer(), nullable=False, server_default="0"))
    op.drop_index("entries_by_seq", "entries")
    op.create_index("entries_by_seq", "entries", ["table_name", "seq", "branch"], unique=True)
    op.execute("INSERT INTO settings (name, value) SELECT 'roster', 'first' WHERE EXISTS (SELECT 1 FROM people)")
    op.create_table(
        "pit_alerts",
        sa.Column("id", ID, nullable=False),
        sa.Column("table_name", sa.Text(), nullable=False),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("time", sa.BigInteger(), nullable=False),
        sa.Column("round", sa.BigInteger(), nullable=True),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column("acknowledged", sa.BigInteger(), nullable=True),
        sa.Column("acknowledged_by", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("pit_alerts_by_cause", "pit_alerts", ["table_name", "cause"], unique=True)
    op.create_index("pit_alerts_by_round", "pit_alerts", ["table_name", "round"])
    op.create_index("pit_alerts_waiting", "pit_alerts", ["acknowledged"])
    op.create_table(
        "pit_orders",
        sa.Column("id", ID, nullable=False),
        sa.Column("table_name", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("done", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("pit_orders_waiting", "pit_orders", ["table_name", "done"])
    op.create_table(
        "pit_outages",
        sa.Column("id", ID, nullable=False),
        sa.Column("table_name", sa.Text(), nullable=False),
        sa.Column("device", sa.Text(), nullable=False),
        sa.Column("dealer", sa.Text(), nullable=False),
        sa.Column("began", sa.BigInteger(), nullable=False),
        sa.Column("ended", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("pit_outages_by_end", "pit_outages", ["ended"])
    op.create_table(
        "pit_pictures",
        sa.Column("round", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("jpeg", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("round", "name"),
    )
    op.create_table(
        "pit_rounds",
        sa.Column("id", ID, nullable=False),
        sa.Column("table_name", sa.Text(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("time", sa.BigInteger(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("written", sa.BigInteger(), nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("dealer", sa.Text(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("marks", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in FIGURES),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("pit_rounds_by_dealer", "pit_rounds", ["dealer", "time", "id", "marks", "table_name"])
    op.create_index("pit_rounds_by_number", "pit_rounds", ["table_name", "number", "time"], unique=True)
    op.create_index("pit_rounds_by_table", "pit_rounds", ["table_name", "time", "id", "marks", "dealer"])
    op.create_index("pit_rounds_by_time", "pit_rounds", ["time", "id", "marks"])
    op.create_table(
        "pit_tables",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("seq", sa.BigInteger(), nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("heard", sa.BigInteger(), nullable=False),
        sa.Column("missed", sa.Boolean(), nullable=False),
        sa.Column("memo", sa.Text(), nullable=False),
        sa.Column("glance", sa.Text(), nullable=True),
        sa.Column("live", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "pit_tallies",
        sa.Column("quarter", sa.BigInteger(), nullable=False),
        sa.Column("table_name", sa.Text(), nullable=False),
        sa.Column("dealer", sa.Text(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in FIGURES),
        sa.PrimaryKeyConstraint("quarter", "table_name", "dealer", "currency"),
    )
