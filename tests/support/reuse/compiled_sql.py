"""Shares compiled SQL between tests. Each engine would otherwise compile every statement again."""

from sqlalchemy import Engine, event
from sqlalchemy.util import LRUCache


class SharedCache(LRUCache):
    """SQLAlchemy's keys begin with the engine's own dialect object. These use its class instead."""

    def get(self, key, default=None):
        return super().get((type(key[0]), *key[1:]), default)

    def __setitem__(self, key, value):
        super().__setitem__((type(key[0]), *key[1:]), value)


CACHE = SharedCache(5000)


def use_shared_cache(connection):
    connection.execution_options(compiled_cache=CACHE)


def share_compiled_sql():
    if not event.contains(Engine, "engine_connect", use_shared_cache):
        event.listen(Engine, "engine_connect", use_shared_cache)
