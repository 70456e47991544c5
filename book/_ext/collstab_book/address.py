"""The book's public addresses. They all follow `repository.url` in _config.yml."""

import re

from sphinx.application import Sphinx
from sphinx.config import Config

_GITHUB = re.compile(r"https://github\.com/([^/]+)/([^/]+)")


def pages_address(repository: str) -> str:
    """Where GitHub Pages serves a repository's site, or "" if it is not on GitHub."""
    if not (match := _GITHUB.fullmatch(repository)):
        return ""
    host, name = f"{match[1].lower()}.github.io", match[2]
    return f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"


def follow_repository(_: Sphinx, config: Config) -> None:
    """Point the buttons and the site's address at the repository. Without one there are none."""
    theme = config.html_theme_options
    if repository := theme.get("repository_url", "").rstrip("/").removesuffix(".git"):
        theme.update(repository_url=repository, use_repository_button=True, use_issues_button=True)
        config.html_baseurl = config.html_baseurl or pages_address(repository)
    else:
        theme["launch_buttons"] = {}
