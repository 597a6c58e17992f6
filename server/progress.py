"""Watches a play's `progress` control, and announces `full` each time it reaches 1."""

from typing import TYPE_CHECKING

from .timeline import Alarm, Signal

if TYPE_CHECKING:
    from .play import Play, Ramp


class Progress:
    """Ramps run on room time, so a hit-stop does not put `full` off."""

    def __init__(self, play: "Play") -> None:
        self._play = play
        self._coming: list[Alarm] = []
        self._reached: Signal[None] = Signal()

    def follow(self, ramp: "Ramp") -> None:
        """`ramp` replaces the one under way."""
        room = self._play.room
        if self._coming and self._coming[-1].time > ramp.time:
            room.cancel(self._coming.pop())
        if ramp.start < 1 and ramp.goal == 1:
            self._coming.append(Alarm(ramp.time + ramp.seconds, self._announce))
            room.set_alarm(self._play, self._coming[-1])

    def catch_up(self, time: float) -> None:
        """Announce now what is due by `time`, since the running step may be the play's last."""
        while self._coming and self._coming[0].time <= time:
            self._play.room.cancel(self._coming[0])
            self._announce()

    async def until_full(self) -> None:
        play = self._play
        play.spend()
        self.catch_up(play.step_time)
        if play.channel_at("progress", play.step_time) < 1:
            await self._reached

    def _announce(self) -> None:
        play, time = self._play, self._coming.pop(0).time
        play.emit("full", time)
        reached, self._reached = self._reached, Signal()
        play.resolve(reached, None, max(play.clock.play_time(time), play.time))
