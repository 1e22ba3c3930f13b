"""Build the book in site/ and site/zh/. Further words go to Sphinx, and any warning is an error."""

import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from sphinx.cmd.build import build_main

BOOK = Path(__file__).resolve().parent
SITE = BOOK.parent / "site"


def build(site: Path, options: Sequence[str] = ()) -> int:
    """Replace the folder `site` with the book, unless Sphinx fails. Returns its exit status."""
    with tempfile.TemporaryDirectory() as scratch:
        pages = Path(scratch, "pages")
        for language, side in (("en", pages), ("zh_CN", pages / "zh")):
            settings = ["--conf-dir", str(BOOK), "--doctree-dir", str(Path(scratch, language))]
            settings += ["--define", f"language={language}", "--quiet", "--fail-on-warning"]
            if status := build_main([*settings, *options, str(BOOK.parent), str(side)]):
                return status
            shutil.copyfile(side / "README.html", side / "index.html")
        if site.exists():
            shutil.rmtree(site)
        shutil.copytree(pages, site)
    return 0


if __name__ == "__main__":
    if build(SITE, sys.argv[1:]):
        sys.exit("The book was not built. Mend what is named above, and run this again.")
    print(f"The book is built. Open {SITE / 'index.html'}")
