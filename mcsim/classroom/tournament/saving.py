"""Writing a tournament's results, without losing those of an earlier run."""

import shutil
from pathlib import Path

from mcsim.classroom.tournament import standings, times
from mcsim.classroom.tournament.results import TournamentResult
from mcsim.core import files
from mcsim.records import gamefile


def save(result: TournamentResult, folder: Path) -> Path | None:
    """Write the results. If `folder` holds other ones, return the folder that has their copy."""
    from mcsim.classroom.tournament.page import results_page

    picture = result.cross_table()
    contents = {
        "games.json": gamefile.to_json(result.records).encode(),
        "cross-table.svg": picture.svg().encode(),
        "cross-table.png": picture.png(),
        "results.html": results_page(result).encode(),
        # Last, because on Windows these fail while the file is open in Excel.
        "standings.csv": standings.to_csv(result.standings, result.yardsticks).encode(),
        "move-times.csv": times.to_csv(result.records, result.times).encode(),
    }
    old, earlier = [folder / name for name in contents if (folder / name).is_file()], None
    # The page and the pictures only show what is in the other files.
    data = (path for path in old if path.suffix in (".json", ".csv"))
    if any(path.read_bytes() != contents[path.name] for path in data):
        (earlier := files.unused(folder / "earlier")).mkdir()
        for path in old:
            shutil.copy2(path, earlier)
    for name, content in contents.items():
        files.write_bytes(folder / name, content)
    return earlier
