import pytest

from emberwire.client.render import NoAdapter, open_device
from support.commands import unavailable
from support.pictures import Studio


@pytest.fixture(scope="session")
def device():
    try:
        return open_device()
    except NoAdapter as error:
        unavailable(str(error))


@pytest.fixture(scope="session")
def shared_studio(device):
    return Studio(device)


@pytest.fixture
def studio(shared_studio):
    return shared_studio.reset()
