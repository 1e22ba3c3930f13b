"""How a picture is handed to a notebook, so that a screen reader finds its description."""

import base64
import html
from typing import Any

Bundle = tuple[dict[str, Any], dict[str, Any]]
"""What a notebook is given to show: the same thing in several formats, and details of each."""


def img_tag(picture: bytes, width: int, alt: str, kind: str = "png") -> str:
    """A picture as HTML."""
    source = f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"
    return f'<img width="{width}" alt="{html.escape(alt)}" src="{source}">'


def with_alt_text(picture: Any) -> Bundle:
    """The `_repr_mimebundle_` of anything whose `_repr_png_` gives a width and an alt text.

    JupyterLab, Voila and nbconvert show a PNG without its alt text, but all prefer HTML. The PNG
    stays beside it for export to PDF.
    """
    png, details = picture._repr_png_()
    markup = img_tag(png, details["width"], details["alt"])
    return {"text/html": markup, "image/png": png}, {"image/png": details}
