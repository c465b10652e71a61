"""Packed entries, ratings, table cards, and the feed, which starts with the rounds and alerts that are there."""

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"

FILL_THE_FEED = """
INSERT INTO pit_feed (cursor, table_name, entry, alert)
SELECT ROW_NUMBER() OVER (ORDER BY time, entry IS NULL, entry, alert), table_name, entry, alert FROM (
    SELECT e.table_name, e.id AS entry, CAST(NULL AS BIGINT) AS alert, MIN(r.time) AS time
    FROM pit_rounds r
    JOIN entries latest ON latest.table_name = r.table_name AND latest.round = r.number AND latest.hash = r.hash
    JOIN entries e ON e.table_name = r.table_name AND e.round = r.number
    WHERE e.kind || '' = 'round' AND e.branch = latest.branch AND e.seq + 0 <= latest.seq
        AND e.id NOT IN (SELECT entry FROM pit_unread)
    GROUP BY e.table_name, e.id
    UNION ALL SELECT table_name, NULL, id, time FROM pit_alerts
) AS lines
"""


def upgrade() -> None:
    big, text = sa.BigInteger(), sa.Text()
    op.add_column("entries", sa.Column("packed", sa.LargeBinary()))
    op.create_table(
        "pit_rated",
        sa.Column("round", big, primary_key=True, autoincrement=False),
        sa.Column("who", text, primary_key=True),
        sa.Column("bet", text, primary_key=True),
        sa.Column("player", text, nullable=False),
        sa.Column("time", big, nullable=False, index=True),
        sa.Column("seconds", sa.Integer(), nullable=False),
        sa.Column("sheet", big, nullable=False),
        sa.Column("stake", big),
        sa.Column("net", big),
        sa.Index("pit_rated_by_player", "player", "time"),
    )
    figures = "opener", "fill", "credit", "drop", "closer", "win", "due", "mispaid", "bets", "unrecorded"
    op.create_table(
        "pit_cards",
        sa.Column("table_name", text, primary_key=True),
        sa.Column("number", big, primary_key=True),
        sa.Column("opened", big, primary_key=True),
        sa.Column("closed", big),
        sa.Column("middle", big, nullable=False, index=True),
        sa.Column("first_round", big, nullable=False),
        sa.Column("next_round", big),
        sa.Column("currency", text, nullable=False),
        sa.Column("slips", text, nullable=False),
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in ("dropped", "unsure", "lost")),
        *(sa.Column(name, big, nullable=False) for name in figures),
        sa.Index("pit_cards_by_round", "table_name", "next_round"),
    )
    op.create_table(
        "pit_feed",
        sa.Column("cursor", big.with_variant(sa.Integer(), "sqlite"), primary_key=True, autoincrement=False),
        sa.Column("table_name", text, nullable=False),
        sa.Column("entry", big),
        sa.Column("alert", big),
        sa.Index("pit_feed_by_entry", "entry", unique=True),
    )
    op.execute(FILL_THE_FEED)
