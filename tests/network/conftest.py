import pytest

from support.sockets import controlling, serving


@pytest.fixture
async def server():
    async with serving() as running:
        yield running


@pytest.fixture
async def room(server):
    return server.room()


@pytest.fixture
async def game(server):
    async with controlling(server) as socket:
        yield socket
