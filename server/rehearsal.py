"""Works out a play's timeline, by playing it in a room that nobody watches."""

from typing import Any

from emberwire.protocol.checks import BadInput
from emberwire.protocol.events import Event, Hit, Phase, Swing
from emberwire.protocol.layout import Layout
from emberwire.protocol.plans import NO_HANDLE, Plan

from .anchor import Anchor
from .recipe import Recipe
from .room import Room

MOVE_LOOK_AHEAD = 3600.0
LASTING_LOOK_AHEAD = 60.0
MAX_WORK = 10_000  # Records and steps. The real room waits while a rehearsal runs.


class Rehearsal(Room):
    """Good for one plan. It goes through `Room.play`, so it accepts and refuses just what that does."""

    def __init__(self, real: Room) -> None:
        super().__init__(real.name, real.catalogue, scatter=0)
        self.ground.field = real.ground.field
        self._real = real
        self._work = 0

    def plan(self, name: str, element: str | None, options: dict[str, Any]) -> Plan:
        events: list[Event] = []
        self.on(lambda event: events.append(event._replace(handle=NO_HANDLE)))
        play = self.play(name, element, **options)
        horizon = MOVE_LOOK_AHEAD if play.recipe.kind == "move" else LASTING_LOOK_AHEAD
        while not play.over and self.next_due() <= horizon:
            if self._work >= MAX_WORK:
                horizon = self.time
                break
            self._work += 1
            self.advance(self.next_due())
        end = play.end
        self.listeners.clear()
        self.close()
        if end and end.error:
            raise BadInput(f"this play would end in error: {end.error}")
        return Plan(
            hits=tuple(event for event in events if isinstance(event, Hit)),
            phases=tuple(event for event in events if isinstance(event, Phase)),
            swings=tuple(event for event in events if isinstance(event, Swing)),
            duration=end.time if end else None,
            horizon=end.time if end else horizon,
        )

    def send(self, table: Layout, record: bytes) -> None:
        self._work += 1

    def _moment(self, at: float | None, lead: float) -> float:
        self._real._moment(at, lead)
        return 0.0

    def _rider(self, recipe: Recipe, follow: Anchor | str | None) -> None:
        if super()._rider(recipe, follow):
            raise BadInput("a shot with follow= lands when the game says, so it has no timeline; give a target instead")

    def _find_anchor(self, anchor: Anchor | str) -> Anchor:
        """A copy, since a play marks the anchors that it uses."""
        real = self._real._find_anchor(anchor)
        if real.name not in self.anchors:
            self.anchor(real.name, real.position, facing=real.facing, radius=real.radius, height=real.height)
            vars(self.anchors[real.name]).update(actor=real.actor, tracked=real.tracked)
        return self.anchors[real.name]
