import pytest

from svmviz.room.redis_store import RedisStore
from svmviz.room.store import MemoryStore
from tests.room.lecture import Student, Teacher
from tests.room.redis_server import RedisServer


@pytest.fixture(scope="session")
def redis_server():
    with RedisServer() as server:
        yield server


@pytest.fixture(params=["memory", "redis"])
def store(request):
    if request.param == "memory":
        return MemoryStore()
    server = request.getfixturevalue("redis_server")
    server.client.flushall()
    return RedisStore(server.url)


@pytest.fixture
def teacher(store):
    return Teacher(store)


@pytest.fixture
def student(store, teacher):
    return Student(store, teacher.code)
