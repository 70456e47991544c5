import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from collstab_book import students
from collstab_book.results import read_notebook

CHAPTERS = sorted((Path(__file__).parents[2] / "book").glob("*.ipynb"))
each_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)


def prose(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def fences(notebook, name):
    pattern = rf"^(:::+)\{{{name}\}}(.*?)^\1$"
    return [body for _, body in re.findall(pattern, prose(notebook), re.S | re.M)]


def tagged(notebook, tag):
    return [cell.source for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


@each_chapter
def test_every_exercise_is_left_and_no_solution_is(chapter, tmp_path):
    full, copy = read_notebook(chapter), read_notebook(students.export(chapter, tmp_path))
    nbformat.validate(copy)
    assert fences(copy, "exercise") == fences(full, "exercise")
    assert len(fences(full, "solution")) == len(fences(full, "exercise")) > 0
    assert fences(copy, "prf:proof") == fences(full, "prf:proof")
    assert tagged(copy, "answer") == tagged(full, "answer")
    left = "\n".join(cell.source for cell in copy.cells)
    written = [max(body.split("\n"), key=len) for body in fences(full, "solution")]
    assert not [text for text in written + tagged(full, "solution") if text in left]
    assert not any(cell.get("outputs") for cell in copy.cells)
    for page in re.findall(r"\]\(([\w/-]+\.md)", left):
        assert (tmp_path / page).is_file()


def undefined_names(folder):
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--select=F821", folder]
    return subprocess.run(command, capture_output=True, text=True).stdout.count("Undefined name")


def test_no_copy_needs_a_cell_that_was_removed(tmp_path):
    """nbval runs every cell that is left, so here it is enough that each name is still defined."""
    copies = [students.export(chapter, tmp_path) for chapter in CHAPTERS]
    assert undefined_names(tmp_path) == 0
    broken = read_notebook(copies[0])
    broken.cells = [cell for cell in broken.cells if "setup" not in cell.metadata.get("tags", [])]
    nbformat.write(broken, copies[0])
    assert undefined_names(tmp_path) > 0


@pytest.mark.parametrize("chapter", [CHAPTERS[0], CHAPTERS[-1]], ids=lambda path: path.stem)
def test_the_students_copy_runs(chapter, tmp_path):
    copy = read_notebook(students.export(chapter, tmp_path))
    NotebookClient(copy, resources={"metadata": {"path": tmp_path}}).execute()
    assert any("image/png" in o.get("data", {}) for c in copy.cells for o in c.get("outputs", []))


def test_a_solution_goes_with_the_fences_inside_it():
    text = "Before\n\n::::{solution} a\n:::{note}\nsecret\n:::\nsecret\n::::\n\nAfter"
    assert students.without_solutions(text).split() == ["Before", "After"]


@pytest.mark.parametrize(
    "text",
    [
        "```{solution} a\nsecret\n```",
        "::::{note}\n:::{solution} a\nsecret\n:::\n::::",
        ":::{solution-start} a\n:::\nsecret",
    ],
)
def test_a_solution_that_cannot_be_removed_stops_the_export(text, tmp_path, capsys):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])
    nbformat.write(notebook, tmp_path / "01-odd.ipynb")
    assert students.main(tmp_path, tmp_path / "out") == 1
    assert "01-odd.ipynb" in capsys.readouterr().err and not list(tmp_path.glob("out/*"))
