"""The blows that a game reports to a strikable play, kept until its recipe takes them."""

from collections import deque
from typing import TYPE_CHECKING

from emberwire.protocol.checks import BadInput

from .timeline import Signal

if TYPE_CHECKING:
    from .play import Landing, Play

MAX_WAITING_STRIKES = 256


class Strikes:
    """Each strike is taken once, in order. One that would overfill the queue is refused."""

    def __init__(self, play: "Play") -> None:
        self._play = play
        self._waiting: deque[Landing] = deque()
        self._arrival: Signal[None] = Signal()

    def add(self, strike: "Landing", play_time: float) -> None:
        if len(self._waiting) == MAX_WAITING_STRIKES:
            raise BadInput(f"play {self._play.handle} already has its limit of {MAX_WAITING_STRIKES} impacts waiting")
        self._waiting.append(strike)
        arrival, self._arrival = self._arrival, Signal()
        self._play.resolve(arrival, None, play_time)

    async def take(self) -> "Landing":
        while not self._waiting:
            await self._arrival
        return self._waiting.popleft()
