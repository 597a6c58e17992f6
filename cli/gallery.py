"""`emberwire gallery`."""

from argparse import Namespace
from pathlib import Path

from emberwire.client import export
from emberwire.protocol.checks import BadInput
from emberwire.protocol.layout import Rows
from emberwire.server import load_catalogue

from . import picture, reference
from .preview import Preview

_SIZE = 1280, 720
_SHRINK = 2  # Drawn larger than it is kept, for clean edges.
_SAMPLE_MOMENT = 0.18  # After the sample's last hit, while its trail and its burst both show.


def run(arguments: Namespace) -> None:
    catalogue, folder = load_catalogue(*arguments.recipes), Path(arguments.output)
    pages = {
        folder / "gallery.md": reference.gallery_page(catalogue),
        folder / "reference.md": reference.reference_page(catalogue),
    }
    for path in pages:
        export.check_writable(path)
        if path.exists() and not path.read_bytes().startswith(reference.MARK.encode()):
            raise BadInput(f"{path} was not written by this command, and would be lost; choose another folder")

    shots: dict[str, tuple[Preview, float]] = {}
    for name in catalogue.recipes:
        preview = Preview(catalogue, name, None)
        shots[reference.picture_file(name)] = preview, preview.moment
    for name in catalogue.elements:
        preview = Preview(catalogue, reference.ELEMENT_SAMPLE, name)
        moment = max(preview.hit_times, default=0) + _SAMPLE_MOMENT
        shots[reference.picture_file(name, element=True)] = preview, moment

    offscreen, whitest = picture.prewarmed(_SIZE), 0.0
    with picture.with_progress(shots.items(), len(shots)) as each_shot:
        for file, (preview, moment) in each_shot:
            frame = offscreen.frame(preview.live_at(moment), moment, preview.camera(_SIZE[0] / _SIZE[1]))
            whitest = max(whitest, clipped_white(frame))
            with export.finished_file(folder / file) as scratch:
                export.picture(frame, False).reduce(_SHRINK).save(scratch, "JPEG", quality=86, subsampling=0)
    for path, text in pages.items():
        with export.finished_file(path) as scratch:
            scratch.write_text(text, encoding="utf-8", newline="\n")
    print(f"wrote {' and '.join(map(str, pages))}; the whitest of {len(shots)} pictures is {whitest:.2%} clipped")


def clipped_white(frame: Rows) -> float:
    return float((frame[..., :3].min(axis=2) >= 250).mean())
