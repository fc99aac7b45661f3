"""Usage: links.py

Checks the links of every page, as a git host would follow them. The site's builder shares the
rendering and the checking.
"""

from __future__ import annotations

import html
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

import korean
import pages

HEADING = r'<h(?P<level>\d) id="(?P<anchor>[^"]*)">(?P<title>.*?)</h\d>'
LINK = re.compile(r'( (?:href|src)=")([^"]+)')


def plain_text(markup: str) -> str:
    return html.unescape(re.sub("<[^>]*>", "", markup))


def render(page: str) -> str:
    """A page as HTML, with the anchors that GitHub gives to headings."""
    if not shutil.which("cmark-gfm"):
        sys.exit("error: this needs cmark-gfm. Run: sudo apt install cmark-gfm")
    seen: Counter[str] = Counter()

    def add_anchor(heading: re.Match[str]) -> str:
        name = re.sub(r"[^\w -]", "", plain_text(heading[2]).lower()).replace(" ", "-")
        anchor = f"{name}-{seen[name]}" if seen[name] else name
        seen[name] += 1
        return f'<h{heading[1]} id="{anchor}">{heading[2]}</h{heading[1]}>'

    command = ["cmark-gfm", "--unsafe", "-e", "table", "-e", "strikethrough", "-e", "autolink"]
    markup = subprocess.check_output([*command, page], encoding="utf-8")
    return re.sub(r"<h([1-6])>(.*)</h\1>", add_anchor, re.sub(r"(?s)<!--.*?-->", "", markup))


def follow(page: str, address: str) -> tuple[str, str] | None:
    """The file and the anchor that a link on `page` leads to, unless it leaves the repository."""
    parts = urlsplit(html.unescape(address))
    if parts.scheme or parts.netloc:
        return None
    path = pages.resolve(page, unquote(parts.path)) if parts.path else page
    readme = os.path.normpath(f"{path}/README.md")
    return readme if readme in pages.PAGES else path, unquote(parts.fragment)


def broken(documents: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    """Follows each link, image and script of these HTML texts, which are given by their paths.

    Gives the page, the address and the reason for each that leads nowhere.
    """
    anchors = {
        path: set(re.findall(' (?:id|name)="([^"]*)', markup)) for path, markup in documents.items()
    }
    for page, markup in documents.items():
        for address in sorted({address for _, address in LINK.findall(markup)}):
            path, anchor = follow(page, address) or (page, "")
            if not os.path.exists(path):
                yield page, address, f"there is no {path}"
            elif anchor and path in anchors and anchor not in anchors[path]:
                yield page, address, f"{path} has no heading #{anchor}"


def check(documents: dict[str, str]) -> None:
    """In a Korean page that is behind, a broken link is no fault: it is led to the English counterpart."""
    for page, address, reason in list(broken(documents)):
        if page in pages.ENGLISH_OF and korean.is_behind(page):
            counterpart = f'"../../{pages.ENGLISH_OF[page]}"'
            markup = documents[page].replace(f'href="{address}"', f"href={counterpart}")
            documents[page] = re.sub(f'<img src="{re.escape(address)}"[^>]*>', "", markup)
        else:
            pages.complain(page, f"broken link: {reason}")


def links_of(page: str, markup: str) -> Iterator[tuple[str, str]]:
    """The file that each link within the repository leads to, and the link's words."""
    for address, words in re.findall('(?s)<a href="([^"]*)">(.*?)</a>', markup):
        if target := follow(page, address):
            yield target[0], words


def check_translation(page: str, documents: dict[str, str]) -> None:
    counterpart, markup = pages.ENGLISH_OF[page], documents[page]
    for here, there in ((page, counterpart), (counterpart, page)):
        if there not in dict(links_of(here, documents[here])):
            pages.complain(here, f"this page must link to its counterpart, {there}")
    if "모델" not in markup.partition("</p>")[0]:
        pages.complain(
            page, "the first paragraph must say that a model (모델) translated this page"
        )
    for path, words in links_of(page, markup):
        if path in pages.PAGES and path not in pages.TWINS and "영어" not in words:
            pages.complain(page, f"the link to {path} must say that it is in English: (영어)")
    # Markdown does not end bold between a punctuation mark and a particle, and reads ~ in pairs.
    if slip := re.search(r".{,20}(\*\*|<del>).{,20}", re.sub("(?s)<code.*?</code>", "", markup)):
        pages.complain(page, f"write **커널**(kernel)을, and no ~ for a range: {slip[0]}")


def render_book() -> dict[str, str]:
    """Both editions as HTML, checked."""
    documents = {page: render(page) for page in [*pages.chosen_pages([]), *pages.ENGLISH_OF]}
    for page in pages.ENGLISH_OF:
        check_translation(page, documents)
    check(documents)
    return documents


if __name__ == "__main__":
    render_book()
    pages.finish()
