"""A trained network in its folder."""

import json
from importlib import import_module
from pathlib import Path

from safetensors.torch import load_file, save_file

from moor.compatibility.models import MODELS
from moor.compatibility.network import Network
from moor.compatibility.scorer import CARD
from moor.device import best_device

WEIGHTS = "weights.safetensors"


def save_network(model: str, network: Network, folder: Path) -> None:
    card = {
        "model": model,
        "network": type(network).__name__,
        "pairwise": network.pairwise,
        "shapes": network.shapes,
        "categories": network.categories,
        "settings": network.settings.model_dump(),
    }
    (folder / CARD).write_text(json.dumps(card, indent=2))
    save_file(network.state_dict(), folder / WEIGHTS)


def load_network(folder: Path) -> Network:
    card = json.loads((folder / CARD).read_bytes())
    module = import_module(MODELS[card["model"]].module)
    settings = module.Settings(**card["settings"])
    network = getattr(module, card["network"])(card["shapes"], card["categories"], settings)
    network.load_state_dict(load_file(folder / WEIGHTS))
    return network.to(best_device()).eval()
