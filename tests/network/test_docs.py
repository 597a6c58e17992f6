import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from emberwire.protocol.records import TABLES
from support.sockets import DEADLINE

DOCS = Path(__file__).parents[2] / "docs"
PROTOCOL = (DOCS / "protocol.md").read_text(encoding="utf-8")
PAGES = [
    page.read_text(encoding="utf-8")
    for page in (DOCS / "api.md", DOCS / "recordings.md", *sorted(DOCS.glob("world/*.md")))
]
SAMPLES = [sample for page in PAGES for sample in re.findall(r"```python\n(.*?)```", page, re.DOTALL)]


@pytest.mark.parametrize("sample", SAMPLES, ids=range(len(SAMPLES)))
def test_each_sample_of_the_api_runs_and_prints(sample, tmp_path):
    command = [sys.executable, "-c", sample]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=DEADLINE)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout


async def test_the_printed_transcript_is_what_the_server_says(game, room):
    room.pause()
    for line in re.findall(r"^> (.*)", PROTOCOL, re.MULTILINE):
        await game.ask(line)
    printed = map(json.loads, re.findall(r"^< (.*)", PROTOCOL, re.MULTILINE))
    assert [message | {"time": 0} for message in game.heard] == [message | {"time": 0} for message in printed]


def test_the_printed_records_are_the_declared_ones():
    for number, table in enumerate(TABLES):
        fields = ", ".join(f"`{field}` {kind}" for field, kind in table.fields.items())
        assert f"| {number} | {table.name} | {table.size} | {fields} |" in PROTOCOL
