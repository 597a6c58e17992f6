import shutil
import sys
import sysconfig
import zipfile

import pytest

from support.commands import ROOT, succeed

PACKAGES = "cli", "client", "protocol", "server", "shaders"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a copy, since leftovers in the checkout's build folder could stand in for missing files."""
    source = tmp_path_factory.mktemp("source")
    for package in PACKAGES:
        shutil.copytree(ROOT / package, source / package, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    succeed("-m", "build", "--wheel", "--no-isolation", command=[sys.executable], cwd=source)
    return next(source.glob("dist/*.whl"))


def test_the_wheel_holds_every_source_file_under_emberwire_and_nothing_else(wheel):
    source = wheel.parents[1]
    files = (path for package in PACKAGES for path in (source / package).rglob("*") if path.is_file())
    expected = {f"emberwire/{path.relative_to(source).as_posix()}" for path in files}
    assert expected >= {"emberwire/shaders/lib/basics.wgsl", *(f"emberwire/{name}/py.typed" for name in PACKAGES)}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_the_installed_command_renders_outside_the_checkout(wheel, tmp_path):
    site = tmp_path / "site"
    succeed("-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel, command=[sys.executable])
    # -S leaves out the hook of the editable install, and the path then brings back only the dependencies.
    env = {"PYTHONPATH": f"{site}:{sysconfig.get_path('purelib')}"}
    command = sys.executable, "-S", site / "bin/emberwire"
    succeed("render", "meteor", "--size", "64x36", "--fps", 2, command=command, cwd=tmp_path, env=env)
    assert (tmp_path / "meteor.mp4").stat().st_size > 0
