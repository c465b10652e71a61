"""What the dealer school keeps."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "school_courses",
        sa.Column("id", ID, primary_key=True),
        sa.Column("body", sa.Text(), nullable=False),
    )
    op.create_table(
        "school_lessons",
        sa.Column("id", ID, primary_key=True),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("script", sa.Text(), nullable=False),
    )
    op.create_table(
        "school_runs",
        sa.Column("id", ID, primary_key=True),
        sa.Column("learner", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("setup", sa.Text(), nullable=False),
        sa.Column("test", sa.BigInteger()),
        sa.Column("table_name", sa.Text()),
        sa.Column("started", sa.Text(), nullable=False),
        sa.Column("steps", sa.Integer(), nullable=False),
        sa.Column("asked", sa.Text()),
        sa.Column("finished", sa.Text()),
        sa.Column("passed", sa.Boolean()),
    )
    op.create_index("school_runs_by_learner", "school_runs", ["learner", "id"])
    op.create_table(
        "school_answers",
        sa.Column("run", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("skill", sa.Text(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("given", sa.Text(), nullable=False),
        sa.Column("milliseconds", sa.BigInteger(), nullable=False),
        sa.Column("slow", sa.Boolean(), nullable=False),
        sa.Column("correction", sa.Text()),
    )
