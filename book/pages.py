"""The Sphinx extension: it adds the navigation, and translates and adapts each chapter."""

import json
import re
from pathlib import Path

import nbformat
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from book.chapters import adapt
from book.search import SearchByPairs
from mcsim.language import documents
from mcsim.language.catalogues import ENGLISH
from mcsim.language.messages import looked_up
from mcsim.language.notebooks import from_catalogue, translate

REPOSITORY = re.compile(r"(?:https://github\.com/)?([A-Za-z0-9-]+/[\w.-]+?)(?:\.git)?/?", re.ASCII)
OTHER_README = re.compile(r"\[([^]]+)\]\(README(?:\.zh)?\.md\)")


def setup(app: Sphinx) -> None:
    app.add_config_value("repository", "", "env")
    app.add_search_language(SearchByPairs)
    app.connect("config-inited", _read_settings)
    app.connect("source-read", _rewrite)


def owner_and_name(setting: str) -> str:
    """The setting as "owner/repository", though it be a whole address. It may be empty."""
    if found := REPOSITORY.fullmatch(setting.strip()):
        return found[1]
    if setting:
        raise ConfigError(f'repository in book/conf.py must be "owner/repository", not {setting!r}')
    return ""


def navigation(readme: str, pages: set[str], language: str = ENGLISH) -> str:
    """Sphinx's tables of contents: the chapters, and each group under the README's "Manual"."""
    groups = {"The course": sorted(page for page in pages if page.startswith("notebooks/"))}
    for section in readme.partition("\n## Manual")[2].split("\n### ")[1:]:
        caption, _, text = section.partition("\n")
        groups[caption] = re.findall(r"\((docs/[\w-]+)\.md\)", text)
    listed = {page for group in groups.values() for page in group}
    groups["Other pages"] = sorted(page for page in pages - listed if page.startswith("docs/"))
    return "".join(
        _contents(looked_up(caption, language), group) for caption, group in groups.items() if group
    )


def _contents(caption: str, pages: list[str]) -> str:
    return "\n".join(["", "```{toctree}", ":hidden:", f":caption: {caption}", *pages, "```", ""])


def _read_settings(app: Sphinx, config: Config) -> None:
    config.repository = owner_and_name(config.repository)
    config.project = config.html_title = looked_up(config.project, config.language[:2])
    config.html_search_language = SearchByPairs.lang


def _rewrite(app: Sphinx, page: str, source: list[str]) -> None:
    language, name = app.config.language[:2], Path(page).name
    if page == app.config.root_doc:
        contents = navigation(source[0], app.env.found_docs, language)
        if language != ENGLISH:
            source[0] = (app.srcdir / f"README.{language}.md").read_text("utf-8")
        # Each README links to the other, which is the front page of the book's other side.
        other = "zh/" if language == ENGLISH else "../"
        source[0] = OTHER_README.sub(rf'<a href="{other}index.html">\1</a>', source[0]) + contents
    elif page.startswith("notebooks/"):
        translate(saved := json.loads(source[0]), language, name)
        notebook = nbformat.reads(json.dumps(saved), as_version=4)
        adapt(notebook, f"{page}.ipynb", app.config.repository, Path(app.outdir), language)
        source[0] = nbformat.writes(notebook)
    else:
        source[0] = documents.markdown(source[0], from_catalogue(language, name))
