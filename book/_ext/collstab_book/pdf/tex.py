"""Run TeX, and refuse a book that it could not set properly."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from collstab_book.results import BookError

TOLERANCE = 2.0  # points by which a box may stick out; the margins are 71 points wide

# Each program or file that the book needs, with the Debian package that provides it.
PROGRAMS = {"latexmk": "latexmk", "xelatex": "texlive-xetex"}
FILES = {
    "tcolorbox.sty": "texlive-latex-extra",
    "unicode-math.sty": "texlive-latex-recommended",
    "pzdr.tfm": "texlive-fonts-recommended",
    "FreeSerif.otf": "fonts-freefont-otf",
    "DejaVuSansMono-Oblique.ttf": "fonts-dejavu",
    "texgyretermes-math.otf": "fonts-texgyre-math",
}

_OVERFULL = re.compile(r"Overfull \\[hv]box \(([\d.]+)pt too")
_FAULT = re.compile(
    r"^Missing character|Float too large|multiply.defined"
    r"|Warning: (Hyper reference|Reference|Citation|There were undefined)"
    r"|Package collstab Warning"
)


def require_tools() -> None:
    missing = {name: package for name, package in PROGRAMS.items() if not shutil.which(name)}
    missing |= {name: package for name, package in FILES.items() if not _tex_finds(name)}
    if missing:
        raise BookError(
            f"The PDF needs TeX Live, and these are missing: {', '.join(missing)}.\n"
            "On Debian or Ubuntu:\n\n"
            f"    sudo apt-get install --no-install-recommends {' '.join(missing.values())}"
        )


def typeset(source: Path) -> Path:
    command = ["latexmk", "-norc", "-xelatex", "-interaction=nonstopmode", "-halt-on-error"]
    run = subprocess.run(
        [*command, source.name],
        cwd=source.parent,
        env=os.environ | {"max_print_line": "10000"},  # or TeX breaks its messages into lines
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    log = source.with_suffix(".log")
    found = faults(log.read_text(encoding="utf-8", errors="replace")) if log.exists() else []
    if found or run.returncode:
        details = "\n".join(found) or run.stderr
        raise BookError(f"{details}\n\nThe book has faults. Line numbers refer to {source}")
    return source.with_suffix(".pdf")


def faults(log: str) -> list[str]:
    """The lines of a TeX log that tell of something a reader would miss or be misled by."""
    lines = log.splitlines()
    # An error stops TeX, which leaves every later reference undefined.
    errors = [line for line in lines if line.startswith(("! ", "l."))]
    return errors or list(dict.fromkeys(filter(_is_fault, lines)))


def _is_fault(line: str) -> bool:
    if overfull := _OVERFULL.match(line):
        return float(overfull[1]) > TOLERANCE
    return bool(_FAULT.search(line))


def _tex_finds(name: str) -> bool:
    if not shutil.which("kpsewhich"):
        return False
    return subprocess.run(["kpsewhich", name], capture_output=True).returncode == 0
