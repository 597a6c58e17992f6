"""An asyncio game with the server in its own process: a mage drops meteors on an orc until it falls.

Run `python examples/async_game.py`, and watch with `emberwire view ws://127.0.0.1:8765/rooms/arena`.
"""

import argparse
import asyncio

from emberwire.server import Server


async def main(port: int, speed: float) -> None:
    async with Server(port=port) as server:
        print(f"serving {server.url('arena')}")
        room = server.room("arena")
        room.set_clock(speed=speed)
        mage = room.anchor("mage", (0, 0.9, 0), actor="mage")
        orc = room.anchor("orc", (6, 0.9, 0), actor="brute", facing=3.14)
        health = 100.0
        while health > 0:
            await room.play("telegraph", "fire", source=mage, target=orc).wait()
            async for hit in room.play("meteor", "fire", source=mage, target=orc).hits():
                health -= 10 * hit.power
                print(f"{hit.role} hit at {hit.time:.2f} s leaves {max(health, 0):.0f} health")
        print("the orc falls")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8765)
    parser.add_argument("--speed", type=float, default=1, help="times real time, up to 8")
    asyncio.run(main(**vars(parser.parse_args())))
