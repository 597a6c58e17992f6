"""`serve --reload` and `Server(reload=True)`, with real files and sockets."""

import asyncio
import gc
import logging
import os
import re
import select
import sys
import weakref

import pytest

from emberwire.client import connect, watch
from emberwire.client.render import NoAdapter, open_device
from emberwire.protocol.records import SPAWN
from emberwire.server import BadInput, Server, SyncServer, builtin_catalogue, reloading, vetting
from support.commands import DEADLINE, complaint, run, serving, unavailable
from support.pictures import Studio
from support.sockets import blip, in_step, soon, until, until_sync

HEAD = "from dataclasses import replace; from emberwire.server import *; FIRE = builtin_catalogue().element('fire')\n"


def spell(name="zap", body="fx.hit(fx.target, power=1)", kind="move"):
    """Its body is on line 4."""
    return f"{HEAD}@recipe({kind!r})\nasync def {name}(fx):\n    {body}\n"


def save(file, text):
    """By renaming, as many editors do, so that no test depends on how long a write takes."""
    draft = file.with_name(f".{file.name}.tmp")
    draft.write_text(text)
    draft.replace(file)


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch, caplog):
    monkeypatch.setattr(reloading, "POLL_SECONDS", 0.01)
    monkeypatch.setattr(reloading, "GAP_SECONDS", 0.01)
    caplog.set_level(logging.INFO, "emberwire.server.loading")


@pytest.fixture
def spells(tmp_path):
    folder = tmp_path / "spells"
    folder.mkdir()
    save(folder / "a.py", spell())
    return folder


@pytest.fixture
async def server(spells):
    async with Server(port=0, recipes=spells, reload=True) as running:
        yield running


@pytest.fixture
def said(caplog):
    """Awaited for what the server next logs."""

    async def said():
        messages = await until(lambda: caplog.messages)
        caplog.clear()
        return "\n".join(messages)

    return said


async def power(server):
    return (await soon(anext(aiter(server.room().play("zap").hits())))).power


async def test_edits_new_files_and_deleted_files_are_taken_up(server, spells, said):
    save(spells / "a.py", spell(body="fx.hit(fx.target, power=2)"))
    assert (await said(), await power(server)) == ("reloaded", 2)
    save(spells / "b.py", spell("pow"))
    assert await said() == "reloaded; added recipe 'pow'"
    (spells / "a.py").unlink()
    assert await said() == "reloaded; removed recipe 'zap'"
    assert server.catalogue.recipes.keys() - builtin_catalogue().recipes.keys() == {"pow"}


async def test_a_helpers_edit_is_taken_up_even_with_the_same_size_and_time(spells, said):
    helper = spells / "_shared.py"
    save(helper, "POWER = 2")
    save(spells / "a.py", spell(body="fx.hit(fx.target, power=POWER)") + "from ._shared import POWER")
    async with Server(port=0, recipes=spells / "a.py", reload=True) as server:
        before = helper.stat()
        helper.write_text("POWER = 3")
        os.utime(helper, ns=(before.st_atime_ns, before.st_mtime_ns))
        assert (await said(), await power(server)) == ("reloaded", 3)


