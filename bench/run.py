"""Runs the benchmarks and prints their figures as Markdown. Name some to run only those."""

import importlib
import multiprocessing
import os
import platform
import re
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

BENCHMARKS = "serving", "battle", "swarm", "crowd", "adaptive", "recording", "export"


def cpu() -> str:
    info = Path("/proc/cpuinfo")
    model = info.exists() and re.search(r"model name\s*: (.*)", info.read_text())
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return f"{model[1] if model else platform.processor() or platform.machine()}, {cores} cores"


def machine() -> dict[str, str]:
    from emberwire.client.render.device import adapter_name, open_device

    return {"adapter": adapter_name(open_device()), "CPU": cpu(), "Python": platform.python_version()}


def measure(name: str) -> Any:
    return importlib.import_module(name).measure()


def rows(figures: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for name, value in figures.items():
        if isinstance(value, Mapping):
            yield from rows(value, f"{prefix}{name} ")
            continue
        if isinstance(value, (int, float)) and not isinstance(value, bool):
            value = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
        yield f"| {prefix}{name} | {'-' if value is None else value} |"


def print_table(title: str, figures: Mapping[str, Any]) -> None:
    print(f"## {title}\n", "| Figure | Value |", "|---|---|", *rows(figures), "", sep="\n", flush=True)


def main(names: list[str]) -> None:
    if not set(names) <= set(BENCHMARKS):
        sys.exit(f"the benchmarks are {', '.join(BENCHMARKS)}")
    # A new process for each, so that none inherits another's heap or threads.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        print_table("machine", pool.submit(machine).result())
        for name in names or BENCHMARKS:
            print_table(name, pool.submit(measure, name).result())


if __name__ == "__main__":
    main(sys.argv[1:])
