"""Takes the text out of each of Doxygen's pages, in the same form from any version of it."""

import re
from dataclasses import dataclass
from html import escape, unescape

from doxygen import Draft
from names import colour_glsl, link_names
from outline import ENTRIES, BookError, read

LISTING = re.compile(r'<div class="fragment">(.*?)</div><!-- fragment -->', re.DOTALL)
HEADING = re.compile(r'<h([1-4])[^>]*><a class="anchor" id="[^"]*"></a>\s*(.*?)</h\1>', re.DOTALL)
WHOLE_PROGRAM = re.compile(r'<details\s+class="whole">.*?</details>', re.DOTALL)

# Their light and dark are what they show, so the dark theme must not swap them.
ABOUT_BRIGHTNESS = {"18_images.svg", "primer.svg"}


@dataclass
class Page:
    name: str
    title: str
    body: str

    @property
    def label(self) -> str:
        """What a list of contents calls it, as HTML."""
        return "Introduction" if self.name == "index" else escape(self.title)


def plain(html: str) -> str:
    spaced = re.sub(r"</(?:p|div|td|th|li|summary|h\d)>|<br ?/>", " ", html)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", spaced)).split())


def with_headings(body: str) -> str:
    """Gives each an address that stays the same when another is added."""
    top = min((int(found[1]) for found in HEADING.finditer(body)), default=1)
    used: list[str] = []

    def rewrite(found: re.Match[str]) -> str:
        used.append("-".join(re.findall(r"\w+", plain(found[2]).lower())))
        repeats = used.count(used[-1])
        address = used[-1] + (f"-{repeats}" if repeats > 1 else "")
        level = int(found[1]) - top + 2
        return f'<h{level} id="{address}">{found[2].strip()}</h{level}>'

    return HEADING.sub(rewrite, body)


def listing(lines: str, file: str) -> str:
    is_glsl = file.endswith((".comp", ".vert", ".frag"))
    lines = re.sub(r'<div class="line">\s*<span class="comment">// \[[\w-]+\]</span></div>\n?', "", lines)
    # Doxygen takes a local variable for the helper of the same name.
    guesses = r'<a class="code[^>]*>([^<]*)</a>' if is_glsl else \
        r'(?<![.:])(?<!&gt;)<a class="code[^>]*>((?!vkw::|VKW_)[^<]*)</a>'
    lines = re.sub(guesses, r"\1", lines)
    return (f'<div class="listing"><div class="file">{escape(file)}</div>'
            f'<div class="fragment">{colour_glsl(lines) if is_glsl else lines}</div></div>')


def with_listings(body: str, files: list[str], name: str) -> str:
    if len(LISTING.findall(body)) != len(files):
        raise BookError(f"page {name} has a listing that is not from \\snippet or \\include.")
    remaining = iter(files)
    return LISTING.sub(lambda found: listing(found[1], next(remaining)), body)


def with_pictures(body: str, draft: Draft) -> str:
    def figure(found: re.Match[str]) -> str:
        file = found[1]
        title = re.search("<title>(.*?)</title>", read(draft.html / file), re.DOTALL)
        kind = "figure as-drawn" if file in ABOUT_BRIGHTNESS else "figure"
        text = escape(unescape(title[1])) if title else ""
        return f'<div class="wide"><img class="{kind}" src="{file}" alt="{text}"></div>'

    # Doxygen leaves a picture that it cannot find as a broken link, and says nothing.
    for file in re.findall(r'<(?:img src|object [^>]*data)="([^"]*)"', body):
        if not (draft.html / file).is_file():
            raise BookError(f"there is no picture {file} in book/.")
    # It also closes a gallery and opens it again between any two of its pictures.
    body = re.sub(r'(?:(?<=<div class="pictures">)|(?<=</div></div>)\s+)</div><div class="pictures">', "", body)
    return re.sub(r'<object [^>]*data="([^"]*)"[^>]*>.*?</object>', figure, body)


def polish(name: str, draft: Draft) -> Page:
    html = read(draft.html / f"{name}.html")
    title = re.search(r'<div class="title">(.*?)</?div', html, re.DOTALL)
    contents = re.search(r'<div class="contents">(.*)</div><!-- contents -->', html, re.DOTALL)
    if not title or not contents:
        raise BookError(f"this Doxygen wrote {name}.html in a form that tools/book does not know.")
    body = re.sub(r'<script.*?</script>|<a href="doxygen_crawl.html" ?(/>|></a>)', "", contents[1], flags=re.DOTALL)
    body = with_pictures(with_headings(body), draft)
    if name in draft.listings:
        body = re.sub(r'<a class="anchor" id="md_[^"]*"></a>', "", body)
        body = re.sub(r"<p ?>\s*</p>", "", body)
        body = with_listings(body, draft.listings[name], name)
        body = re.sub(r"<table.*?</table>", r'<div class="wide">\g<0></div>', body, flags=re.DOTALL)
    return Page(name, plain(title[1]), link_names(body, draft.helpers))


def polish_all(draft: Draft) -> dict[str, Page]:
    """The book's pages, and those of the reference that they lead to."""
    pages: dict[str, Page] = {}
    waiting = [entry.name for entry in ENTRIES]
    for name in waiting:
        if name not in pages:
            pages[name] = polish(name, draft)
            waiting += re.findall(r'href="([\w-]+)\.html', pages[name].body)
    return pages
