from importlib import import_module

import pytest
import yaml
from pydantic import ValidationError

from moor.errors import MoorError
from moor.settings import Settings, load_settings
from tests.checkout import ROOT
from workflow.runs import MODELS, plan_runs
from workflow.write_config import config_text


def test_config_file_lists_every_setting_with_its_default_and_a_comment():
    text = (ROOT / "config.yaml").read_text()
    assert yaml.safe_load(text) == Settings().model_dump(mode="json")
    assert text == config_text(), "run: make config"
    assert "# None" not in text


def test_a_data_set_fills_only_what_is_left_open():
    named = {"dataset": "IQON3000", "source": "x"}
    settings = load_settings([ROOT / "config.yaml"], named)
    assert (settings.results, settings.features.model) == ("results/iqon3000", "ViT-B-16-SigLIP2")
    assert settings.data.refit and not load_settings([ROOT / "config.yaml"], {}).data.refit
    chosen = named | {"features": {"model": "ViT-L-14", "pretrained": "openai"}}
    assert load_settings([ROOT / "config.yaml"], chosen).features.model == "ViT-L-14"


@pytest.mark.parametrize(
    ("config", "named"),
    [
        ({"sede": 1}, "Unknown setting sede"),
        ({"search": {"metod": "exact"}}, "search.metod"),
        ({"search": {"method": "guess"}}, "search.method = 'guess'"),
        ({"seed": -1}, "seed = -1"),
        ({"preference": 3}, "preference = 3"),
        ({"dataset": "zara"}, "zara"),
        ({"dataset": "hm"}, "source=FOLDER"),
        ({"source": "shop"}, "dataset=csv"),
        ({"study": {"skip": ["hgup"]}}, "hgup"),
        ({"study": {"preference": {"mff": {}}}}, "mff"),
    ],
)
def test_a_bad_setting_is_named(config, named):
    with pytest.raises(MoorError, match=named):
        plan_runs(load_settings([], config))


def test_a_baseline_with_its_own_default_keeps_the_bound():
    names = {"dimensions", "width", "learning_rate", "l2", "batches", "epochs", "patience"}
    refused = 0
    for model in (model for models in MODELS.values() for model in models.values()):
        settings = import_module(model.module).Settings
        for name in settings.model_fields.keys() & names:
            with pytest.raises(ValidationError, match=rf"{name}\n.*greater than"):
                settings(**{name: -4})
            refused += 1
    assert refused > 30


def test_the_paper_preset_serves_the_paper_models_without_training_them_twice():
    assert "hgup_paper" in plan_runs(load_settings([], {}))["preference"]
    runs = plan_runs(load_settings([ROOT / "workflow/presets/paper.yaml"], {}))
    assert "hgup_paper" not in runs["preference"]
    assert "mmoc_paper" not in runs["compatibility"]
