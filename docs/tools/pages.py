"""The book's pages, and the fenced blocks in them. The tools run from the top of the repository.

Blocks are found without cmark-gfm, so that a page can be rewritten byte for byte, and so that
output can be recorded on a GPU machine where nothing can be installed.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from glob import glob
from pathlib import Path
from typing import NoReturn

CHAPTERS = sorted(glob("step*/README.md")) + sorted(glob("docs/projects/*/README.md"))
APPENDICES = [*glob("docs/python.md"), *glob("docs/sycl.md")]
READING_ORDER = ["README.md", *CHAPTERS, *APPENDICES]
LOOK_UP_PAGES = [page for page in sorted(glob("docs/*.md")) if page not in READING_ORDER]
PAGES = READING_ORDER + LOOK_UP_PAGES

# The Korean edition, in its reading order. Its pages are not among PAGES: nothing in them is run.
TWINS = {"README.md": "docs/ko/README.md", "docs/setup.md": "docs/ko/setup.md"}
TWINS |= {page: f"docs/ko/{page[:6]}.md" for page in CHAPTERS if page.startswith("step")}
TWINS |= {page: f"docs/ko/project{page[14:16]}.md" for page in CHAPTERS if page.startswith("docs")}
KOREAN_OF = {english: korean for english, korean in TWINS.items() if os.path.isfile(korean)}
ENGLISH_OF = {korean: english for english, korean in KOREAN_OF.items()}

C_LANGUAGES = ("c", "cpp", "cuda")
KINDS = ("code", "diff", "run", "break", "output")
BLOCK = re.compile(
    r"^(?: *<!-- *(?P<kind>\w+):(?P<words>.*)--> *\n)?"
    r"(?P<block>(?P<indent> *)(?P<fence>`{3,})(?P<language>[^`\n]*)\n(?P<body>(?:.*\n)*?)"
    r" *(?P=fence) *$\n?(?: *<sub>(?:Recorded|기록한 곳:) (?P<machine>.*)\.</sub>$\n?)?)"
    rf"|^ *(?P<stray><!-- *(?:{'|'.join(KINDS)}):|`{{3,}}[^`\n]*$)",
    re.MULTILINE,
)

faults: list[str] = []


class Fault(Exception):
    """Something wrong in the book. `reporting` says where."""


def complain(place: str, message: object) -> None:
    """Reports a fault and carries on, so that one run shows them all."""
    print(f"{place}: error: {message}", file=sys.stderr)
    faults.append(place)


@contextmanager
def reporting(place: str) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        complain(place, fault)


def finish() -> NoReturn:
    sys.exit(1 if faults else 0)


def read(path: str) -> str:
    if not os.path.isfile(path):
        raise Fault(f"there is no file {path}")
    return Path(path).read_text(encoding="utf-8-sig")


def write(path: str, text: str) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def resolve(page: str, name: str) -> str:
    return os.path.normpath(os.path.join(os.path.dirname(page), name))


def chosen_pages(names: list[str]) -> list[str]:
    """The pages named on a command line, or else all. A Korean page stands for its English counterpart."""
    pages = [ENGLISH_OF.get(path, path) for path in map(os.path.relpath, names)] or PAGES
    for page in pages:
        if page not in PAGES or not os.path.isfile(page):
            sys.exit(f"error: the book has no page {page}")
    return pages


@dataclass
class Block:
    page: str
    place: str  # FILE:LINE of the opening fence
    kind: str  # the first word of the comment above the block, or ""
    words: list[str]  # the rest of the comment; a "quoted phrase" is one word
    language: str
    body: list[str]  # without the fence's indentation
    match: re.Match[str]

    def source_path(self, name: str) -> str:
        """A comment names a file from the page's folder, or from the top of the repository."""
        beside = resolve(self.page, name)
        return beside if os.path.isfile(beside) else name


def blocks_of(page: str) -> Iterator[Block]:
    text = read(page)
    for match in BLOCK.finditer(text):
        line = text.count("\n", 0, match.start("stray" if match["stray"] else "block")) + 1
        place, kind = f"{page}:{line}", match["kind"] or ""
        if match["stray"] and "`" in match["stray"]:
            complain(place, "this block is never closed")
        elif match["stray"]:
            complain(place, "this comment must stand right above a fenced block")
        elif kind and kind not in KINDS:
            complain(place, f"'{kind}' is none of {', '.join(KINDS)}")
        else:
            phrases = re.findall(r""""([^"]*)"|'([^']*)'|(\S+)""", match["words"] or "")
            words = ["".join(phrase) for phrase in phrases]
            body = re.sub(f"(?m)^{match['indent']}", "", match["body"]).splitlines()
            yield Block(page, place, kind, words, match["language"].strip(), body, match)


def recording_path(name: str, back_end: str) -> str:
    return f"docs/recorded/{name}.{back_end}.txt"


def read_recording(path: str) -> tuple[str, list[str], str]:
    """Where it was made, what it was made from, and the output, which follows an empty line."""
    header, _, output = read(path).partition("\n\n")
    machine, *inputs = header.split("\n")
    return machine, inputs, output
