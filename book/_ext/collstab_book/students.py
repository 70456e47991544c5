"""Export the chapters without their solutions: `make students`."""

import re
import shutil
import sys
from pathlib import Path
from typing import Any

import nbformat
from markdown_it import MarkdownIt
from mdit_py_plugins.colon_fence import colon_fence_plugin

from collstab_book.results import BookError, read_notebook

# A removed cell asserts numbers from the text, and that includes the solutions' text.
WITHHELD = {"solution", "remove-cell"}

_MARKDOWN = MarkdownIt().use(colon_fence_plugin)
_APPENDIX_LINK = re.compile(r"\]\((appendix/[\w-]+\.md)")


def without_solutions(markdown: str) -> str:
    lines = markdown.split("\n")
    for token in reversed(_MARKDOWN.parse(markdown)):
        if token.type == "colon_fence" and token.info.split()[:1] == ["{solution}"] and token.map:
            del lines[slice(*token.map)]
    text = "\n".join(lines).strip()
    if "{solution" in text:
        raise BookError("a solution must be a :::{solution} fence that is inside no other fence")
    return text


def student_notebook(chapter: Path) -> Any:
    """The chapter with no solutions, and with no outputs, which could repeat them."""
    notebook = read_notebook(chapter)
    kept = [cell for cell in notebook.cells if WITHHELD.isdisjoint(cell.metadata.get("tags", []))]
    for cell in kept:
        if cell.cell_type == "markdown":
            cell.source = without_solutions(cell.source)
        elif cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    notebook.cells = [cell for cell in kept if cell.source]
    return notebook


def export(chapter: Path, folder: Path) -> Path:
    """Write the student's copy of a chapter, beside the appendices that it links to."""
    try:
        notebook = student_notebook(chapter)
    except BookError as error:
        raise BookError(f"{chapter.name}: {error}") from None
    folder.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, folder / chapter.name)  # type: ignore[no-untyped-call]
    for page in {page for cell in notebook.cells for page in _APPENDIX_LINK.findall(cell.source)}:
        (folder / page).parent.mkdir(exist_ok=True)
        shutil.copy(chapter.parent / page, folder / page)
    return folder / chapter.name


def main(book: Path = Path("book"), folder: Path = Path("_build/students")) -> int:
    try:
        written = [export(chapter, folder) for chapter in sorted(book.glob("*.ipynb"))]
    except BookError as error:
        print(error, file=sys.stderr)
        return 1
    print(f"{len(written)} notebooks without solutions are in {folder}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
