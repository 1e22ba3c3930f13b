"""The JavaScript of a widget."""

from pathlib import Path

_LISTEN = Path(__file__).parent / "web" / "listen.js"


def script(*paths: Path) -> str:
    """These files and `listen.js` as one module, since a widget cannot import its neighbours."""
    return "\n".join(path.read_text(encoding="utf-8") for path in (_LISTEN, *paths))
