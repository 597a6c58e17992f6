import asyncio
import json

import pytest

from emberwire.protocol.checks import EmberwireError
from emberwire.protocol.events import MAX_UNREAD_EVENTS, End, EventLog, Hit, Phase, from_message, to_message

CAST, END = Phase(1, 0.0, "cast"), End(1, 2.0, "finished")
HIT = Hit(1, 1.0, (1.0, 2.0, 3.0), (0.0, 1.0, 0.0), 0.5, 0, "final", 0.07)


def log_of(*events):
    log = EventLog()
    for event in events:
        log.record(event)
    return log


async def collect(stream):
    return [event async for event in stream]


@pytest.mark.parametrize("event", [CAST, HIT, END])
def test_events_survive_json(event):
    back = from_message(json.loads(json.dumps(to_message(event))))
    assert (type(back), back) == (type(event), event)


async def test_readers_that_start_early_and_late_see_the_same_events():
    log = log_of(CAST)
    early = [asyncio.create_task(collect(log.events())) for _ in range(2)]
    for event in (HIT, END):
        await asyncio.sleep(0)
        log.record(event)
    assert [*await asyncio.gather(*early), await collect(log.events())] == [[CAST, HIT, END]] * 3


async def test_hits_leaves_out_the_other_events():
    assert await collect(log_of(CAST, HIT, END).hits()) == [HIT]


async def test_cancelling_one_waiter_leaves_the_others_waiting():
    log = EventLog()
    cancelled, patient = asyncio.create_task(log.wait()), asyncio.create_task(log.wait())
    await asyncio.sleep(0)
    cancelled.cancel()
    log.record(END)
    assert await patient == END


def test_unread_events_are_bounded():
    assert len(log_of(*[HIT] * (MAX_UNREAD_EVENTS + 5)).history) == MAX_UNREAD_EVENTS


async def test_a_reader_that_falls_too_far_behind_is_told():
    log = log_of(CAST)
    reader = log.events()
    await anext(reader)
    for _ in range(MAX_UNREAD_EVENTS + 1):
        log.record(HIT)
    with pytest.raises(EmberwireError, match="events were lost"):
        await anext(reader)
