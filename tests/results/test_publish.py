import errno
import json
import shutil
from pathlib import Path

import pytest

from moor.errors import MoorError
from moor.results.folder import check_results_folder, shows
from moor.results.publish import publish
from moor.results.release import Release

PARTS = {
    "data": {"needs": [], "sections": ["data"]},
    "models/preference": {"needs": ["data"], "sections": ["preference"]},
    "models/compatibility": {"needs": ["data"], "sections": ["compatibility"]},
    "index": {"needs": ["models/compatibility"], "sections": []},
    "scores/a": {"needs": [], "sections": []},
    "scores/b": {"needs": [], "sections": []},
}
SETTINGS = {"dataset": "demo", "seed": 0, "data": 1, "preference": 1, "compatibility": 1}
EVERYTHING = {"data": "d", "models/preference": "p", "models/compatibility": "c", "index": "i"}


@pytest.fixture
def results(tmp_path):
    return tmp_path / "results"


def build(results, contents, **settings):
    """Publish parts that each hold one file with the given text."""
    built = {name: results.parent / "work" / name for name in contents}
    for name, folder in built.items():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        (folder / "part.csv").write_text(contents[name])
    return publish(results, PARTS, built, {"settings": SETTINGS | settings})


def shown(results):
    files = {name: results / name / "part.csv" for name in EVERYTHING}
    return {name: file.read_text() for name, file in files.items() if file.exists()}


def test_separate_targets_add_up_and_keep_their_own_settings(results):
    build(results, {"data": "d", "models/preference": "p"})
    build(results, {"data": "d", "models/compatibility": "c", "index": "i"}, preference=2)
    assert shown(results) == EVERYTHING
    assert Release.open(results).settings("preference") == 1


def test_parts_made_from_a_replaced_part_are_withdrawn(results):
    receipt = build(results, EVERYTHING)
    assert shows(results, receipt)
    build(results, {"data": "new"})
    assert shown(results) == {"data": "new"}
    assert not shows(results, receipt)
    assert not (results / "index").is_symlink()


def test_another_seed_withdraws_everything_older(results):
    build(results, EVERYTHING)
    build(results, {"data": "d"}, seed=1)
    assert shown(results) == {"data": "d"}


def test_an_open_release_does_not_change_under_its_reader(results):
    build(results, EVERYTHING)
    release = Release.open(results)
    build(results, {"data": "new"})
    assert shown(release.path) == EVERYTHING
    build(results, {"data": "newer"})
    assert len(list((results / "releases").glob("[!.]*"))) == 2


def test_a_full_disk_leaves_the_last_results_whole(results, monkeypatch):
    build(results, EVERYTHING)
    write = Path.write_text

    def full(path, text):
        if path.name == "manifest.json":
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, text)

    monkeypatch.setattr(Path, "write_text", full)
    with pytest.raises(OSError, match="No space"):
        build(results, {"data": "new"})
    assert shown(results) == EVERYTHING
    assert len(list((results / "releases").glob("[!.]*"))) == 1


@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
def test_moved_or_copied_results_open_and_take_a_new_build(results, tmp_path, carry):
    build(results, EVERYTHING)
    elsewhere = Path(carry(results, tmp_path / "elsewhere"))
    assert shown(elsewhere) == shown(Release.open(elsewhere).path) == EVERYTHING
    build(elsewhere, {"models/compatibility": "new", "data": "d"})
    assert shown(elsewhere) == {
        "data": "d",
        "models/preference": "p",
        "models/compatibility": "new",
    }


def test_score_rows_are_stacked_in_the_order_of_the_parts(results):
    build(results, {"scores/b": "model,AUC\nB,0.5\n"})
    build(results, {"scores/a": "model,note\nA,no photos\n"})
    assert (results / "tables/part.csv").read_text() == "model,AUC,note\nA,,no photos\nB,0.5,\n"


def test_a_newer_format_is_neither_read_nor_overwritten(results):
    build(results, EVERYTHING)
    (results / "manifest.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(MoorError, match="format 99.*Upgrade"):
        Release.open(results)
    with pytest.raises(MoorError, match="format 99"):
        check_results_folder(results, [])


def test_a_folder_with_other_files_under_our_names_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    check_results_folder(tmp_path, [])
    (tmp_path / "data").mkdir()
    (tmp_path / "data/sales.csv").write_text("mine")
    with pytest.raises(MoorError, match="holds data"):
        check_results_folder(tmp_path, [])


@pytest.mark.parametrize(("results", "source"), [("a/out", "a"), ("a", "a"), ("a", "a/work/shop")])
def test_results_may_not_overlap_a_source(tmp_path, results, source):
    with pytest.raises(MoorError, match="never writes"):
        check_results_folder(tmp_path / results, [tmp_path / source])
