"""Times whole processes."""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Mapping, NamedTuple, Sequence

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_bytes: int


def run_once(command: Command, environment: Mapping[str, str] | None = None) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


def best_of(command: Command, budget: float = 0.5, most: int = 20) -> Cost:
    """Repeats the command until the budget of seconds is spent."""
    costs = [run_once(command)]
    while len(costs) < most and sum(cost.seconds for cost in costs) < budget:
        costs.append(run_once(command))
    return min(costs)


def least_cpu(command: Command, budget: float = 0.3, most: int = 3) -> Cost:
    """Repeats the command, each time with an empty cache, until the budget of CPU seconds is spent."""
    costs: list[Cost] = []
    while len(costs) < most and sum(cost.cpu_seconds for cost in costs) < budget:
        with tempfile.TemporaryDirectory() as cache:
            costs.append(run_once(command, os.environ | {"XDG_CACHE_HOME": cache}))
    return min(costs, key=lambda cost: cost.cpu_seconds)
