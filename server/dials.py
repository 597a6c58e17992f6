"""Parameters that go on changing while a play runs, and turn the dials of a world system."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from emberwire.protocol import checks, lettering
from emberwire.protocol.checks import BadInput
from emberwire.protocol.records import LETTERS
from emberwire.protocol.systems import System

from .params import Choice, Parameter
from .world_params import Preset, Text, Trigger

if TYPE_CHECKING:
    from .play import Play

Goals = Mapping[str, float | Sequence[float]]


@dataclass(frozen=True)
class Dials:
    """A parameter turns the dial of its own name, a choice by its place in the list. `derive` turns any others."""

    system: System
    derive: Callable[[Mapping[str, Any]], Goals] = lambda params: {}
    instant: tuple[str, ...] = ()  # Dials that jump, however long the rest take.


def with_presets(
    declared: Mapping[str, Parameter], given: Mapping[str, object], *, starting: bool
) -> dict[str, object]:
    """`given`, over the values of the presets that it names, or at the start over the default ones."""
    beneath: dict[str, object] = {}
    for name, param in declared.items():
        if isinstance(param, Preset) and (starting or name in given):
            beneath |= param.values[param.check(name, given.get(name, param.default))]
    return beneath | dict(given)


class Tuning:
    """One play's dials."""

    def __init__(self, play: "Play", dials: Dials) -> None:
        self._play = play
        self._dials = dials
        self._goals: dict[str, tuple[float, ...]] = {}
        self._text: str | None = None

    def checked(self, given: Mapping[str, object]) -> dict[str, Any]:
        """The parameters among `given`, as they would then stand. Nothing is changed."""
        declared, params = self._play.recipe.params, self._play.params
        changes = {}
        for name, value in with_presets(declared, given, starting=False).items():
            if param := declared.get(name):
                changes[name] = param.check(name, value)
                if isinstance(param, Trigger):  # Viewers act on how much it has grown, so none can miss one.
                    changes[name] += params[name]
        return changes

    def turn(self, changes: Mapping[str, Any], time: float, seconds: float) -> None:
        play, system = self._play, self._dials.system
        play.params.update(changes)
        for name, goal in self._goals_for(play.params).items():
            if goal != self._goals.get(name) or name in changes:
                jumps = name in self._dials.instant or isinstance(play.recipe.params.get(name), Trigger)
                for channel, part in enumerate(goal, system.channels[name]):
                    play.ramp_channel(channel, part, time, 0 if jumps else float(np.float32(seconds)))
                self._goals[name] = goal
        for name, param in play.recipe.params.items():
            if isinstance(param, Text) and play.params[name] != self._text:
                self._text = play.params[name]
                play.room.send(LETTERS, lettering.to_records(param.drawn(play.params[name]), time, play.number))

    def value_at(self, dial: str, time: float) -> float:
        return self._play.ramp_of(self._dials.system.channels[dial]).value_at(time)

    def area_at(self, dial: str, time: float) -> float:
        return self._play.ramp_of(self._dials.system.channels[dial]).area_at(time)

    def _goals_for(self, params: Mapping[str, Any]) -> dict[str, tuple[float, ...]]:
        system, declared = self._dials.system, self._play.recipe.params
        goals: dict[str, Any] = {name: value for name, value in params.items() if name in system.dials}
        for name, param in declared.items():
            if isinstance(param, Choice) and name in goals:
                goals[name] = param.options.index(goals[name])
        goals |= checks.fields(f"{system.name} dial", self._dials.derive(params), system.dials)
        # Rounded as on the wire, or a phase summed here would drift from the viewers'.
        rounded = {name: tuple(np.array(goal, np.float32).ravel().tolist()) for name, goal in goals.items()}
        for name, width in system.dials.items():
            if len(rounded.get(name, ())) != width:
                raise BadInput(f"the {system.name} dial {name!r} needs {width} numbers, from a parameter or `derive`")
        return rounded
