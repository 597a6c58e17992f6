"""The text of the gallery and of the recipe reference, in Markdown."""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote

from emberwire.protocol.events import Hit
from emberwire.protocol.plans import Plan
from emberwire.server import Catalogue, Recipe, Room, builtin

MARK = "<!-- Written by `emberwire gallery`. Edits will be lost. -->"
PICTURES = "gallery"
ELEMENT_SAMPLE = "projectile"
_COLUMNS = 3
_LISTED_HITS = 12


def families(catalogue: Catalogue) -> dict[str, list[Recipe]]:
    family_of = {recipe: name.capitalize() for name in builtin.FAMILIES for recipe in builtin.family(name)}
    grouped: dict[str, list[Recipe]] = {}
    for recipe in catalogue.recipes.values():
        grouped.setdefault(family_of.get(recipe, "Your own"), []).append(recipe)
    return grouped


def picture_file(name: str, *, element: bool = False) -> str:
    return f"{PICTURES}/{'element-' if element else ''}{quote(name, safe='')}.jpg"


def gallery_page(catalogue: Catalogue) -> str:
    lines = [MARK, "", "# Gallery", ""]
    lines += [
        "Each recipe is shown in its default element, and any of them plays in any other. Names link to",
        "[their parameters and timings](reference.md). `emberwire render NAME` draws one as a video.",
    ]
    for family, recipes in families(catalogue).items():
        cells = (
            f"{_picture(each.name)}<br>**[{_text(each.name)}](reference.md#{quote(each.name)})**: "
            + _text(each.describe()["description"])
            for each in recipes
        )
        lines += ["", f"## {family}", "", *_grid(cells)]
    cells = (f"{_picture(name, element=True)}<br>**{_text(name)}**" for name in catalogue.elements)
    lines += ["", "## Elements", "", f"The same `{ELEMENT_SAMPLE}` in each.", "", *_grid(cells)]
    return "\n".join(lines) + "\n"


def reference_page(catalogue: Catalogue) -> str:
    lines = [MARK, "", "# Recipe reference", ""]
    lines += [
        "Times are seconds from the cast, with default parameters and hit-stop included. `room.timeline` gives them",
        "for any other distance, parameters or seed. [The gallery](gallery.md) has the pictures.",
    ]
    for family, recipes in families(catalogue).items():
        lines += ["", f"## {family}"]
        for recipe in recipes:
            lines += ["", f"### {_text(recipe.name)}", "", *_entry(recipe, catalogue)]
    return "\n".join(lines) + "\n"


def _entry(recipe: Recipe, catalogue: Catalogue) -> Iterator[str]:
    described = recipe.describe()
    plan = Room(catalogue=catalogue).timeline(recipe.name, source=(0, 1, 0), target=(recipe.reach, 1, 0))
    traits = [f"{recipe.kind.capitalize()}, {_text(recipe.element or catalogue.element(None).name)} by default"]
    traits += [trait for trait in ("steerable", "strikable", "settable") if described[trait]]
    yield f"{_text(described['description'])} {', '.join(traits)}."
    if recipe.params:
        yield from ("", "| Parameter | Default | Range | A seed picks | Meaning |", "|---|---|---|---|---|")
        for name, param in described["params"].items():
            yield f"| {' | '.join((_text(name), *_values(param), _text(param['doc'])))} |"
    yield from ("", _timing(recipe, plan))


def _values(param: dict[str, Any]) -> tuple[str, str, str]:
    if param["type"] == "choice":
        return _text(param["default"]), _text(", ".join(param["choices"])), ""
    if param["type"] == "places":
        return "none", f"up to {param['limit']} places", ""
    if "vary" not in param:
        return _text(str(param["default"])), param["type"], ""
    low, high = param["vary"]
    return f"{param['default']:g}", f"{param['min']:g} to {param['max']:g}", f"{low:g} to {high:g}" * (low < high)


def _timing(recipe: Recipe, plan: Plan) -> str:
    moments = [
        f"{_text(name)} {', '.join(f'{phase.time:.2f}' for phase in phases)}"
        for name, phases in itertools.groupby(plan.phases[1:], lambda phase: phase.name)
    ]
    if plan.hits:
        more = [f"{len(plan.hits) - _LISTED_HITS} more"] * (len(plan.hits) > _LISTED_HITS)
        moments.append(f"**hits** {', '.join([*map(_hit, plan.hits[:_LISTED_HITS]), *more])}")
    moments.append("lasts until stopped" if plan.duration is None else f"end {plan.duration:.2f}")
    distance = f"At {recipe.reach:g} m" if recipe.kind == "move" and recipe.reach else "Timing"
    return f"{distance}: {'; '.join(moments)}."


def _hit(hit: Hit) -> str:
    return f"{hit.time:.2f} ({hit.role}, power {hit.power:.3g})"


def _picture(name: str, *, element: bool = False) -> str:
    return f"![{_text(name)}]({quote(picture_file(name, element=element))})"


def _grid(cells: Iterable[str]) -> Iterator[str]:
    yield "|" + " |" * _COLUMNS
    yield "|" + "---|" * _COLUMNS
    for row in itertools.zip_longest(*[iter(cells)] * _COLUMNS, fillvalue=""):
        yield f"| {' | '.join(row)} |"


def _text(text: str) -> str:
    """A recipe's own words, which must not become markup."""
    return re.sub(r"([\\|<>\[\]*&`])", r"\\\1", " ".join(text.split()))
