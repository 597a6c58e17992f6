"""Every command's options. It imports nothing heavy."""

import argparse
import os
import re
from typing import Any, NamedTuple, NoReturn

_QUALITY = "minimal, low, medium, high or ultra"
_CAMERAS = "X,Y,Z[:X,Y,Z[:FOV]] (position, target), follow:ANCHOR[:X,Y,Z[:FOV]], director or fixed"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"emberwire: {message} (see `{self.prog} --help`)\n")


def _numbers(text: str) -> list[float]:
    return [float(part) for part in re.split(r"[\s,]+", text.strip("()[] \t"))]


def _place(text: str) -> list[float] | str:
    """X,Y,Z, or else an anchor's name."""
    try:
        numbers = _numbers(text)
    except ValueError:
        return text
    return text if len(numbers) == 1 else numbers


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX*,]\s*(\d{1,9})\s*", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size like 1280x720")
    return int(match[1]), int(match[2])


class CameraChoice(NamedTuple):
    kind: str  # fixed, follow or director.
    numbers: list[float]
    anchor: str = ""


def _camera(text: str) -> CameraChoice:
    kind, _, rest = (part.strip() for part in text.partition(":"))
    if kind.casefold() in ("director", "fixed") and not rest:
        return CameraChoice(kind.casefold(), [])
    follows = kind.casefold() == "follow" and re.fullmatch(r"(.+?)(?::([^:]*,.*))?", rest)
    try:
        numbers = _numbers((follows[2] or "0,2.5,8" if follows else text).replace(":", ","))
    except ValueError:
        numbers = []
    if len(numbers) not in ((3, 4) if follows else (3, 6, 7)):
        raise argparse.ArgumentTypeError(f"{text!r} is not {_CAMERAS}")
    return CameraChoice("follow", numbers, follows[1]) if follows else CameraChoice("fixed", numbers)


