"""Which encoder the settings name, worked out without loading it."""

from dataclasses import dataclass
from pathlib import Path

from moor.digest import digest_path
from moor.errors import MoorError
from moor.features.settings import DEFAULT_MODEL, DEFAULT_WEIGHTS, FeatureSettings

WEIGHT_FILES = ("open_clip*.safetensors", "open_clip*.bin", "*.safetensors", "*.bin", "*.pt")


@dataclass(frozen=True)
class Weights:
    model: str  # as open_clip names it
    pretrained: str  # a tag, or the path of a file
    name: str  # the same for the same weights, wherever their file lies


def find_weights(settings: FeatureSettings) -> Weights:
    model = settings.model or DEFAULT_MODEL
    pretrained = settings.pretrained or DEFAULT_WEIGHTS
    path = Path(pretrained).expanduser()
    if pretrained == DEFAULT_WEIGHTS or not path.exists():
        return Weights(model, pretrained, f"{model} / {pretrained}")
    described = (path / "open_clip_config.json").exists()
    file = _weight_file(path) if path.is_dir() else path
    digest = digest_path(file)[:16]
    if described:
        return Weights(f"local-dir:{path}", str(file), f"weights {digest}")
    return Weights(model, str(file), f"{model} / weights {digest}")


def _weight_file(folder: Path) -> Path:
    for pattern in WEIGHT_FILES:
        files = sorted(folder.glob(pattern))
        if len(files) > 1:
            raise MoorError(f"features.pretrained: {folder} holds several weight files. Name one.")
        if files:
            return files[0]
    raise MoorError(f"features.pretrained: {folder} holds no .safetensors, .bin or .pt file.")
