"""Accounts, one-time links, and who may come in."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("learner_id", sa.Integer(), nullable=False),
        sa.Column("login", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("password_hash", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["learner_id"], ["learners.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("learner_id"),
        sa.UniqueConstraint("login"),
    )
    op.create_table(
        "links",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("enrolment_id", sa.Integer()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("account_id", sa.Integer()),
        sa.Column("issuer_id", sa.Integer()),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.learner_id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["issuer_id"], ["accounts.learner_id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("digest"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_links_enrolment_id", "links", ["enrolment_id"])

    op.add_column(
        "installation", sa.Column("sign_up", sa.Text(), nullable=False, server_default="open")
    )
    op.add_column(
        "installation", sa.Column("guests", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    op.add_column("tokens", sa.Column("label", sa.Text(), nullable=False, server_default=""))
    op.add_column("tokens", sa.Column("used_at", sa.DateTime()))
    op.add_column(
        "submissions",
        sa.Column("as_guest", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    # Until now, everybody was a guest.
    op.execute(sa.table("submissions", sa.column("as_guest")).update().values(as_guest=sa.true()))
