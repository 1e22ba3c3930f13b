import stat
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcsim.records import archives
from tests.classroom.zips import zipped


def unpack(folder, data, **limits):
    (folder / "in.zip").write_bytes(data)
    files, left = archives.unpack(folder / "in.zip", folder / "out", **limits)
    return [path.relative_to(folder / "out").as_posix() for path in files], left


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["张三/作业.ipynb", "王喆.py", "郑伟.py"], "gbk"),
        (["张三/作业.ipynb", "José.py"], "utf-8"),
        (["张三/作业.ipynb", "José.py"], None),
        (["Müller/a.ipynb", "José.py"], "cp437"),
    ],
)
def test_names_are_read_as_they_were_written(tmp_path, names, encoding):
    assert unpack(tmp_path, zipped(dict.fromkeys(names, "x"), encoding)) == (names, [])


def test_nothing_is_written_outside_the_folder(tmp_path):
    names = ["../up.py", "a/../../up.py", "/root.py", "C:/drive.py", "nul.py", "b/"]
    files, left = unpack(tmp_path, zipped(dict.fromkeys(names, "x")))
    assert files == ["root.py", "C_/drive.py", "_nul.py"]
    assert left == [(name, "its path climbs out of the folder") for name in names[:2]]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.zip", "out"]


def test_clutter_is_dropped_and_dates_are_kept(tmp_path):
    names = ["__MACOSX/._a.py", ".DS_Store", "b/.ipynb_checkpoints/a.ipynb", "./b/a.py"]
    assert unpack(tmp_path, zipped(dict.fromkeys(names, "x"))) == (["b/a.py"], [])
    saved = time.localtime((tmp_path / "out/b/a.py").stat().st_mtime)
    assert saved[:6] == (2024, 5, 6, 7, 8, 10)


def test_names_that_clash_keep_both_files(tmp_path):
    assert unpack(tmp_path, zipped({"a?.py": "1", "a*.py": "2"}))[0] == ["a_.py", "a_-2.py"]


def test_a_bad_member_costs_only_itself(tmp_path):
    with zipfile.ZipFile(tmp_path / "made.zip", "w") as archive:
        link = zipfile.ZipInfo("link")
        link.external_attr = stat.S_IFLNK << 16
        archive.writestr(link, "elsewhere")
        archive.writestr("odd", "x", zipfile.ZIP_BZIP2)
        archive.writestr("damaged", "intact")
        archive.writestr("x" * 300, "x")
        archive.writestr("good", "x")
    files, left = unpack(
        tmp_path, (tmp_path / "made.zip").read_bytes().replace(b"intact", b"broken")
    )
    assert files == [path.name for path in (tmp_path / "out").iterdir()] == ["good"]
    for (_, reason), word in zip(left, ["link", "unusual", "damaged", "could not"], strict=True):
        assert word in reason


def test_too_much_is_refused_before_anything_is_written(tmp_path, monkeypatch):
    with pytest.raises(ValueError, match=r"in\.zip unpacks to more than 1 MB"):
        unpack(tmp_path, zipped({"a": bytes(600_000), "b": bytes(600_000)}), most_bytes=10**6)
    monkeypatch.setattr(archives, "MOST_FILES", 1)
    with pytest.raises(ValueError, match="more than 1 files"):
        unpack(tmp_path, zipped({"a": "", "b": ""}))
    assert not (tmp_path / "out").exists()


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(0, 10_000), st.binary(min_size=1, max_size=3))
def test_damage_anywhere_gives_a_value_error_or_whole_files(at, noise):
    data = zipped({"张三/a.py": "one", "b.py": "one"}, "gbk")
    at %= len(data)
    with tempfile.TemporaryDirectory() as name, suppress(ValueError):
        files, _ = unpack(Path(name), data[:at] + noise + data[at + len(noise) :])
        assert all(Path(name, "out", file).read_text() == "one" for file in files)
