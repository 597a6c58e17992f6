"""`emberwire info`."""

import json
from argparse import Namespace
from collections import Counter

from emberwire.protocol.recording import Recording


def run(arguments: Namespace) -> None:
    with Recording(arguments.file, quiet=True) as recording:
        recipes = Counter(play.recipe for play in recording.plays())  # This reads it all, and so finds any damage.
    if arguments.json:
        about = {"room": recording.room, "format": recording.format, "duration": recording.duration}
        about |= {"size": recording.size, "plays": recipes.total(), "recipes": dict(recipes.most_common())}
        markers = [{"time": round(time, 3), "name": name} for time, name in recording.markers]
        print(json.dumps(about | {"markers": markers, "losses": recording.losses}, indent=2))
        return
    print(f"room      {recording.room}")
    print(f"duration  {recording.duration:,.1f} s")
    print(f"size      {recording.size:,} bytes, in format {recording.format}")
    print(f"plays     {recipes.total():,}")
    for recipe, count in recipes.most_common():
        print(f"{count:>9,} {recipe}")
    print(f"markers   {len(recording.markers):,}")
    for time, name in recording.markers:
        print(f"{time:>9.2f} {name}")
    for loss in recording.losses:
        print(f"lost      {loss}")