async def test_writing_the_helper_that_was_missing_mends_a_broken_version(server, spells, said):
    (spells / "lib").mkdir()
    save(spells / "a.py", spell(body="fx.hit(fx.target, power=POWER)") + "from .lib.shared import POWER")
    assert "a.py:5: ModuleNotFoundError" in await said()
    save(spells / "lib/shared.py", "POWER = 2")
    assert (await said(), await power(server)) == ("reloaded", 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + "def broken(:", "2: SyntaxError"),
        (HEAD + "import no_such_module", "2: ModuleNotFoundError"),
        (HEAD + "raise SystemExit", "2: SystemExit"),
        (HEAD + "GLOW = Look(Light(size=-1))", "2: layer 1: Light size must be"),
        (HEAD + "GLOWS = {1: Look(Light(size=-1))}", "2: layer 1: Light size must be"),
        (HEAD + "@look\ndef glow(e):\n    return [Light(size=1 / (e.name != 'ice'))]", "4: ZeroDivisionError"),
        (HEAD + "SUN = replace(FIRE, name='sun', mark=[Light(size=-1)])", "2: layer 1: Light size must be"),
        (spell("pow", "await fx.wait(3); sped"), "4: NameError: name 'sped' is not defined (in a dry run of 'pow')"),
        (spell("pow", "await fx.wait(-1)"), "4: a wait must be"),
        (spell("pow", "fx.wait(1)"), "2: `await` is missing"),
        (spell("pow", "fx.fork(orb())") + "async def orb(): 1 / 0", "5: ZeroDivisionError"),
        (spell(), "2: recipe 'zap' is already defined"),
    ],
    ids=lambda value: value.splitlines()[-1][:30],
)
async def test_a_broken_save_changes_nothing_and_gives_its_line_and_the_next_good_one_loads(
    server, spells, said, text, message
):
    before = dict(server.catalogue.recipes), dict(server.catalogue.elements)
    save(spells / "a.py", spell(body="fx.hit(fx.target, power=2)"))
    save(spells / "b.py", text + "\n")
    (line,) = (await said()).splitlines()
    assert line.startswith(f"{spells / 'b.py'}:{message}")
    assert (server.catalogue.recipes, server.catalogue.elements) == before
    save(spells / "b.py", spell("pow"))
    assert (await said(), await power(server)) == ("reloaded; added recipe 'pow'", 2)


async def test_one_fault_is_told_once_however_often_it_is_saved(server, spells, said, tmp_path):
    runs = tmp_path / "runs"
    for count in (1, 2, 3):
        save(spells / "b.py", f"with open({str(runs)!r}, 'a') as file: file.write('x')\n1 / 0  # {count}")
        await until(lambda count=count: runs.exists() and len(runs.read_text()) >= count)
        if count == 1:
            assert "ZeroDivisionError" in await said()
    (spells / "b.py").unlink()
    assert await said() == "reloaded"


@pytest.mark.parametrize("text", [HEAD + "\n\nwhile True: pass", spell("pow", "while fx: fx.distance")])
async def test_an_endless_loop_is_a_broken_save(server, spells, said, monkeypatch, text):

    with monkeypatch.context() as patch:
        patch.setattr(vetting, "TIME_LIMIT", 1.0)
        save(spells / "b.py", text)
        assert re.search(r"b\.py:4: .*does a loop", await said())
    (spells / "b.py").unlink()
    assert await said() == "reloaded"


async def test_a_recipe_that_failed_from_the_start_holds_up_no_other(spells, said):
    save(spells / "b.py", spell("pow", "1 / 0"))
    async with Server(port=0, recipes=spells, reload=True) as server:
        assert "b.py:4: ZeroDivisionError" in await said()
        save(spells / "a.py", spell(body="fx.hit(fx.target, power=2)"))
        assert (await said(), await power(server)) == ("reloaded", 2)


async def test_a_folder_that_is_gone_or_empty_leaves_the_catalogue_as_it_was(server, spells, said):
    spells.rename(spells.with_name("away"))
    assert "there is no file or folder" in await said()
    spells.mkdir()
    assert "not a .py file or a folder with some in it" in await said()
    assert await power(server) == 1
    save(spells / "a.py", spell(body="fx.hit(fx.target, power=2)"))
    assert (await said(), await power(server)) == ("reloaded", 2)


async def test_the_server_serves_while_a_file_loads_and_drops_that_version_if_the_save_goes_on(
    server, spells, said, tmp_path
):
    gate = tmp_path / "gate"
    waits = f"import os, time\nos.mkdir({str(gate)!r})\nwhile os.path.exists({str(gate)!r}): time.sleep(0.01)\n"
    save(spells / "b.py", spell("half") + waits)
    await until(gate.exists)
    assert await power(server) == 1
    save(spells / "b.py", spell("whole"))
    gate.rmdir()
    assert await said() == "reloaded; added recipe 'whole'"


