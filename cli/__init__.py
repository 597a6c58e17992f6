"""The `emberwire` command: the only place where server and client meet."""

import importlib
import logging
import sys
from collections.abc import Sequence

from emberwire.protocol.checks import EmberwireError

from .arguments import parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    logging.basicConfig(level=logging.WARNING, format="%(name)s: %(message)s")
    try:
        # Imported only now, so that `--help` is quick and `serve` never loads wgpu.
        importlib.import_module(f"{__name__}.{arguments.module}").run(arguments)
    except EmberwireError as error:
        print(f"emberwire: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
