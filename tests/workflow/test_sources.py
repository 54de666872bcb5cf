import os

import pytest

from moor.errors import MoorError
from workflow.sources import fingerprint


def test_a_photo_replaced_by_an_older_file_is_noticed_and_stray_files_are_not(tmp_path):
    (tmp_path / "images").mkdir()
    (tmp_path / "images/loop").symlink_to(tmp_path)
    photo = tmp_path / "images/a.jpg"
    photo.write_bytes(b"one")
    before = fingerprint([tmp_path])
    (tmp_path / ".DS_Store").touch()
    (tmp_path / "~$items.xlsx").touch()
    assert fingerprint([tmp_path]) == before
    photo.write_bytes(b"two")
    os.utime(photo, (0, 0))
    assert fingerprint([tmp_path]) != before


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(MoorError, match="no folder .*absent"):
        fingerprint([tmp_path / "absent"])
