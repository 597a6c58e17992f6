"""The things that users define: recipes, looks and elements, and the catalogue that holds them."""

import inspect
import sys
from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakKeyDictionary

from emberwire.protocol import checks
from emberwire.protocol.checks import BadInput
from emberwire.protocol.layers import Card, Decal, Layer, Palette
from emberwire.protocol.looks import CHOICES, PackedLook, pack_look
from emberwire.protocol.motifs import MOTIFS

from .dials import Dials
from .params import CONTROLS, SETTABLE, Count, Param, Parameter
from .staging import Staging

_USUAL_STAGING = Staging()
KINDS = ("move", "status", "loop", "world")

# `Room.play` takes these itself, so a parameter of the same name could not be given as a keyword.
PLAY_OPTIONS = (
    "name", "element", "source", "target", "seed", "params", "power", "scale", "ground", "follow", "hitstop", "at",
)  # fmt: skip

Timeline = Callable[..., Coroutine[Any, Any, None]]


@dataclass(frozen=True, eq=False, kw_only=True)
class Element:
    """What a move is made of. Looks splice these parts in, so recipes need not ask which they have."""

    name: str
    palette: Palette
    circle_points: int  # The star in its magic circle.
    gather: Sequence[Layer]  # Held: drawn in toward the source.
    head: Sequence[Layer]  # Held: the body of a shot.
    trail: Sequence[Layer]  # Held: what a moving site leaves behind.
    boulder: Sequence[Layer]  # Held: the body of something huge in flight.
    stream: Sequence[Layer]  # Held: wraps the line from source to target.
    aura: Sequence[Layer]  # Held: rises gently around a body.
    spray: Sequence[Layer]  # A light hit.
    burst: Sequence[Layer]  # A full hit.
    flourish: Sequence[Layer]  # Added to the biggest hits.
    eruption: Sequence[Layer]  # Bursts up from the floor, spread over an area.
    mark: Sequence[Layer]  # Left on the floor.
    jet: Sequence[Layer] = ()  # Held: fills a cone from source to target.
    weather: Sequence[Layer] = ()  # Held: falls or blows over an area of floor.
    motif: str = "star"  # The drawing inside its magic circle.
    matter: str = "basalt"  # The material of solid things that are made of it.
    soot: str | None = None  # What its biggest blasts cool to, if it burns.
    # Remakes each layer that has no colours of its own in the element's manner, as none, one or several layers.
    style: Callable[[Layer], Iterable[Layer]] = lambda layer: (layer,)

    def __post_init__(self) -> None:
        checks.one_of("motif", self.motif, MOTIFS)
        checks.one_of("matter", self.matter, CHOICES["material"])

    def styled(self, layers: Iterable[Layer]) -> list[Layer]:
        made: list[Layer] = []
        for layer in layers:
            if isinstance(layer, (Card, Decal)) and layer.kind == "circle" and layer.motif is None:
                layer = replace(layer, motif=self.motif, detail=self.circle_points)
            made.extend(self.style(layer) if isinstance(layer, Layer) and layer.colors is None else [layer])
        return made


class Look:
    """Layers that are spawned together. Viewers receive each look once, and then only its number."""

    def __init__(self, *layers: Layer) -> None:
        self._layers_for: Callable[[Element], Iterable[Layer]] = lambda element: layers
        self._packed: WeakKeyDictionary[Element, PackedLook] = WeakKeyDictionary()  # Reloading replaces elements.
        self._defined_at = _callers_line()

    def layers(self, element: Element) -> list[Layer]:
        return list(self._layers_for(element))

    def plus(self, *layers: Layer) -> "Look":
        """A new look with `layers` after this one's."""
        made = look(lambda element: [*self.layers(element), *layers])
        made._defined_at = self._defined_at
        return made

    def packed(self, element: Element) -> PackedLook:
        packed = self._packed.get(element)
        if packed is None:
            try:
                packed = self._packed[element] = pack_look(element.styled(self.layers(element)), element.palette)
            except BadInput as error:
                raise BadInput(f"the look at {self._defined_at}: {error}") from None
        return packed


def look(layers_for: Callable[[Element], Iterable[Layer]]) -> Look:
    """Make a look from a function of the element. It runs once for each element."""
    made = Look()
    made._layers_for, made._defined_at = layers_for, _callers_line()
    return made


def _callers_line() -> str:
    caller = sys._getframe(2)
    return f"{caller.f_code.co_filename}:{caller.f_lineno}"


