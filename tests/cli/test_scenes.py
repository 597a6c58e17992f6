import asyncio

import pytest

from emberwire.cli.scenes import SCENES
from emberwire.cli.scenes.scene import ROUND
from emberwire.server import End, Room


@pytest.mark.parametrize("name", SCENES)
async def test_a_scene_plays_round_after_round_without_an_error_or_piling_up(name, monkeypatch):
    room, ends, alive, pass_turn = Room(), [], [], asyncio.sleep
    room.on(lambda event: isinstance(event, End) and ends.append(event.reason))

    async def sleep(seconds):
        room.advance(room.wall + 0.1)
        room.drain()
        alive.append(len(room.plays))
        if room.time > 3 * ROUND:
            raise TimeoutError
        await pass_turn(0)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    with pytest.raises(TimeoutError):
        await SCENES[name].game(room)
    assert "finished" in ends
    assert "error" not in ends
    assert max(alive[400:]) <= max(alive[:400])
