"""The command, Ctrl-C, the GIL, and the package's ties to the crate."""

import signal
import subprocess
import sys
import threading
import time
import tomllib
from pathlib import Path

import pytest
from support import COMMAND, ENDLESS, MULTIPLE, UNIQUE, run

import ninefold

# Far more than stopping takes, and far less than the work would.
PATIENCE = 60
SLOW = "engines='backtrack', timeout=3600"


def interrupted(arguments):
    """Sends SIGINT once the program has printed a line, and returns its exit status and what it printed next."""
    with subprocess.Popen(
        arguments,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            process.stdout.readline()
            time.sleep(0.3)
            process.send_signal(signal.SIGINT)
            return process.wait(PATIENCE), process.stdout.read()
        finally:
            process.kill()


@pytest.mark.parametrize(
    "call",
    [
        f"verify({ENDLESS!r}, {SLOW})",
        f"verify([{ENDLESS!r}] * 1000, {SLOW})",
        f"audit([{ENDLESS!r}], {SLOW})",
        "count(['.' * 81] * 1000, 10**15, timeout=3600)",
        "generate(10**9, timeout=3600)",
        "generate(clues=17, timeout=3600)",
        "fuzz(lambda board: any(False for _ in iter(int, 1)), patience=3600)",
    ],
)
def test_ctrl_c_stops_a_call_and_the_next_one_works(call):
    script = f"""
from ninefold import *
try:
    print(flush=True)
    {call}
except KeyboardInterrupt:
    print(verify({UNIQUE!r}).verdict)
"""
    assert interrupted([sys.executable, "-c", script]) == (0, "unique\n")


def test_ctrl_c_stops_the_command():
    status, _ = interrupted([COMMAND, "count", "--limit", str(10**15), "--timeout", "3600", UNIQUE, "." * 81])
    assert status == -signal.SIGINT


def test_other_threads_run_meanwhile():
    ticks = 0
    worker = threading.Thread(target=lambda: ninefold.verify([ENDLESS], engines="backtrack", timeout=1))
    worker.start()
    while worker.is_alive():
        ticks += 1
        time.sleep(0.001)
    assert ticks > 10


def test_the_command_keeps_its_exit_statuses():
    assert [run("verify", puzzle).returncode for puzzle in (UNIQUE, MULTIPLE, "missing.txt")] == [0, 1, 2]
    assert run("count", input=UNIQUE).stdout == "1\n"
    version = subprocess.check_output([sys.executable, "-m", "ninefold", "--version"], text=True)
    assert version == f"ninefold {ninefold.__version__}\n"


def test_the_package_has_the_versions_of_the_crate():
    def locked(folder):
        packages = tomllib.loads((folder / "Cargo.lock").read_text())["package"]
        return {(package["name"], package["version"]) for package in packages}

    here = Path(__file__).parents[1]
    ours, roots = locked(here), locked(here.parent)
    assert ("ninefold", ninefold.__version__) in roots
    # A crate may be there in several versions, and PyO3 may bring one more.
    assert dict(ours & roots).keys() == dict(ours).keys() & dict(roots).keys()
