"""A game with a plain frame loop and its own physics: it flies a shot, and says when that strikes.

Run `python examples/sync_game.py`, and watch with `emberwire view ws://127.0.0.1:8765/rooms/arena`.
`emberwire.client.connect_sync(url)` gives the same `room` from a server in another process.
"""

import argparse
import math
import time

from emberwire.server import Hit, Phase, Refused, SyncRoom, SyncServer

FRAME = 1 / 60
SHOT_SPEED = 10.0
ORC_RADIUS = 0.5


def shoot(room: SyncRoom) -> None:
    orc = room.anchor("orc", (6, 0.9, 0), actor="brute", facing=3.14)
    ball = room.anchor("ball", (0.8, 1.2, 0))
    shot = room.play("projectile", "ice", source="mage", target=orc, follow=ball)
    x, flying = 0.8, False
    while True:
        for event in room.poll():
            if isinstance(event, Phase) and event.name == "release":
                flying = True
            elif isinstance(event, Hit):
                print(f"hit at x = {event.point[0]:.1f} for {10 * event.power:.0f} damage")
            elif isinstance(event, Refused):
                print(f"{event.op} was refused: {event.error}")
            elif event is shot.end:
                return
        if flying:
            x += SHOT_SPEED * FRAME
        room.move({ball: (x, 1.2, 0), orc: (6, 0.9, 0.3 * math.sin(room.time))})
        if flying and x >= 6 - ORC_RADIUS:
            shot.impact((x, 1.2, 0), normal=(-1, 0, 0))
            flying = False
        time.sleep(FRAME)


def main(port: int, shots: int) -> None:
    with SyncServer(port=port) as server:
        print(f"serving {server.url('arena')}")
        room = server.room("arena")
        room.anchor("mage", (0, 0.9, 0), actor="mage")
        for _ in range(shots):
            shoot(room)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8765)
    parser.add_argument("--shots", type=int, default=20)
    main(**vars(parser.parse_args()))