async def test_a_play_goes_on_with_its_old_code_and_its_old_helpers(server, spells, said):
    ticking = "while True: await fx.wait(0.01); from ._shared import POWER; fx.hit(fx.target, power=POWER)"
    save(spells / "_shared.py", "POWER = 2")
    save(spells / "a.py", spell(body=ticking, kind="status"))
    await said()
    old = server.room().play("zap")
    for new_power in (3, 4):
        save(spells / "_shared.py", f"POWER = {new_power}")
        assert (await said(), await power(server)) == ("reloaded", new_power)
    heard = len(old.history)
    await until(lambda: len(old.history) > heard + 3 or old.end)
    assert (old.end, old.history[-1].power) == (None, 2)


async def test_a_replaced_built_in_recipe_returns_and_what_the_game_added_stays(server, spells, said):
    server.catalogue.add(blip)
    save(spells / "b.py", spell("meteor"))
    assert "replaces the built-in one" in await said()
    save(spells / "b.py", spell("meteor", "pass"))
    assert await said() == "reloaded"
    (spells / "b.py").unlink()
    await said()
    assert server.catalogue.recipes["meteor"] is builtin_catalogue().recipes["meteor"]
    assert server.catalogue.recipes["blip"] is blip


async def test_old_and_broken_versions_are_freed(server, spells, said, monkeypatch):
    alive = weakref.WeakSet()
    monkeypatch.setattr(sys, "alive_versions", alive, raising=False)
    tracked = "SUN = replace(FIRE, name='sun', style=lambda layer: [layer])\nimport sys; sys.alive_versions.add(SUN)\n"
    for fault in ("", "1 / 0", "", "GLOW = Look()", "", ""):
        save(spells / "a.py", spell(body="fx.impact(fx.target)") + tracked + fault)
        await said()
        server.room().play("zap", "sun")
    await until(lambda: gc.collect() >= 0 and set(alive) == {server.catalogue.element("sun")})


async def test_a_connected_viewer_outlasts_a_broken_edit_and_draws_a_new_recipe_with_no_new_pipeline(spells, said):
    try:
        studio = Studio(open_device())
    except NoAdapter as error:
        unavailable(str(error))
    green = "GREEN = Look(Card('glow', held=True, size=2, glow=2, colors=Palette('#00ff00', '#00ff00', '#00ff00')))"
    async with Server(port=0, recipes=spells, reload=True) as server, watch(server.url()) as session:
        save(spells / "b.py", "def broken(:")
        assert "SyntaxError" in await said()
        save(spells / "b.py", spell("wisp", "fx.spawn(GREEN, fx.target); await fx.until_stopped()", "loop") + green)
        await said()
        play = server.room().play("wisp", target=(0, 1.5, 0))
        await until(lambda: len(session.now()[0][SPAWN]) and in_step(session.now()[0], server.room()))
        live = session.now()[0]
        assert (session.snapshots, session.problem) == (1, None)
    picture = studio.draw(live, play.start + 1).astype(int)
    assert ((picture[..., 1] > picture[..., 0] + 50) & (picture[..., 3] > 0)).sum() > 100
    assert studio.renderer.pipelines_after_prewarm == 0


def test_a_synchronous_game_reloads_too(spells, caplog):
    with SyncServer(port=0, recipes=[spells], reload=True):
        save(spells / "b.py", spell("pow"))
        assert until_sync(lambda: caplog.messages) == ["reloaded; added recipe 'pow'"]


async def test_the_command_reports_each_save_and_keeps_its_connections(spells):
    def next_report():
        assert select.select([process.stderr], [], [], DEADLINE)[0], "it said nothing"
        return process.stderr.readline().decode()

    with serving("--recipes", spells, "--reload") as (process, url):
        async with watch(url) as session, connect(url) as room:
            save(spells / "b.py", spell("pow", "sped"))
            assert f"{spells / 'b.py'}:4: NameError" in await asyncio.to_thread(next_report)
            save(spells / "b.py", spell("pow", "fx.impact(fx.target)"))
            assert "added recipe 'pow'" in await asyncio.to_thread(next_report)
            await room.play("pow")
            await until(lambda: len(session.now()[0][SPAWN]))
            assert session.snapshots == 1


def test_reloading_nothing_is_refused():
    assert "--reload needs --recipes" in complaint(run("serve", "--port", 0, "--reload"))
    with pytest.raises(BadInput, match="needs recipes="):
        Server(reload=True)