def _assignment(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    if name.strip().casefold() == "text":  # Its figures are words too.
        return name, value
    try:
        numbers = _numbers(value)
    except ValueError:
        return name, value
    return name, numbers[0] if len(numbers) == 1 else numbers


def _model(text: str) -> tuple[str | None, str]:
    """NAME=FILE, or a bare FILE, which may have an = in it."""
    name, equals, path = text.partition("=")
    return (name, path) if equals and "://" not in name and not os.path.exists(text) else (None, text)


def _add_recipes_option(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--recipes", action="append", default=[], metavar="PATH", help="your own: a .py file, or a folder of them"
    )


def _add_play_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--element", help="what it is made of; see `emberwire list`")
    command.add_argument("--seed", type=int, help="picks a variation and fixes the scatter")
    command.add_argument(
        "--param", type=_assignment, action="append", default=[], metavar="NAME=VALUE", help="see `emberwire list`"
    )
    command.add_argument("--scale", type=float, default=1.0, help="size (default 1)")
    command.add_argument("--color", help="such as '#40ff90' or teal, in place of the element's")


def _add_picture_options(command: argparse.ArgumentParser, size: str, fps: str, quality: str) -> None:
    command.add_argument("--size", type=_size, metavar="WxH", help=size)
    command.add_argument("--fps", type=float, help=fps)
    command.add_argument("--camera", type=_camera, help=_CAMERAS)
    command.add_argument("--quality", metavar="TIER", help=f"{_QUALITY} (default: {quality})")
    command.add_argument(
        "--screen",
        type=_assignment,
        action="append",
        default=[],
        metavar="NAME=STRENGTH",
        help="bloom, ripple, zoom, fringe, flash, shake or strobe; 0 turns it off",
    )
    command.add_argument("--reduced-motion", action="store_true", help="no shake, zoom, ripples, flashes or strobing")
    command.add_argument(
        "--model",
        type=_model,
        action="append",
        default=[],
        metavar="[NAME=]FILE",
        help="a glTF or GLB model for an anchor or a kind of actor (default: every actor, or a render's target)",
    )


def _add_address_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--host", default="127.0.0.1", help="default 127.0.0.1")
    command.add_argument("--port", type=int, help="default 8765; 0 takes any free one")


def _add_span_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--from", dest="start", metavar="WHEN", help="seconds, or a marker as in kill-3")
    command.add_argument("--to", dest="end", metavar="WHEN", help="seconds, or a marker as in kill#2+1.5")


def parser() -> argparse.ArgumentParser:
    root = _Parser(prog="emberwire", description="A networked visual-effects server.")
    commands = root.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, summary: str, module: str | None = None) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary)
        command.set_defaults(module=module or name)
        # Lets a value such as -3,1,0 follow its option; argparse would take it for another option.
        command._negative_number_matcher = re.compile(r"-\.?\d")
        return command

    demo = add("demo", "Run a server, a scripted scene and a viewer. With no display, write a video.")
    demo.add_argument("--scene", default="arena", help="arena (the default), concert, nebula or ocean")
    demo.add_argument("-o", "--output", metavar="FILE.mp4", help="write a video even if there is a display")
    demo.add_argument("--duration", type=float, metavar="SECONDS", help="default: one round, or until closed")
    demo.add_argument("--port", type=int, default=0, help="default: any free one")
    _add_picture_options(demo, "default 1280x720", "default 60, or 30 for a video", "adaptive, or ultra for a video")

    serve = add("serve", "Run the server.")
    _add_address_options(serve)
    serve.add_argument("--record", metavar="DIR", help="record each room there, from its first command on")
    _add_recipes_option(serve)
    serve.add_argument("--reload", action="store_true", help="pick up edits to --recipes without dropping viewers")

    view = add("view", "Watch a room or a recording in a window.")
    view.add_argument("url", nargs="?", metavar="URL|FILE", help="default ws://127.0.0.1:8765/rooms/main")
    view.add_argument("--duration", type=float, metavar="SECONDS", help="close after this long")
    _add_picture_options(view, "default 1280x720", "the rate to hold (default 60)", "adaptive")

    play = add("play", "Trigger a recipe on a server, and print its events as JSON lines.")
    play.add_argument("name")
    play.add_argument("--url", help="default ws://127.0.0.1:8765/rooms/main")
    play.add_argument("--source", type=_place, metavar="X,Y,Z|ANCHOR")
    play.add_argument("--target", type=_place, metavar="X,Y,Z|ANCHOR")
    play.add_argument("--power", type=float, default=1.0, help="scales the hits' power (default 1)")
    _add_play_options(play)

    listing = add("list", "List the recipes, their parameters and the elements.", "listing")
    listing.add_argument("--json", action="store_true", help="for programs to read")
    _add_recipes_option(listing)

    render = add("render", "Export a recipe, a recording or a live room as pictures, a video or a sprite sheet.")
    render.add_argument("what", metavar="RECIPE|FILE|URL")
    render.add_argument(
        "-o", "--output", help="FILE.mp4, .gif, .webm, .mov, .json (an atlas) or .png, or 'DIR/%%04d.png'"
    )
    _add_span_options(render)
    render.add_argument("--duration", type=float, metavar="SECONDS", help="in place of --to (default: to its end)")
    render.add_argument("--speed", type=float, default=1.0, help="0.1 to 8 (default 1)")
    render.add_argument(
        "--loop",
        action=argparse.BooleanOptionalAction,
        help="join the end to the start (default: for a film of a loop or a status)",
    )
    moment = render.add_mutually_exclusive_group()
    moment.add_argument("--at", metavar="WHEN", help="jump there and write one frame")
    moment.add_argument("--sheet", action="store_true", help="write a contact sheet over time")
    render.add_argument("--transparent", action="store_true", help="effects alone, with no stage")
    render.add_argument("--stats", metavar="FILE", help="write figures about the frames as JSON")
    _add_recipes_option(render)
    _add_play_options(render)
    _add_picture_options(render, "default 1280x720; 640x360 in a sheet, 256x256 in an atlas", "default 30", "ultra")

    record = add("record", "Record a room into a new file, until Ctrl-C.")
    record.add_argument("url", nargs="?", default="127.0.0.1", help="default ws://127.0.0.1:8765/rooms/main")
    record.add_argument("-o", "--output", required=True, metavar="FILE.ember")
    record.add_argument("--duration", type=float, metavar="SECONDS", help="stop after this long")

    replay = add("replay", "Serve a recording to viewers, each with its own playhead.")
    replay.add_argument("file", metavar="FILE")
    _add_address_options(replay)
    replay.add_argument("--loop", action="store_true", help="start viewers with looping on")
    replay.add_argument("--speed", type=float, default=1.0, help="that viewers start at, 0.1 to 8 (default 1)")

    info = add("info", "Print a recording's duration, size, plays and markers, and anything that it has lost.")
    info.add_argument("file", metavar="FILE")
    info.add_argument("--json", action="store_true", help="for programs to read")

    cut = add("cut", "Copy part of a recording into a new file, with the effects that are alive at its start.")
    cut.add_argument("file", metavar="FILE")
    cut.add_argument("-o", "--output", required=True, metavar="FILE.ember")
    _add_span_options(cut)

    bench = add("bench", "Find how large a swarm this GPU can hold at a frame rate.")
    bench.add_argument("--fps", type=float, help="the rate to hold (default 60)")
    bench.add_argument("--size", type=_size, metavar="WxH", help="default 1280x720")
    bench.add_argument("--json", action="store_true", help="for programs to read")

    gallery = add("gallery", "Draw every recipe and element, and write a gallery page and a reference in Markdown.")
    gallery.add_argument("-o", "--output", default="gallery", metavar="FOLDER", help="default: gallery")
    _add_recipes_option(gallery)
    return root
