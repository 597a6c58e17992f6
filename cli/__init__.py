"""The `emberwire` command: the only place where server and client meet."""

import importlib
import io
import logging
import os
import sys
from collections.abc import Sequence

from emberwire.protocol.checks import EmberwireError

from .arguments import parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    logging.basicConfig(level=logging.WARNING, format="%(name)s: %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A path may not fit the terminal's encoding.
    try:
        # Imported only now, so that `--help` is quick and `serve` never loads wgpu.
        importlib.import_module(f"{__name__}.{arguments.module}").run(arguments)
        sys.stdout.flush()
    except EmberwireError as error:
        print("emberwire:", *str(error).splitlines(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # As in `emberwire list | head`. Python would complain again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0
