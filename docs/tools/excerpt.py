"""Cuts parts out of C sources and recordings.

Definitions are found by their layout, which clang-format guarantees: they start in the first
column, and so does their closing brace.
"""

from __future__ import annotations

import re
from textwrap import dedent

from pages import Fault, read

COMMENT_ABOVE = r"(?:(?://|/\*| \*).*\n)*"
LINE_END = r"(?: *//.*)?$"
DEFINITIONS = (
    r"#define NAME\b(?:.*\\\n)*.*",
    r"(?:typedef )?(?:struct|enum) (?:__align__\(\d+\) )?NAME \{(?:.*\};|.*\n(?: .*\n|\n)*\}.*)",
    r"typedef .*\n(?: .*\n|\n)*\} NAME;",
    # A function, of several lines or of one. A prototype meets its semicolon before any brace.
    # After __launch_bounds__(...), its name may stand on the next line.
    rf"(?:\w[^=\n]*(?:[ *]|\)\n +))?NAME\([^;{{]*\{{(?:{LINE_END}\n(?:.*\n)*?\}}.*|.*\}}{LINE_END})",
    r"\w[^=(\n]*[ *]NAME(?:\[| =)[^;]*;.*",
)


def definition(source: str, name: str, bare: bool) -> str:
    """A macro, type, function or constant, with the comment above it unless `bare`."""
    shapes = "|".join(DEFINITIONS).replace("NAME", re.escape(name))
    found = re.search(
        f"^{COMMENT_ABOVE}((?:template <.*>\n)?(?:template <[^>]*> )?(?:{shapes}))",
        source,
        re.MULTILINE,
    )
    if not found:
        raise Fault(f"the source has no definition of '{name}'")
    return found[1 if bare else 0]


def read_selection(words: list[str]) -> tuple[list[str], dict[str, str]]:
    """Sorts a comment's words into plain names, and options with their values."""
    names, options = [], {}
    rest = iter(words)
    for word in rest:
        if word == "bare":
            options[word] = ""
        elif word in ("from", "to", "until", "lines"):
            options[word] = value = next(rest, "")
            if not value or (word == "lines" and not value.isdecimal()):
                raise Fault(f"'{word}' needs a {'number' if word == 'lines' else 'text'} after it")
        else:
            names.append(word)
    return names, options


def line_holding(lines: list[str], text: str, first: int) -> int:
    for i in range(first, len(lines)):
        if text in lines[i]:
            return i
    raise Fault(f'no line holds "{text}"')


def cut_range(text: str, options: dict[str, str]) -> str:
    lines = text.splitlines()
    if "from" in options:
        lines = lines[line_holding(lines, options["from"], 0) :]
    if "to" in options:
        lines = lines[: line_holding(lines, options["to"], 0) + 1]
    if "until" in options:
        lines = lines[: line_holding(lines, options["until"], 1)]
    part = "\n".join(lines[: int(options.get("lines", len(lines)))]).rstrip()
    if not part:
        raise Fault("there is nothing to show")
    return part


def excerpt(path: str, names: list[str], options: dict[str, str]) -> list[str]:
    source = read(path)
    chosen = "\n\n".join(definition(source, name, "bare" in options) for name in names)
    return dedent(cut_range(chosen or source, options)).splitlines()
