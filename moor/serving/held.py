"""Files that stay readable after a rebuild has removed them."""

import mmap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


class HeldFolder:
    """A folder's files, mapped now and read only if someone asks for them."""

    def __init__(self, path: Path) -> None:
        self._files = {}
        for file in path.iterdir():
            if file.is_file() and file.stat().st_size:
                with file.open("rb") as opened:
                    self._files[file.name] = mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ)

    @contextmanager
    def copy(self) -> Iterator[Path]:
        with TemporaryDirectory() as folder:
            for name, content in self._files.items():
                Path(folder, name).write_bytes(content)
            yield Path(folder)
