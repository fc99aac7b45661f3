"""Runs commands in a copy of the checkout, so that no page can touch the user's files."""

from __future__ import annotations

import os
import re
import shutil
import signal
import subprocess
from glob import glob
from pathlib import Path

import pages
from runs import Run

SOURCES = "Makefile README.md step*-* common tests docs"
# What is in build/ comes along, to save compiling. ./step04 does not: a page must say to make it.
BUILT = "probes cusim grader model */command */step[0-9]* */project[0-9]* */lab[0-9]* */example-*"
BUILDING = re.compile(r" *make +(step\d|project|lab|example|lib|cusimcc|grade)")
# The commands see what a reader's shell would, and nothing of the make that started us.
HIDDEN = ("MAKEFLAGS", "MAKELEVEL", "MFLAGS", "CHECK", "EX")

# Being stopped is like Ctrl-C: the copies are removed on the way out.
signal.signal(signal.SIGTERM, signal.default_int_handler)


def prepare(copy: str, run: Run) -> None:
    """Makes the folder `copy`, with the run's break in it, unless that has been done."""
    if os.path.isdir(copy):
        return
    changed = run.broken.changed_source() if run.broken else ""
    os.makedirs(f"{copy}/build")
    sources = [path for pattern in SOURCES.split() for path in glob(pattern)]
    subprocess.run(["cp", "-Rp", *sources, copy], check=True)
    for path in (path for pattern in BUILT.split() for path in glob(f"build/{pattern}")):
        Path(copy, path).parent.mkdir(exist_ok=True)
        if os.path.isdir(path):
            subprocess.run(["cp", "-Rp", path, f"{copy}/{path}"], check=True)
        else:
            shutil.copy2(path, f"{copy}/{path}")
    if os.path.isdir("build/deps"):
        os.symlink(os.path.abspath("build/deps"), f"{copy}/build/deps")
    if run.broken:
        pages.write(f"{copy}/{run.broken.path}", changed)
        # A broken program may draw warnings, which must not stop it under WERROR=1.
        pages.write(f"{copy}/Makefile", pages.read("Makefile") + "EXTRA_FLAGS += -w\n")


def run_commands(copy: str, back_end: str, commands: list[str]) -> tuple[int, str]:
    """The status of the first line that fails, or 0, and the output up to there."""
    environment = {name: value for name, value in os.environ.items() if name not in HIDDEN}
    result = subprocess.run(
        ["sh", "docs/tools/reader.sh", *commands],
        cwd=copy,
        env={**environment, "BACKEND": back_end, "LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        check=False,
    )
    return result.returncode, result.stdout.decode(errors="replace")


def build_commands(commands: list[str]) -> list[str]:
    """Only the parts of a block that build a program."""
    return [part for line in commands for part in re.split("[;&|#]", line) if BUILDING.match(part)]


def transcript(commands: list[str], output: str) -> str:
    """For a failure's message: the commands, and the end of what they printed."""
    return "\n  ".join(["", *(f"$ {line}" for line in commands), *output.splitlines()[-30:]])
