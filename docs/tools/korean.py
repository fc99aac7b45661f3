"""Usage: korean.py                    lists the Korean pages that are behind, with the changes
       korean.py --stamp PAGE...    records that these match the English as it is now

A Korean page ends with a stamp: a hash of each English paragraph that it was translated from.
Its fenced blocks are copies of its English counterpart's.
"""

from __future__ import annotations

import hashlib
import re
import subprocess
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import pages
from pages import Block, Fault

STAMP_START = "<!-- Translated from the English paragraphs with these hashes (see docs/writing.md):"
STAMP = re.compile(f"{re.escape(STAMP_START)}(.*?)-->", re.DOTALL)
NOT_PROSE = re.compile(r"<!--.*?-->|\[한국어\]\([^)]*\)", re.DOTALL)
# A table's row and a list's item are paragraphs too, so that a change is named closely.
PARAGRAPH = re.compile(r"\S.*(?:\n(?! *(?:$|\||- |\d+\. )).*)*", re.MULTILINE)

CAPTIONS = {
    "^on the CPU simulator, whose times are not a GPU's": "CPU 시뮬레이터(시간은 GPU의 시간이 아닙니다)",
    r"^on a machine with (\d+) CPU cores, using no GPU": r"CPU 코어가 \1개인 컴퓨터(GPU는 쓰지 않았습니다)",
    "^on an? ": "",
    "^nowhere yet": "아직 없음",
    "; an excerpt$": ", 일부 발췌",
}

# The ways to recognise a block, from the surest to the least sure.
Likeness = Callable[[Block], object]
LIKENESSES: list[Likeness] = [
    lambda block: (block.kind, *block.words, *block.body),
    lambda block: (block.language, *block.body),
    lambda block: (block.kind, block.language, *block.words),
]


class Paragraph(NamedTuple):
    line: int
    text: str
    hash: str


def prose(text: str) -> list[Paragraph]:
    """What a translator translates. Where its lines are broken does not count."""
    for pattern in (pages.BLOCK, NOT_PROSE):
        text = pattern.sub(lambda found: "\n" * found[0].count("\n"), text)
    paragraphs = []
    for found in PARAGRAPH.finditer(text):
        words = " ".join(re.sub("(?m)^ *>", "", found[0]).split())
        digest = hashlib.sha256(words.encode()).hexdigest()[:6]
        paragraphs.append(Paragraph(text.count("\n", 0, found.start()) + 1, words, digest))
    return paragraphs


def pair(
    ours: list[Block], theirs: list[Block], likenesses: Sequence[Likeness]
) -> Iterator[tuple[Block, Block]]:
    """Pairs the blocks that are alike, and then those between them, by the next likeness."""
    if likenesses:
        old, new = ([likenesses[0](block) for block in side] for side in (ours, theirs))
        for tag, i, i_end, j, j_end in SequenceMatcher(None, old, new, False).get_opcodes():
            if tag == "equal":
                yield from zip(ours[i:i_end], theirs[j:j_end])
            else:
                yield from pair(ours[i:i_end], theirs[j:j_end], likenesses[1:])
    elif len(ours) == len(theirs):
        yield from ((a, b) for a, b in zip(ours, theirs) if a.language in ("", b.language))


def twin_blocks(page: str) -> tuple[list[tuple[Block, Block]], list[Block]]:
    """Each Korean block with its English one, and the blocks of either page that have no counterpart."""
    ours, theirs = (list(pages.blocks_of(each)) for each in (page, pages.ENGLISH_OF[page]))
    pairs = list(pair(ours, theirs, LIKENESSES))
    return pairs, [block for block in ours + theirs if not any(block in both for both in pairs)]


def caption(english: str) -> str:
    for pattern, words in CAPTIONS.items():
        english = re.sub(pattern, words, english)
    return f"<sub>기록한 곳: {english}.</sub>"


def filled(page: str, with_comments: bool) -> str:
    """The page with its counterpart's blocks. A block that the English has lost stays as it is."""
    text = pages.read(page)
    for ours, theirs in reversed(twin_blocks(page)[0]):
        model = (theirs if with_comments else ours).match
        lines = [f"<!-- {model['kind']}:{model['words']}-->"] if model["kind"] else []
        lines += [theirs.match["fence"] + theirs.language, *theirs.body, theirs.match["fence"]]
        lines += [caption(theirs.match["machine"])] if theirs.match["machine"] else []
        block = textwrap.indent("\n".join(lines) + "\n", ours.match["indent"])
        text = text[: ours.match.start()] + block + text[ours.match.end() :]
    return text


def stamped_hashes(page: str) -> list[str]:
    found = STAMP.search(pages.read(page))
    return found[1].split() if found else []


def is_behind(page: str) -> bool:
    english = prose(pages.read(pages.ENGLISH_OF[page]))
    return stamped_hashes(page) != [each.hash for each in english] or bool(twin_blocks(page)[1])


def earlier_paragraphs(page: str) -> dict[str, str]:
    """By hash, the English as it was when the stamp last changed. Empty without git's history."""
    script = 'git show "$(git log -1 --format=%H -G"^[0-9a-f]{6}( |$)" -- "$1"):./$2"'
    command = ["sh", "-c", script, "sh", page, pages.ENGLISH_OF[page]]
    shown = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    return {each.hash: each.text for each in prose(shown.stdout)}


def changes(page: str) -> Iterator[str]:
    counterpart, old, earlier = (
        pages.ENGLISH_OF[page],
        stamped_hashes(page),
        earlier_paragraphs(page),
    )
    new = prose(pages.read(counterpart))
    matcher = SequenceMatcher(None, old, [each.hash for each in new], False)
    for tag, i, i_end, j, j_end in matcher.get_opcodes():
        if tag != "equal":
            what = {"replace": "changed", "insert": "added", "delete": "removed"}[tag]
            yield f"{counterpart}:{new[min(j, len(new) - 1)].line if new else 1}: {what}"
            for k in range(i, i_end):
                yield "  - " + earlier.get(old[k], f"(paragraph {k + 1}, as it was translated)")
            yield from (f"  + {each.text}" for each in new[j:j_end])
    for block in twin_blocks(page)[1]:
        yield f"{block.place}: the other page lacks this block"


def stamp(page: str) -> None:
    if lone := twin_blocks(page)[1]:
        raise Fault(f"not stamped: the other page lacks the block at {lone[0].place}")
    hashes = " ".join(each.hash for each in prose(pages.read(pages.ENGLISH_OF[page])))
    text = STAMP.sub("", filled(page, with_comments=True)).rstrip()
    pages.write(page, f"{text}\n\n{STAMP_START}\n{textwrap.fill(hashes, 120)}\n-->\n")
    print("stamped", page)


def main(words: list[str]) -> None:
    if not words:
        behind = [page for page in pages.ENGLISH_OF if is_behind(page)]
        for page in behind:
            print(f"{page} is behind", *changes(page), "", sep="\n  ")
        print(f"{len(behind)} of {len(pages.ENGLISH_OF)} Korean pages are behind.")
    elif words[0] == "--stamp" and words[1:]:
        for counterpart in pages.chosen_pages(words[1:]):
            with pages.reporting(counterpart):
                if counterpart not in pages.KOREAN_OF:
                    raise Fault("this page has no Korean counterpart")
                stamp(pages.KOREAN_OF[counterpart])
    else:
        sys.exit(__doc__)
    pages.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
