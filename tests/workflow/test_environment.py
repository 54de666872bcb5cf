"""The pins agree with pyproject.toml, and envs/moor.yaml holds what the rules import.

A run under conda cannot show the latter, because a script also sees the launcher's packages.
"""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from moor.data.datasets import DATASETS
from tests.checkout import ROOT
from workflow.modules import imported_names, module_files
from workflow.runs import MODELS

PYPI_NAMES = {"pytorch": "torch", "pytorch-geometric": "torch-geometric"}


def by_name(requirements):
    parsed = {canonicalize_name(r.name): r.specifier for r in map(Requirement, requirements)}
    return {PYPI_NAMES.get(name, name): versions for name, versions in parsed.items()}


def environment():
    *conda, pip = yaml.safe_load((ROOT / "envs/moor.yaml").read_text())["dependencies"]
    return by_name(
        [line for line in conda if line.split()[0] not in ("python", "pip")] + pip["pip"]
    )


def outside_packages(modules):
    names = [*modules, *(name for file in module_files(*modules) for name in imported_names(file))]
    packages = {name.split(".")[0] for name in names}
    return packages - sys.stdlib_module_names - {"moor", "workflow", "dashboard"}


def test_both_sets_of_pins_lie_within_the_projects_ranges():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    ranges = by_name(project["dependencies"])
    constraints = by_name((ROOT / "constraints.txt").read_text().split())
    assert environment().keys() <= ranges.keys() <= constraints.keys()
    for pins in environment(), constraints:
        for name in pins.keys() & ranges.keys():
            (pin,) = pins[name]
            assert pin.operator == "==" and pin.version in ranges[name], name


def test_the_environment_holds_what_the_rules_import():
    modules = [f"workflow.scripts.{file.stem}" for file in (ROOT / "workflow/scripts").glob("*.py")]
    modules += [dataset.reader for dataset in DATASETS.values()]
    for kind, models in MODELS.items():
        modules += [f"moor.{kind}.train", f"moor.evaluation.{kind}"]
        modules += [model.module for model in models.values()]
    providers = packages_distributions()
    for name in outside_packages(modules):
        assert environment().keys() & set(map(canonicalize_name, providers[name])), name


def test_the_launcher_needs_only_what_snakemake_installs():
    rules = "".join(file.read_text() for file in (ROOT / "workflow/rules").glob("*.smk"))
    modules = re.findall(r"^(?:from|import) ([\w.]+)", rules, re.MULTILINE)
    assert outside_packages(modules) == {"pydantic", "yaml"}


def test_the_slurm_profile_sizes_every_rule():
    rules = {file.stem for file in (ROOT / "workflow/scripts").glob("*.py")}
    rules -= {"train_model", "score_model"}
    rules |= {f"{step}_{kind}" for step in ("train", "score") for kind in MODELS}
    profile = yaml.safe_load((ROOT / "profiles/slurm/config.yaml").read_text())
    assert profile["set-threads"].keys() == profile["set-resources"].keys() == rules
    assert all(sizes.keys() == {"mem_mb", "runtime"} for sizes in profile["set-resources"].values())
