"""A one-chapter book, built outside git with the real settings."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from bs4 import BeautifulSoup
from pybtex.database import parse_string

ROOT = Path(__file__).parents[2]
CHAPTER = "book/01-statistical-model"
APPENDICES = [f"book/appendix/{name}" for name in ("results", "map", "bibliography")]


@pytest.fixture
def source(tmp_path):
    (tmp_path / "book/appendix").mkdir(parents=True)
    for folder in ("book/_ext", "book/_static"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in [f"{CHAPTER}.ipynb", "book/references.bib", *(f"{a}.md" for a in APPENDICES)]:
        shutil.copy(ROOT / name, tmp_path / name)
    chapters = [{"file": name} for name in [CHAPTER, *APPENDICES]]
    contents = {"format": "jb-book", "root": "book/index", "chapters": chapters}
    (tmp_path / "_toc.yml").write_text(yaml.safe_dump(contents))
    (tmp_path / "book/index.md").write_text("# Front")
    (tmp_path / "book/published-ids.txt").write_text("# Some are not yet listed.\nrisk\n")
    (tmp_path / "pyproject.toml").write_text("project.version = '7.8'")
    return tmp_path


def build(source, *options, repository=""):
    settings = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
    settings["repository"]["url"] = repository
    settings["html"].pop("baseurl", None)
    (source / "_config.yml").write_text(yaml.safe_dump(settings))
    command = [Path(sys.executable).with_name("jupyter-book"), "build", source, *options]
    return subprocess.run(command, capture_output=True, text=True)


def links_and_citation(source, repository):
    run = build(source, repository=repository)
    assert run.returncode == 0, run.stderr
    html = (source / f"_build/html/{CHAPTER}.html").read_text(encoding="utf-8")
    page = BeautifulSoup(html, "html.parser")
    (entry,) = parse_string(page.select_one("#risk pre").text, "bibtex").entries.values()
    return {link["href"] for link in page.select("a[href]")}, entry.fields


def test_with_a_repository_the_links_are_absolute(source):
    links, fields = links_and_citation(source, "https://github.com/example/book.git")
    assert fields["url"] == "https://example.github.io/book/book/appendix/results.html#risk"
    binder = f"https://mybinder.org/v2/gh/example/book/main?urlpath=lab/tree/{CHAPTER}.ipynb"
    assert {fields["url"], binder, "https://github.com/example/book"} <= links


def test_without_a_repository_or_git_nothing_is_invented(source):
    links, fields = links_and_citation(source, "")
    assert "appendix/results.html#risk" in links
    assert not [link for link in links if "binder" in link or "github" in link]
    assert "url" not in fields and fields["note"] == "Edition 7.8"


def test_in_print_the_map_is_text_and_there_is_no_fold(source):
    run = build(source, "--builder", "latex")
    assert run.returncode == 0, run.stderr
    (path,) = (source / "_build/latex").glob("*.tex")
    latex = path.read_text(encoding="utf-8")
    assert "rests on: Hoeffding" in latex and "make verify" in latex
    assert not [text for text in ("@misc", "<svg", "<details", "Choose a result") if text in latex]


def test_a_published_id_that_disappears_stops_the_build(source):
    (source / "book/published-ids.txt").write_text("risk\nlost-lemma\n")
    run = build(source)
    assert run.returncode != 0 and "no chapter states: lost-lemma" in run.stderr


def test_an_unknown_id_in_a_docstring_is_a_warning_that_fails_the_strict_build(source):
    (source / "collstab_lib").mkdir()
    (source / "collstab_lib/new.py").write_text('"""By `hoeffding-lemma` and `lost-lemma`."""')
    warned = re.findall("WARNING.*`(.*)` is not the id", build(source).stderr)
    assert warned == ["lost-lemma"]
