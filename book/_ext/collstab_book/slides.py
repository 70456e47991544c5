"""A chapter's lecture slides, cut from the HTML of its page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from jinja2 import Environment, FileSystemLoader, StrictUndefined

ASSETS = Path(__file__).parent / "deck"
FULL = 750  # the characters of a proof that fill a slide
DISPLAY = 170  # the characters of text that take the room of one displayed formula

_NOT_PROJECTED = (
    ".solution, .tag_solution, .tag_answer, .cell_input, .result-evidence, .bibtex-citation, "
    ".headerlink, .slides-link, .result-cite"
)
_AIMS = re.compile(r"You\s+will\s+learn")


@dataclass(frozen=True)
class Slide:
    kind: str
    heading: str  # HTML, like the body
    body: str = ""


def deck(chapter: str, body: str, mathjax: str) -> str:
    """The whole page of slides, given the stem of a chapter and the body of its page."""
    templates = Environment(
        loader=FileSystemLoader(ASSETS), autoescape=True, undefined=StrictUndefined
    )
    slides = cut(chapter, body)
    return templates.get_template("deck.html").render(
        chapter=chapter, slides=slides, mathjax=mathjax
    )


def cut(chapter: str, body: str) -> list[Slide]:
    page = BeautifulSoup(body, "html.parser")
    for tag in page.select(_NOT_PROJECTED):
        _remove(tag)
    for link in page.select("a[href]"):
        if not urlsplit(str(link["href"])).scheme:
            link["href"] = ".." + urljoin(f"/book/{chapter}.html", str(link["href"]))
    for tag in page.select("[id]"):
        del tag["id"]
    title, *blocks = _children(page.select("section")[0])
    opening = list(takewhile(lambda block: block.name == "p", blocks))
    slides = [Slide("title", title.decode_contents()), *_introduction(opening)]
    return [*slides, *_section("", blocks[len(opening) :])]


def _introduction(paragraphs: list[Tag]) -> Iterator[Slide]:
    """A chapter's opening, as far as its aims. After them it tells how to run the notebook."""
    for paragraph in paragraphs:
        if _AIMS.search(paragraph.get_text()):
            one_aim_a_line = re.sub(r"(?<!<p>)(?=<strong>You\s)", "</p><p>", str(paragraph))
            yield Slide("text", "Aims", one_aim_a_line)
            return
        yield Slide("text", "Introduction", str(paragraph))


def _section(name: str, blocks: list[Tag]) -> Iterator[Slide]:
    result = ""
    for passage in _passages(blocks):
        block, classes = passage[0], passage[0].get_attribute_list("class")
        if block.name == "section":
            heading, *rest = _children(block)
            if slides := list(_section(heading.decode_contents(), rest)):
                yield Slide("section", heading.decode_contents())
                yield from slides
        elif "written-proof" in classes:
            yield from _proof(block, result)
        elif "proof" in classes or "exercise" in classes:
            title, *rest = _children(block)
            result = title.decode_contents()
            kind = "exercise" if "exercise" in classes else "result"
            yield Slide(kind + " false" * ("status-false" in classes), result, _contents(rest))
        elif figures := [block] if block.name == "figure" else block.select("figure"):
            yield from (Slide("figure", "", str(figure)) for figure in figures)
        elif "pst-scrollable-table-container" in classes or (
            block.name in ("p", "ul", "ol") and any(map(_is_essential, passage))
        ):
            yield Slide("text", name, "".join(map(str, passage)))


def _proof(proof: Tag, result: str) -> Iterator[Slide]:
    """A proof, on as many slides as it needs."""
    pages: list[list[Tag]] = [[]]
    for passage in _passages(_children(proof)):
        if pages[-1] and sum(map(_room, pages[-1] + passage)) > FULL:
            pages.append([])
        pages[-1] += passage
    for number, page in enumerate(pages, 1):
        part = f", {number} of {len(pages)}" if len(pages) > 1 else ""
        body = "".join(map(str, page)).replace("<p>Proof. ", "<p>", 1)
        yield Slide("proof", f"Proof{part}: {result}", body)


def _passages(blocks: list[Tag]) -> list[list[Tag]]:
    """The blocks, grouped so that a sentence stays with the formula that interrupts it."""
    passages: list[list[Tag]] = []
    for block in blocks:
        text = block.get_text().strip()
        continues = _is_display(block) or (block.name == "p" and text[:1].islower())
        if continues and passages and passages[-1][0].name == "p":
            passages[-1].append(block)
        else:
            passages.append([block])
    return passages


def _room(block: Tag) -> int:
    return DISPLAY if _is_display(block) else len(re.sub(r"\\\w+|\\.|[{}_^]", "", block.get_text()))


def _is_essential(block: Tag) -> bool:
    """Whether prose is a displayed formula, or has the bold type that marks a term's definition."""
    return _is_display(block) or block.strong is not None


def _is_display(block: Tag) -> bool:
    return block.name == "div" and "math" in block.get_attribute_list("class")


def _contents(boxes: list[Tag]) -> str:
    return "".join(box.decode_contents() for box in boxes)


def _children(tag: Tag) -> list[Tag]:
    """The child elements, without the empty ones that serve as link targets."""
    children = (child for child in tag.children if isinstance(child, Tag))
    return [child for child in children if child.contents]


def _remove(tag: Tag) -> None:
    """Take a tag out, with the space before it."""
    if isinstance(before := tag.previous_sibling, str):
        before.replace_with(before.rstrip())
    tag.extract()
