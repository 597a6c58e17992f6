"""`emberwire list`."""

import json
from argparse import Namespace
from typing import Any

from emberwire.server.loading import load_catalogue


def run(arguments: Namespace) -> None:
    catalogue = load_catalogue(*arguments.recipes).describe()
    if arguments.json:
        print(json.dumps(catalogue, indent=2))
        return
    for recipe in catalogue["recipes"]:
        print(f"{recipe['name']} ({recipe['kind']}): {recipe['description']}")
        _print_params(recipe["params"])
    print("Every recipe also takes color, and:")
    _print_params(catalogue["controls"])
    print(f"Elements: {', '.join(catalogue['elements'])}")


def _print_params(params: dict[str, Any]) -> None:
    for name, param in params.items():
        print(f"    {name:<10} {param['default']!s:<7} {_allowed(param):<17} {param['doc']}")
    print()


def _allowed(param: dict[str, Any]) -> str:
    if param["type"] == "places":
        return f"up to {param['limit']} places"
    if param["type"] == "choice":
        return "|".join(param["choices"])
    return f"{param['min']:g} to {param['max']:g}" if "min" in param else f"a {param['type']}"
