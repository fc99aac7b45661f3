"""Builds the site in build/docs/. Fails on any warning from Doxygen and on any broken link.

cmark-gfm turns the pages into HTML. Doxygen adds the navigation, the reference and the listings,
and colours the C. It gets our HTML and code as files to include, so it reads nothing in them as a
command of its own. It runs once per edition, since its navigation has one language.
"""

from __future__ import annotations

import html
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from glob import glob
from itertools import count
from pathlib import Path

import highlight
import korean
import links
import pages
import search

SITE, STAGED = "build/docs", "build/docs-input"
DOWNLOADS = (".svg", ".png", ".jpg", ".ipynb")
CODE = r'<pre><code(?: class="language-(?P<language>[^"]*)")?>(?P<code>.*?)</code></pre>'
SECTIONS = {"2": "section", "3": "subsection", "4": "subsubsection"}
PROFILED_SIZES = {"project14": ["256x128x256"]}  # the default has only one large tile
BEHIND = (
    '<p class="behind">이 번역은 영어 원문보다 뒤처져 있습니다. 번역한 뒤에 원문이 바뀌었으니, '
    '최신 내용은 <a href="../../{}">영어 원문</a>에서 확인하십시오.</p>'
)
# The groups of the sidebar: a name, the English and the Korean title, and a pattern for its pages.
PARTS = [
    ("part1", "Part I: when a GPU is faster", "1부: GPU는 언제 더 빠른가", "step"),
    (
        "part2",
        "Part II: why one kernel is faster",
        "2부: 왜 어떤 커널은 더 빠른가",
        "docs/projects/(09|1[0-4])",
    ),
    ("part3", "Part III: a language model", "", "docs/projects/1[5-9]"),
    ("appendices", "Appendices", "", "docs/(python|sycl)"),
]
KOREAN_LABELS = {
    "Search": "검색",
    "Search the book": "책에서 검색",
    "Search results": "검색 결과",
    "Nothing matches.": "찾는 내용이 없습니다.",
    "Light or dark": "밝게 또는 어둡게",
    "Copy": "복사",
}

piece_numbers = count()
listed: set[str] = set()


def page_id(path: str) -> str:
    """The name of a file's page on the site."""
    name = re.sub(r"^docs/(ko/)?|(/README)?\.md$", "", path)
    return "index" if name == "README" else re.sub(r"[^A-Za-z0-9-]", "-", name)


def way_to(path: str, page: str) -> str:
    """From the folder of `page` on the site to that of `path`."""
    ways = {(False, True): "ko/", (True, False): "../"}
    return ways.get((page in pages.ENGLISH_OF, path in pages.ENGLISH_OF), "")


def site_address(page: str, address: str) -> str:
    """A git host shows any file or folder that a page links to, so the site must too."""
    if not (target := links.follow(page, address)):
        return address
    return way_to(target[0], page) + published(*target)


def published(path: str, anchor: str) -> str:
    if path in rendered:
        is_title = not anchor or f'<h1 id="{anchor}">' in rendered[path]
        return f"{page_id(path)}.html" + ("" if is_title else f"#{page_id(path)}-{anchor}")
    if path.endswith(DOWNLOADS):
        Path(SITE, path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, f"{SITE}/{path}")
        return path
    listed.add(path)
    return f"source-{page_id(path)}.html"


def include(command: str, text: str, extension: str = "html") -> str:
    path = f"{STAGED}/pieces/{next(piece_numbers)}.{extension}"
    pages.write(path, text)
    return f'\\{command} "{os.path.abspath(path)}"' if text.strip() else ""


def code_block(language: str, code: str) -> str:
    """Doxygen colours C and links it to the reference. It would colour anything else as C too."""
    if language in pages.C_LANGUAGES:
        return include("include", html.unescape(code), "cpp")
    marks = {"+": " added", "-": " removed"} if language == "diff" else {}
    lines = (f'<div class="line{marks.get(s[:1], "")}">{s} </div>' for s in code.splitlines())
    return include("htmlinclude[block]", f'<div class="fragment {language}">{"".join(lines)}</div>')


