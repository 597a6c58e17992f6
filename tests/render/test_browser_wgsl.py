"""Chromium's WGSL compiler is stricter than wgpu's, and the browser viewer uses the same shaders."""

import contextlib
import json
import os
import queue
import shutil
import signal
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from emberwire.shaders import source
from emberwire.shaders.layouts import Pools
from emberwire.shaders.pipelines import PIPELINES
from support.commands import unavailable

FLAGS = (
    "--headless",
    "--enable-unsafe-webgpu",
    "--use-webgpu-adapter=swiftshader",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
)
PAGE = """<!doctype html><script type="module">
const report = {};
try {
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    for (const [name, code] of Object.entries(await (await fetch("/shaders")).json())) {
        const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
        const lines = code.split("\\n");
        report[name] = messages
            .filter(({ type }) => type === "error")
            .map(({ message, lineNum }) => `${message}: ${lines[lineNum - 1]}`);
    }
} catch (error) {
    report.failure = String(error);
}
await fetch("/report", { method: "POST", body: JSON.stringify(report) });
</script>"""
# wgpu accepts this: a derivative under a condition that differs between pixels.
NON_UNIFORM = """@fragment fn fragment(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    if pixel.x > 1.0 { return dpdx(pixel); }
    return pixel;
}"""


@contextlib.contextmanager
def serving(shaders, reports):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "application/json" if self.path == "/shaders" else "text/html")
            self.end_headers()
            self.wfile.write((json.dumps(shaders) if self.path == "/shaders" else PAGE).encode())

        def do_POST(self):
            reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    """What Chromium says about each pipeline's WGSL."""
    chromium = shutil.which("chromium") or unavailable("chromium is not on the PATH")
    shaders = {name: source.wgsl(pipeline, Pools()) for name, pipeline in PIPELINES.items()}
    flags = [*FLAGS, f"--user-data-dir={tmp_path_factory.mktemp('chromium')}"]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")
    reports = queue.Queue()
    with serving(shaders | {"non_uniform": NON_UNIFORM}, reports) as url:
        browser = subprocess.Popen([chromium, *flags, url], start_new_session=True)
        try:
            report = reports.get(timeout=120)
        finally:
            os.killpg(browser.pid, signal.SIGKILL)
            browser.wait()
    assert "failure" not in report, report["failure"]
    return report


def test_every_pipeline_compiles_in_chromium(errors):
    assert {name: errors[name] for name in PIPELINES if errors[name]} == {}


def test_chromium_rejects_a_derivative_under_a_varying_condition(errors):
    assert "uniform control flow" in errors["non_uniform"][0]
