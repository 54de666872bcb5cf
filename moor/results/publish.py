"""Publishing: a new release is laid out beside the old one, then one rename shows it."""

import json
import os
import shutil
import uuid
from pathlib import Path
from typing import Any, TypedDict

from filelock import FileLock

from moor.digest import digest_path
from moor.results.layout import CURRENT, FORMAT, LINKS, MANIFEST, RELEASES
from moor.results.release import Release
from moor.results.scores import write_score_tables


class Part(TypedDict):
    """What a published file or folder was made from."""

    needs: list[str]  # other parts
    sections: list[str]  # top-level keys of the config


def publish(
    results: Path, parts: dict[str, Part], built: dict[str, Path | None], facts: dict[str, Any]
) -> dict[str, str]:
    """Show `built` in `results`, with whatever of the last release still agrees with it.

    `parts` holds every part that could be published, each after those it needs. `built` gives
    the ones just brought up to date; None is a part that the data cannot feed. `facts` goes
    into the manifest, and holds the settings. Returns the digests of the parts built.
    """
    (results / RELEASES).mkdir(parents=True, exist_ok=True)
    with FileLock(results / RELEASES / ".lock"):
        old = Release.open(results) if (results / MANIFEST).exists() else None
        sources = {name: path for name, path in built.items() if path}
        digests = {name: digest_path(path) for name, path in sources.items()}
        settings = dict(facts["settings"])
        if old and all(old.settings(key) == settings[key] for key in ("dataset", "seed")):
            fresh = {section for name in built for section in parts[name]["sections"]}
            for name, part in parts.items():
                if name not in built and _still_holds(name, part, old, digests, settings, fresh):
                    sources[name], digests[name] = old.path / name, old.manifest["parts"][name]
                    settings |= {section: old.settings(section) for section in part["sections"]}
        manifest = {"format": FORMAT, **facts, "settings": settings, "seed": settings["seed"]}
        manifest["parts"] = {name: digests[name] for name in parts if name in digests}
        release = results / RELEASES / uuid.uuid4().hex[:12]
        try:
            _lay_out(release, {name: sources[name] for name in manifest["parts"]}, manifest)
        except BaseException:
            shutil.rmtree(release, ignore_errors=True)
            raise
        _switch(results, release)
        # The last release stays, for readers that are part-way through it.
        for other in (results / RELEASES).glob("[!.]*"):
            if other != release and not (old and other.name == old.path.name):
                shutil.rmtree(other)
    return {name: digests[name] for name in built if name in digests}


def _still_holds(
    name: str,
    part: Part,
    old: Release,
    digests: dict[str, str],
    settings: dict[str, Any],
    fresh: set[str],
) -> bool:
    """Whether the old part came from the same parts and settings as this release shows."""
    return (
        name in old.manifest["parts"]
        and old.has(name)
        and all(digests.get(need) == old.manifest["parts"].get(need) for need in part["needs"])
        and all(settings[key] == old.settings(key) for key in fresh.intersection(part["sections"]))
    )


def _lay_out(release: Path, sources: dict[str, Path], manifest: dict[str, Any]) -> None:
    for name, source in sources.items():
        (release / name).parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            hidden = shutil.ignore_patterns(".*")
            shutil.copytree(source, release / name, ignore=hidden, copy_function=_share)
        else:
            _share(source, release / name)
    write_score_tables(release, list(sources))
    (release / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")


def _share(source: str | Path, target: str | Path) -> None:
    """A hard link is safe and free, since a job replaces its outputs and never edits them."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)
    # safetensors writes files that only their owner can read, whatever the umask.
    Path(target).chmod(Path(target).parent.stat().st_mode & 0o666)


def _switch(results: Path, release: Path) -> None:
    _point(results / CURRENT, release.relative_to(results))
    for name in LINKS:
        if (release / name).exists():
            _point(results / name, Path(CURRENT, name))
        else:
            _clear_copy(results / name)
            (results / name).unlink(missing_ok=True)


def _point(link: Path, target: Path) -> None:
    """Links are relative, so the folder can be moved."""
    new = link.with_name(f".{link.name}.new")
    new.unlink(missing_ok=True)
    new.symlink_to(target)
    _clear_copy(link)
    new.replace(link)


def _clear_copy(link: Path) -> None:
    """Copying a results folder with some tools turns its links into real folders."""
    if link.is_dir() and not link.is_symlink():
        shutil.rmtree(link)