def escape(title: str) -> str:
    # With an ordinary space, Doxygen would show "2. Title" as a list, numbered from 1.
    title = re.sub(r"^(\d+\.) ", "\\1\N{NO-BREAK SPACE}", title)
    return re.sub(r'[\\@&$#<>%"]|::|---?', r"\\\g<0>", title)


def title_of(page: str) -> str:
    if not (title := re.search("<h1 .*</h1>", rendered[page])):
        sys.exit(f"{page}: error: this page has no title")
    return links.plain_text(title[0])


def page_turner(page: str) -> str:
    order = list(pages.ENGLISH_OF) if page in pages.ENGLISH_OF else pages.READING_ORDER
    turns = ""
    for step, label in ((-1, "&larr; {}"), (1, "{} &rarr;")):
        if page in order and 0 <= (at := order.index(page) + step) < len(order):
            text = label.format(html.escape(title_of(order[at])))
            relation = "next" if step > 0 else "prev"
            turns += f'<a rel="{relation}" href="{page_id(order[at])}.html">{text}</a>'
    return turns and f'<nav class="turn-page">{turns}</nav>'


def profile_link(page: str) -> str:
    """Writes the profile of a chapter's project, if it is built and named as an argument."""
    project = re.sub(r"docs/projects/(\d+)-[^/]*/README.md", r"project\1", page)
    if project not in sys.argv[1:]:
        return ""
    Path(SITE).mkdir(parents=True, exist_ok=True)
    subprocess.run(
        [f"build/check/{project}", *PROFILED_SIZES.get(project, [])],
        env={**os.environ, "CUSIM_PROFILE": f"{SITE}/profile-{project}.html"},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return f'<p><a href="profile-{project}.html">See the profile of every version</a>, line by line.</p>'


def convert(page: str) -> list[str]:
    """A page as Doxygen's commands."""
    name, title = page_id(page), title_of(page)
    markup = rendered[page]
    if page in pages.ENGLISH_OF and korean.is_behind(page):
        markup = markup.replace("</h1>", "</h1>" + BEHIND.format(pages.ENGLISH_OF[page]), 1)
    markup = links.LINK.sub(lambda link: link[1] + site_address(page, link[2]), markup)
    markup = markup.replace("</h1>", "</h1>" + profile_link(page), 1)
    markup = re.sub('<p>(<img src=("[^"]*").*/>)</p>', r'<a class="figure" href=\2>\1</a>', markup)
    # The theme lays out a table as Doxygen writes one: with this class, and in a single body.
    markup = markup.replace("<table>\n<thead>", '<table class="markdownTable"><tbody>')
    markup = markup.replace("</thead>\n<tbody>", "")
    start = "\\mainpage" if name == "index" else f"\\page {name}"
    # Without \details, the table of contents would repeat each page's opening.
    commands, done = [f"{start} {escape(title)}", "\\details"], 0
    if name != "index" and markup.count("<h2") > 3:
        commands.append("\\tableofcontents{html:1}")
    for part in re.finditer(f"{links.HEADING}|{CODE}", markup, re.DOTALL):
        commands.append(include("htmlinclude[block]", markup[done : part.start()]))
        done = part.end()
        if part["code"] is not None:
            commands.append(code_block(part["language"] or "plain", part["code"]))
        elif part["level"] != "1" and name == "index":  # as sections, they would fill the sidebar
            title = f'<h1 id="{name}-{part["anchor"]}">{part["title"]}</h1>'
            commands.append(include("htmlinclude[block]", title))
        elif part["level"] != "1":
            section = SECTIONS.get(part["level"], "paragraph")
            heading = escape(links.plain_text(part["title"]))
            commands.append(f"\\{section} {name}-{part['anchor']} {heading}")
    return [*commands, include("htmlinclude[block]", markup[done:] + page_turner(page))]


def listing(path: str) -> list[str]:
    start = f"\\page source-{page_id(path)} {escape(path)}"
    if os.path.isdir(path):
        files = sorted(f"{html.escape(str(f))}\n" for f in Path(path).rglob("*") if f.is_file())
        return [start, code_block("plain", "".join(files))]
    is_c = path.endswith((".c", ".cu", ".cpp", ".h", ".cuh"))
    return [start, f'\\{"include{lineno}" if is_c else "verbinclude"} "{os.path.abspath(path)}"']


def contents(heading: str, names: list[str]) -> list[str]:
    return [f"\\page {heading}", *(f"- \\subpage {name}" for name in names)]


def parts(is_korean: bool) -> list[list[str]]:
    comments = []
    for name, english, korean_title, pattern in PARTS:
        members = [page for page in pages.READING_ORDER if re.match(pattern, page)]
        if is_korean:
            members = [pages.KOREAN_OF[page] for page in members if page in pages.KOREAN_OF]
        if members:
            heading = f"{name} {korean_title if is_korean else english}"
            comments.append(contents(heading, [page_id(page) for page in members]))
    return comments


def english_comments() -> list[list[str]]:
    """Doxygen lists the pages in the order in which it meets them."""
    comments = parts(is_korean=False) + [convert(page) for page in pages.PAGES]
    comments.append(contents("look-up Look it up", [page_id(p) for p in pages.LOOK_UP_PAGES]))
    comments.append(contents("sources Sources", [f"source-{page_id(p)}" for p in sorted(listed)]))
    return [*comments, *map(listing, sorted(listed))]


def build(language: str, doxyfile: str, comments: list[list[str]], labels: dict[str, str]) -> None:
    staged = f"{STAGED}/{language}"
    pages.write(f"{staged}/book.dox", "".join("\n".join(["/**", *c, "*/\n"]) for c in comments))

    # Doxygen's own header, so that it suits the installed version, with ours after it.
    header = f"{staged}/header.html"
    pages.write(header, "")
    doxygen("-w", "html", header, f"{staged}/footer.html", f"{staged}/stock.css", doxyfile)
    stock = re.sub("<html[^>]*>", f'<html lang="{language}">', pages.read(header))
    ours = pages.read("docs/site/header.html")
    for english, label in labels.items():
        ours = ours.replace(f'"{english}"', f'"{label}"')
    pages.write(header, stock + ours)
    doxygen(doxyfile)


def doxygen(*options: str) -> None:
    if subprocess.call(["doxygen", *options]):
        sys.exit(1)


def terms(chosen: Iterable[str]) -> list[search.Entry]:
    return [term for page in chosen for term in search.terms_of_page(page_id(page), rendered[page])]


theme = os.environ.setdefault("DOXYGEN_AWESOME", "/usr/share/doxygen-awesome-css")
if not shutil.which("doxygen") or not os.path.isdir(theme):
    sys.exit(
        "make docs needs the packages doxygen and doxygen-awesome-css. "
        f"If the theme is not in {theme}, set DOXYGEN_AWESOME to its folder."
    )
rendered = links.render_book()
if pages.faults:
    pages.finish()
for folder in (SITE, STAGED):
    shutil.rmtree(folder, ignore_errors=True)
# First, since the files that these pages link to are listed in the English edition.
korean_comments = [convert(page) for page in pages.ENGLISH_OF] + parts(is_korean=True)
build("en", "docs/Doxyfile", english_comments(), {})
reference = list(search.terms_of_reference(f"{STAGED}/tags.xml"))
pages.write(f"{SITE}/search-index.js", search.index(terms(pages.PAGES) + reference))
if korean_comments:
    # Its code links to the reference. Doxygen would not write a page whose name the tags have.
    tags = re.sub('(?s)<compound kind="page">.*?</compound>', "", pages.read(f"{STAGED}/tags.xml"))
    pages.write(f"{STAGED}/tags.xml", tags)
    build("ko", "docs/site/ko/Doxyfile", korean_comments, KOREAN_LABELS)
    only_english = terms(page for page in pages.PAGES if page not in pages.KOREAN_OF) + reference
    onward = [(term, f"{place} (영어)", f"../{address}") for term, place, address in only_english]
    pages.write(f"{SITE}/ko/search-index.js", search.index(terms(pages.ENGLISH_OF) + onward))
site = {path: pages.read(path) for path in glob(f"{SITE}/**/*.html", recursive=True)}
for path, text in site.items():
    if not os.path.basename(path).startswith("profile-"):
        pages.write(path, highlight.mark_cuda_words(text))
links.check(site)
if not pages.faults:
    print(f"The site is {SITE}/index.html")
pages.finish()
