"""Usage: try.py sim|gpu [--quick] [PAGE...]

Runs the pages' commands from top to bottom, as a reader would, and checks how each block ends.
With --quick, a broken program is built for the simulator only if a page shows its output there.
"""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
from tempfile import TemporaryDirectory

import checkout
import pages
from pages import Fault
from runs import Run, read_book


def messages_in(output: str) -> list[str]:
    # Which element the host reads first depends on how many cores share the loop.
    steady = re.sub(r"0x[0-9a-f]*|(?<=host reads element )\d+", "", output)
    lines = (line.rstrip() for line in steady.splitlines())
    return [line for line in lines if re.search("error[: ]|warning:|note:|^result = ", line)]


def is_shown_on_sim(run: Run) -> bool:
    return (run.name, "sim") in shown


def is_installed(need: str) -> bool:
    if need.startswith("import "):
        return subprocess.call(["python3", "-c", need], stderr=subprocess.DEVNULL) == 0
    return shutil.which(need) is not None


def fault_in(run: Run, back_end: str, status: int, output: str) -> str:
    if status != run.status:
        return f"the exit status is {status}, not {run.status}"
    for text in run.expected:
        if text not in output:
            return f'the output does not hold "{text}"'
    # A broken program must still say what the page shows it saying, down to the line number.
    if run.broken and back_end == "sim" and is_shown_on_sim(run) and run.small == run.shown:
        path = pages.recording_path(run.name, "sim")
        if messages_in(pages.read_recording(path)[2]) != messages_in(output):
            return f"the messages are no longer those in {path}; run 'make record ONLY={run.name}'"
    return ""


def try_run(run: Run, back_end: str, scratch: str) -> str:
    # A broken program runs on a GPU only if its block says "on gpu".
    if run.on == "sim" or (run.broken and not run.on):
        back_end = "sim"
    if "--quick" in sys.argv and run.broken and back_end == "sim" and not is_shown_on_sim(run):
        run.broken.changed_source()
        return "the change fits; not run, to be quick"
    copy = f"{scratch}/{run.page.replace('/', '-')}.{back_end}.{run.broken and run.broken.name}"
    checkout.prepare(copy, run)
    lacking = "a GPU" if run.on == "gpu" and back_end != "gpu" else ""
    if run.needs and not is_installed(run.needs):
        lacking = run.needs
    commands = checkout.build_commands(run.small) if lacking else run.small
    status, output = checkout.run_commands(copy, back_end, commands)
    if lacking:
        fault = "it does not build" if status else ""
    else:
        fault = fault_in(run, back_end, status, output)
    if fault:
        raise Fault(fault + checkout.transcript(commands, output))
    return f"built but not run: needs {lacking}" if lacking else f"ran on {back_end}"


if sys.argv[1:2] not in (["sim"], ["gpu"]):
    sys.exit(__doc__)
chosen = pages.chosen_pages([word for word in sys.argv[2:] if word != "--quick"])
runs, shown = read_book()
runs = [run for run in runs if run.page in chosen]
if not runs:
    sys.exit(f"error: there are no commands to try in {' '.join(chosen)}")
with TemporaryDirectory(prefix="book.") as folder:
    for each in runs:
        with pages.reporting(each.place):
            print(f"{each.place}: {try_run(each, sys.argv[1], folder)}", flush=True)
pages.finish()
