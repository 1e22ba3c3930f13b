"""Re-run notebooks and tidy them for committing: `python run.py refresh [NOTEBOOK ...]`.

Tidying keeps each widget's still picture and drops the widget itself, since JupyterLab shows a
saved widget as "model not found" and GitHub refuses the file.
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from mcsim.core.files import write_text

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def tidy(notebook: Any) -> None:
    """Remove what belongs to one run: widget models, progress bars, timings and random ids."""
    notebook.metadata = nbformat.from_dict(METADATA)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata = {"tags": cell.metadata.tags} if cell.metadata.get("tags") else {}
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if _shows_without_kernel(output)]
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET, None)


def _shows_without_kernel(output: Any) -> bool:
    return WIDGET not in output.get("data", {}) or "image/png" in output.data


def refresh(path: Path) -> None:
    """Run the notebook in an empty folder and save it. If a cell fails, nothing is saved."""
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        place = {"metadata": {"path": folder}}
        NotebookClient(notebook, timeout=600, coalesce_streams=True, resources=place).execute()
    tidy(notebook)
    write_text(path, nbformat.writes(notebook) + "\n")


if __name__ == "__main__":
    for each in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("0*.ipynb")):
        print(f"Running {each.name}", flush=True)
        refresh(each)
