"""The one row that holds the installation's secret and its access policy."""

from sqlalchemy import Boolean, Column, Integer, LargeBinary, Table, Text, true

from app.db.tables.base import metadata

installation = Table(
    "installation",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("secret", LargeBinary, nullable=False),
    Column("sign_up", Text, nullable=False, server_default="open"),
    Column("guests", Boolean, nullable=False, server_default=true()),
)
