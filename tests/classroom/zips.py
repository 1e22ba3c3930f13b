"""Zips as other programs make them."""

import io
import zipfile


def zipped(members, encoding=None):
    """The bytes of a zip. With an `encoding`, its names are in that, and it does not say so."""

    class Member(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            if encoding is None:
                return super()._encodeFilenameFlags()
            return self.filename.encode(encoding), self.flag_bits & ~0x800  # Not marked UTF-8.

    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(Member(name, (2024, 5, 6, 7, 8, 10)), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def write(folder, files):
    """`folder`, with these files written in it."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder
