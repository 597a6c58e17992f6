"""The set-up script, on a pretend machine whose every program is a stub."""

import shutil

import pytest

from support.commands import ROOT, run

VULKAN = "libvulkan1 mesa-vulkan-drivers"
TOOLS = "Xvfb", "xdotool", "chromium", "git"


class Machine:
    def __init__(self, folder):
        self.folder = folder
        (folder / "env").symlink_to(shutil.which("env"))
        self.stub("uname", "echo Linux")
        self.stub("id", "echo 0")
        self.stub("apt-get", f'echo "$*" >> "{folder}/apt.log"')
        self.python_fails_on("nothing")

    def stub(self, name, script=""):
        (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / name).chmod(0o755)

    def python_fails_on(self, pattern):
        """`pattern` is matched against the forced backend and the code."""
        self.stub(
            "python", f'case "$WGPU_BACKEND_TYPE $2" in *{pattern}*) exit 1;; *-venv*) echo python3.12-venv;; esac'
        )

    def set_up(self, job, **env):
        command = shutil.which("sh"), ROOT / "scripts/system-packages.sh"
        return run(job, "python", command=command, env={"PATH": str(self.folder), **env})

    @property
    def installed(self):
        log = self.folder / "apt.log"
        return log.read_text().partition("--no-install-recommends ")[2].strip() if log.exists() else None


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


@pytest.mark.parametrize("job", ["python", "demo", "test", "bench"])
def test_a_complete_machine_is_left_alone(machine, job):
    for tool in TOOLS:
        machine.stub(tool)
    result = machine.set_up(job, DISPLAY="pretend")
    assert (result.returncode, result.stdout + result.stderr, machine.installed) == (0, "", None)


@pytest.mark.parametrize(
    ("job", "lacking", "env", "packages"),
    [
        ("python", "ensurepip", {}, "python3.12-venv"),
        ("demo", "open_device", {}, VULKAN),
        ("bench", "open_device", {}, VULKAN),
        ("demo", "Vulkan", {}, None),
        ("demo", "libX11", {}, None),
        ("demo", "libX11", {"DISPLAY": "pretend"}, "libx11-6"),
        ("test", "Vulkan", {}, f"{VULKAN} xvfb xdotool chromium git"),
        ("test", "OpenGL", {}, "libegl1 libgl1-mesa-dri xvfb xdotool chromium git"),
    ],
)
def test_root_installs_only_what_the_job_lacks(machine, job, lacking, env, packages):
    machine.python_fails_on(lacking)
    assert machine.set_up(job, **env).returncode == 0
    assert machine.installed == packages


def test_passwordless_sudo_is_used(machine):
    machine.python_fails_on("open_device")
    machine.stub("id", "echo 1000")
    machine.stub("sudo", 'shift; "$@"')
    assert machine.set_up("demo").returncode == 0
    assert machine.installed == VULKAN


@pytest.mark.parametrize("stubs", [{"id": "echo 1000", "sudo": "exit 1"}, {"apt-get": "exit 100"}], ids=str)
def test_what_cannot_be_installed_is_named(machine, stubs):
    machine.python_fails_on("open_device")
    for name, script in stubs.items():
        machine.stub(name, script)
    result = machine.set_up("demo")
    assert (result.returncode, machine.installed) == (1, None)
    assert f"apt-get install {VULKAN}" in result.stderr


def test_the_tests_go_ahead_without_tools_that_only_some_need(machine):
    machine.stub("id", "echo 1000")
    result = machine.set_up("test")
    assert result.returncode == 0
    assert "apt-get install xvfb xdotool chromium git" in result.stderr


def test_an_old_python_is_refused_with_the_version_needed(machine):
    machine.python_fails_on("version_info")
    result = machine.set_up("python")
    assert result.returncode == 1
    assert "Python 3.11 or newer" in result.stderr
