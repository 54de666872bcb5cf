"""SHA-256 digests of files, folders and plain values."""

import hashlib
import json
from pathlib import Path
from typing import Any


def digest_value(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def digest_path(path: Path) -> str:
    """A file's content, or the names and contents of a folder's visible files."""
    if path.is_dir():
        return digest_value({child.name: digest_path(child) for child in path.glob("[!.]*")})
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
