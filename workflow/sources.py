"""Noticing that a source folder has changed."""

import hashlib
import os
from pathlib import Path

from moor.errors import MoorError


def fingerprint(folders: list[Path]) -> str:
    """A digest of the name, size and time of each visible file.

    One value stands for all of them because Snakemake is slow with a million inputs, and misses
    a photo that is replaced by an older file.
    """
    digest = hashlib.sha256()
    for folder in folders:
        if not folder.is_dir():
            raise MoorError(f"There is no folder {folder}.")
        seen = set()
        for parent, children, files in os.walk(folder, followlinks=True):
            seen.add(os.path.realpath(parent))
            children[:] = sorted(
                name
                for name in children
                if not name.startswith(".") and os.path.realpath(Path(parent, name)) not in seen
            )
            for path in (Path(parent, name) for name in sorted(files)):
                # "~$" starts the lock file that Excel keeps beside an open workbook.
                if not path.name.startswith((".", "~$")) and path.exists():
                    status = path.stat()
                    digest.update(os.fsencode(f"{path}/{status.st_size}/{status.st_mtime_ns}\n"))
    return digest.hexdigest()
