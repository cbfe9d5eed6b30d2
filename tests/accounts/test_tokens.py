from sqlalchemy import select

from app.accounts import create_guest
from app.accounts.tokens import find_identity
from app.db.tables import tokens


def test_a_token_finds_its_own_guest(db):
    (ada, ada_token), (bo, bo_token) = create_guest("bearer", db), create_guest("cookie", db)
    assert find_identity(ada_token, db).user == ada != bo == find_identity(bo_token, db).user
    assert find_identity(ada_token[:-1], db) is None


def test_nothing_in_the_database_signs_anyone_in(db):
    _, token = create_guest("bearer", db)
    with db.read() as connection:
        row = connection.execute(select(tokens)).one()
    assert token not in repr(row)
    assert find_identity(row.digest, db) is None
