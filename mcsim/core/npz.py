"""Reading a NumPy archive that may be damaged, or may be something else altogether."""

import os
import zipfile
from typing import Any

import numpy as np

from mcsim.core.files import FilePath


def read_npz(path: FilePath, most_bytes: int) -> dict[str, Any]:
    """Every array in the file by name, or none if it is damaged. Nothing is unpickled."""
    with open(os.path.expanduser(path), "rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                size = sum(part.file_size for part in archive.infolist())
            if size <= most_bytes:
                file.seek(0)
                with np.load(file, allow_pickle=False) as stored:
                    return {name: np.asarray(stored[name]) for name in stored}
        except Exception:  # Damage shows in a dozen ways. A false size gives a MemoryError.
            return {}
    raise ValueError(
        f"{os.fspath(path)} unpacks to {size / 1e6:,.0f} MB, "
        f"and the limit for this kind of file is {most_bytes / 1e6:,.0f} MB"
    )


def version_in(arrays: dict[str, Any]) -> int | None:
    """The whole number that is stored as "version", if there is one."""
    version = arrays.get("version", np.empty(0))
    return int(version) if version.shape == () and version.dtype.kind in "iu" else None
