"""The store in Redis: a hash for each table, and a set that lists a room's hashes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import redis

from svmviz.core import limits
from svmviz.locale import _
from svmviz.room.store import HEAD, Tables, Unreachable

CONNECTIONS, PATIENCE = 16, 3  # the latter in seconds


def _name(code: str, table: str = "") -> str:
    return f"svmviz:{code}:{table}"


class RedisStore:
    def __init__(self, url: str) -> None:
        pool = redis.BlockingConnectionPool.from_url(
            url,
            max_connections=CONNECTIONS,
            timeout=PATIENCE,
            socket_timeout=PATIENCE,
            socket_connect_timeout=PATIENCE,
            decode_responses=True,
        )
        self._client = redis.Redis(connection_pool=pool)

    @contextmanager
    def _redis(self) -> Iterator[Any]:
        try:
            yield self._client
        except redis.RedisError as error:
            message = _("The server has lost its store of rooms. All resumes when that is back.")
            raise Unreachable(message) from error

    def get(self, code: str, table: str, key: str) -> str | None:
        with self._redis() as client:
            found: str | None = client.hget(_name(code, table), key)
        return found

    def table(self, code: str, table: str) -> dict[str, str]:
        with self._redis() as client:
            return dict(client.hgetall(_name(code, table)))

    def size(self, code: str, table: str) -> int:
        with self._redis() as client:
            return int(client.hlen(_name(code, table)))

    def put(self, code: str, tables: Tables, head: str | None, afresh: bool = False) -> bool:
        index, written = _name(code), {_name(code, one): new for one, new in tables.items() if new}
        with self._redis() as client, client.pipeline() as pipe:
            pipe.watch(_name(code, HEAD[0]))
            if pipe.hget(_name(code, HEAD[0]), HEAD[1]) != head:
                return False
            renews = afresh or HEAD[0] in tables
            others = pipe.smembers(index) if renews else set()
            life = 1000 * limits.ROOM_SECONDS if renews else pipe.pttl(_name(code, HEAD[0]))
            pipe.multi()
            if afresh:
                pipe.delete(index, *others)
            for name, entries in written.items():
                pipe.hset(name, mapping=entries).sadd(index, name)
            for name in {index, *others, *written}:
                pipe.pexpire(name, life)
            try:
                pipe.execute()
            except redis.WatchError:
                return False
        return True
