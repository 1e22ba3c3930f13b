"""The file of a network, and of a checkpoint, which is a network's file with more in it."""

import functools
import io
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from mcsim.core.files import FilePath, write_bytes
from mcsim.core.npz import read_npz, version_in
from mcsim.zero.grid import ELSEWHERE, IN_COLUMN, ON_SQUARE, Sight
from mcsim.zero.network import Array, Network, Weights, shapes_for

FORMAT, VERSION = "mcsim-zero", 1
MOST_BYTES = 1_000_000_000
SHIPPED = Path(__file__).with_name("gomoku.npz")


def save_network(network: Network, path: FilePath, more: Mapping[str, Any] | None = None) -> None:
    """Save `network`, and any `more` arrays. A failure leaves an earlier file whole."""
    about = json.dumps({**network.sight._asdict(), "games": network.games})
    arrays = {"format": FORMAT, "version": VERSION, "about": about, **network.weights._asdict()}
    np.savez_compressed(packed := io.BytesIO(), **arrays, **(more or {}))
    write_bytes(path, packed.getvalue())


def load_network(path: FilePath) -> Network:
    """The network in a file that `save_network` or `mcsim train --zero` wrote."""
    return network_in(read_arrays(path), path)


@functools.cache
def shipped_network() -> Network:
    """The network for gomoku that comes with the package."""
    return load_network(SHIPPED)


def read_arrays(path: FilePath) -> dict[str, Array]:
    """Every array in a file of this format and version. Nothing is unpickled."""
    arrays = read_npz(path, MOST_BYTES)
    if arrays and str(arrays.get("format")) != FORMAT:
        raise ValueError(f"{os.fspath(path)} does not hold a network from `mcsim train --zero`")
    if (version := version_in(arrays)) is None:
        raise damaged(path)
    if version != VERSION:
        raise ValueError(f"{os.fspath(path)} has version {version}; this mcsim reads {VERSION}")
    return arrays


def network_in(arrays: Mapping[str, Array], path: FilePath) -> Network:
    """The network that `arrays` hold, checked in full, since compiled code trusts its shapes."""
    try:
        about = json.loads(str(arrays["about"]))
        sight = Sight(*(about[name] for name in Sight._fields))
        weights = Weights(*(arrays[name] for name in Weights._fields))
        sound = (
            [*map(type, sight), type(about["games"])] == [str, list, str, int, bool, int]
            and all(isinstance(mark, str) for mark in sight.marks)
            and sight.landing in ([ELSEWHERE] if sight.marks else [ELSEWHERE, ON_SQUARE, IN_COLUMN])
            and sight.first_move in (0, 1)
            and [each.shape for each in weights] == shapes_for(sight)
            and all(each.dtype.kind == "f" and np.all(abs(each) < 1e6) for each in weights)
        )
    except (KeyError, TypeError, ValueError, RecursionError):
        sound = False
    if not sound:
        raise damaged(path)
    weights = Weights(*(np.ascontiguousarray(each, np.float32) for each in weights))
    return Network(sight._replace(marks=tuple(sight.marks)), weights, about["games"])


def damaged(path: FilePath) -> ValueError:
    """The error for a file that cannot be read whole."""
    return ValueError(f"{os.fspath(path)} is damaged, or is no file from `mcsim train --zero`")
