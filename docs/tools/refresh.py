"""Usage: refresh.py [--check] [PAGE...]

Rewrites the pages' code and output blocks from their sources, and then their Korean counterparts' blocks
from those. With --check it changes nothing, and fails if it would have to.
"""

from __future__ import annotations

import difflib
import os
import sys
from textwrap import indent

import korean
import pages
from excerpt import cut_range, excerpt, read_selection
from pages import Block, Fault


def difference(old: list[str], new: list[str]) -> list[str]:
    lines = []
    for tag, i, i_end, j, j_end in difflib.SequenceMatcher(None, old, new, False).get_opcodes():
        if tag == "equal":
            lines += [line and " " + line for line in old[i:i_end]]
        else:
            lines += ["-" + line for line in old[i:i_end]] + ["+" + line for line in new[j:j_end]]
    return lines


def recorded_output(words: list[str]) -> tuple[list[str], str]:
    names, options = read_selection(words)
    if len(names) != 2:
        raise Fault("write <!-- output: NAME sim|gpu|host -->")
    path = pages.recording_path(*names)
    if not os.path.exists(path) and not checking:
        return [], "nowhere yet"
    machine, _, output = pages.read_recording(path)
    lines = cut_range(output, options).splitlines()
    return lines, machine + ("; an excerpt" if len(lines) < len(output.splitlines()) else "")


def fresh_body(block: Block) -> tuple[list[str], str]:
    """What the block should hold, and for output, where it was recorded."""
    if block.kind == "output":
        return recorded_output(block.words)
    if block.kind in ("code", "diff"):
        count = 1 if block.kind == "code" else 2
        paths = [block.source_path(word) for word in block.words[:count]]
        names, options = read_selection(block.words[count:])
        if len(paths) < count:
            raise Fault("a file's name is missing from the comment")
        if block.kind == "code":
            return excerpt(paths[0], names, options), ""
        old, new = (excerpt(paths[0], names[:1], options), excerpt(paths[1], names[-1:], options))
        return difference(old, new), ""
    if not block.kind and block.language in pages.C_LANGUAGES:
        raise Fault("this code has no source: put <!-- code: FILE NAME --> above it")
    if not block.kind and block.page in pages.CHAPTERS and block.language not in ("sh", "plain"):
        raise Fault("say where this block comes from, or mark it 'plain' (see docs/writing.md)")
    return block.body, ""


def refresh(page: str) -> None:
    text, fresh, done = pages.read(page), "", 0
    faults_before = len(pages.faults)
    for block in pages.blocks_of(page):
        with pages.reporting(block.place):
            body, machine = fresh_body(block)
            lines = [block.match["fence"] + block.language, *body, block.match["fence"]]
            lines += [f"<sub>Recorded {machine}.</sub>"] if machine else []
            fresh += text[done : block.match.start("block")]
            fresh += indent("\n".join(lines) + "\n", block.match["indent"])
            done = block.match.end()
    if len(pages.faults) > faults_before:
        return
    rewrite(page, fresh + text[done:])
    # Neither a page that is behind nor a block's new name may fail a contributor's tests.
    if (counterpart := pages.KOREAN_OF.get(page)) and not (
        checking and korean.is_behind(counterpart)
    ):
        rewrite(counterpart, korean.filled(counterpart, with_comments=not checking))


def rewrite(page: str, fresh: str) -> None:
    if fresh == (text := pages.read(page)):
        return
    if checking:
        pages.complain(page, "a block differs from its source; 'make book' rewrites it")
        sys.stderr.writelines(difflib.unified_diff(text.splitlines(True), fresh.splitlines(True)))
    else:
        pages.write(page, fresh)
        print("rewrote", page)


checking = "--check" in sys.argv
for chosen in pages.chosen_pages([word for word in sys.argv[1:] if word != "--check"]):
    refresh(chosen)
pages.finish()