@dataclass(frozen=True, eq=False)
class Recipe:
    name: str
    kind: str
    timeline: Timeline
    params: Mapping[str, Parameter]
    steerable: bool
    reach: float
    strikable: bool = False
    element: str | None = None
    staging: Staging = _USUAL_STAGING
    dials: Dials | None = None

    def describe(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "kind": self.kind,
            "description": (inspect.getdoc(self.timeline) or "").partition("\n")[0],
            "element": self.element,
            "settable": self.dials is not None,
            "steerable": self.steerable,
            "strikable": self.strikable,
            "params": {name: param.describe() for name, param in self.params.items()},
        }


def recipe(
    kind: str = "move",
    /,
    *,
    steerable: bool = False,
    strikable: bool = False,
    element: str | None = None,
    reach: float = 6.0,
    staging: Staging = _USUAL_STAGING,
    dials: Dials | None = None,
    **params: Parameter,
) -> Callable[[Timeline], Recipe]:
    """Turn `async def name(fx, **params)` into a recipe.

    `steerable` recipes accept `follow=`, and `strikable` ones any number of `play.impact` calls.
    With `dials`, the parameters can be set while it plays. `element` is for plays that name none.
    `reach` is the distance at which previews stage it.
    """
    if callable(kind):
        raise BadInput("write @recipe() with its brackets, even with no parameters")
    checked_kind = checks.one_of("recipe kind", kind, KINDS)
    if checks.flag("steerable", steerable) & checks.flag("strikable", strikable):
        raise BadInput("a recipe cannot be both steerable and strikable, since play.impact would mean two things")
    checks.number("reach (the distance of previews, not a parameter)", reach, 0, 1000)
    usual_element = None if element is None else checks.name("element", element)
    if not isinstance(staging, Staging):
        raise BadInput(f"staging must be a Staging, not {staging!r}")
    taken = (*SETTABLE, *PLAY_OPTIONS)
    for name, param in params.items():
        if name in taken or name != name.casefold():
            raise BadInput(f"parameter {name!r} must be lower case and none of {', '.join(taken)}")
        if not isinstance(param, Parameter):
            raise BadInput(f"parameter {name!r} must be a Param, Count, Choice or Places, not {param!r}")
        if dials and type(param) in (Param, Count):  # A seed scatters a world system, and changes nothing else.
            assert isinstance(param, Param)
            params[name] = replace(param, vary=(param.default, param.default))

    def make(timeline: Timeline) -> Recipe:
        name = checks.name("recipe", timeline.__name__)
        if not inspect.iscoroutinefunction(timeline):
            raise BadInput(f"recipe {name!r} must be an `async def` function")
        try:
            inspect.signature(timeline).bind(None, **params)
        except TypeError as error:
            raise BadInput(f"recipe {name!r} must take fx and its declared parameters: {error}") from None
        return Recipe(name, checked_kind, timeline, params, steerable, reach, strikable, usual_element, staging, dials)

    return make


class Catalogue:
    """The recipes and elements that a room can play. The first element is the default."""

    def __init__(self, *entries: Recipe | Element) -> None:
        self.recipes: dict[str, Recipe] = {}
        self.elements: dict[str, Element] = {}
        self._built_in: frozenset[Recipe | Element] = frozenset()
        self.add(*entries)

    @classmethod
    def of_built_ins(cls, *entries: Recipe | Element) -> "Catalogue":
        """`add` replaces these by name, so that a new built-in name cannot break a game that already uses it."""
        catalogue = cls(*entries)
        catalogue._built_in = frozenset(entries)
        return catalogue

    def add(self, *entries: Recipe | Element) -> "Catalogue":
        """Add all of `entries`, or none if one is wrong. Rooms that use the catalogue see them at once."""
        recipes, elements = dict(self.recipes), dict(self.elements)
        for entry in entries:
            if not isinstance(entry, (Recipe, Element)):
                raise BadInput(f"a catalogue holds elements and functions marked @recipe(), not {entry!r}")
            name = checks.name("name", entry.name)
            table: dict[str, Any] = recipes if isinstance(entry, Recipe) else elements
            if name in table and table[name] not in self._built_in:
                what = "a recipe" if isinstance(entry, Recipe) else "an element"
                raise BadInput(f"the catalogue already has {what} called {name!r}")
            table[name] = entry
        self.recipes, self.elements = recipes, elements
        return self

    def element(self, name: str | None) -> Element:
        """The element of that name, or the default."""
        if not self.elements:
            raise BadInput("the catalogue has no elements; add one, or start from builtin_catalogue()")
        return next(iter(self.elements.values())) if name is None else checks.lookup("element", name, self.elements)

    def describe(self) -> dict[str, Any]:
        return {
            "recipes": [each.describe() for each in self.recipes.values()],
            "elements": list(self.elements),
            "controls": {name: param.describe() for name, param in CONTROLS.items()},
        }
