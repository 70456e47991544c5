"""Run chapters in JupyterLab, in Chromium, and save pictures of them to look at.

    python book/_ext/collstab_book/lab.py <Binder-like environment> book/*.ipynb

It needs Playwright, and works on a copy of `book`. The pictures go to _build/lab.
"""

import json
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

PICTURES = Path("_build/lab")
HEIGHT = 2000
FAULTS = "[data-mime-type$='stderr'], [data-mime-type$='error'], .katex-error, mjx-merror"
NOTEBOOK = "jupyterapp.shell.currentWidget"


@contextmanager
def server(environment: Path, root: Path) -> Iterator[str]:
    """Serve a folder on loopback, with no user settings, and give the address of a page in it."""
    token, state = secrets.token_hex(), root / ".state"
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
    options += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    variables = {"PATH": f"{environment}/bin", "HOME": str(state), "JUPYTER_TOKEN": token}
    variables["OPENBLAS_NUM_THREADS"] = "1"
    subprocess.run(["./postBuild"], env=variables, check=True)
    command = [f"{environment}/bin/jupyter-lab", *options]
    with subprocess.Popen(command, cwd=root, env=variables, stderr=subprocess.DEVNULL) as lab:
        try:
            while not (started := list(state.rglob("jpserver-*-open.html"))):
                if lab.poll() is not None:
                    sys.exit(f"JupyterLab did not start: {' '.join(command)}")
                time.sleep(0.5)
            (record,) = started[0].parent.glob("jpserver-*.json")
            yield json.loads(record.read_text())["url"] + "lab/tree/{}?reset&token=" + token
        finally:
            lab.terminate()


def run_all(page: Page, chapter: Path) -> list[str]:
    """Run every cell afresh, picture the whole notebook, and return the faults that it shows."""
    page.wait_for_function(
        f"window.jupyterapp && {NOTEBOOK}?.sessionContext?.session?.kernel?.status == 'idle'"
    )
    for command in "notebook:clear-all-cell-outputs", "notebook:run-all-cells":
        page.evaluate("name => jupyterapp.commands.execute(name).then(() => null)", command)
    page.wait_for_function(
        f"{NOTEBOOK}.model.toJSON().cells.every(c => c.cell_type != 'code' || c.execution_count)"
        f" || document.querySelector(`{FAULTS}`)"
    )
    page.add_style_tag(content=".Toastify { display: none }")  # the offer of Jupyter's news
    scroller = page.locator(".jp-Notebook .jp-WindowedPanel-outer")
    faults: list[str] = []
    top = 0
    while top < scroller.evaluate("node => node.scrollHeight"):
        scroller.evaluate("(node, top) => node.scrollTo(0, top)", top)
        page.wait_for_timeout(700)
        scroller.screenshot(path=PICTURES / f"{chapter.stem}-{top:05}.png")
        faults += page.locator(FAULTS).all_inner_texts()
        top += HEIGHT - 200
    page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    return list(dict.fromkeys(faults))


def main(environment: Path, chapters: list[Path]) -> int:
    failed = False
    with tempfile.TemporaryDirectory() as root, sync_playwright() as playwright:
        shutil.copytree("book", Path(root, "book"))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with server(environment.absolute(), Path(root)) as address:
            for chapter in chapters:
                page = browser.new_page(viewport={"width": 1300, "height": HEIGHT})
                page.set_default_timeout(300_000)
                page.goto(address.format(f"book/{chapter.name}"))
                faults = run_all(page, chapter)
                print(chapter.name, *(faults or ["ran"]), sep="\n  ", flush=True)
                failed |= bool(faults)
                page.close()
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]]))
