"""Where mcsim keeps things between runs."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """The folder for compiled code."""
    usual = platformdirs.user_cache_dir("mcsim", False)
    return Path(os.path.expanduser(os.environ.get("MCSIM_CACHE_DIR") or usual))
