"""The metadata that holds every table, and the column that many tables share."""

from sqlalchemy import Column, ForeignKey, Integer, MetaData

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def learner_id(*, primary_key: bool = False) -> Column[int]:
    """Returns a column for the user who owns a row. Deleting the user deletes the row."""
    owner = ForeignKey("learners.id", ondelete="CASCADE")
    return Column("learner_id", Integer, owner, nullable=False, primary_key=primary_key)
