"""These tests run the real default encoder, which is downloaded on first use."""

import hashlib
import io
import logging
from dataclasses import replace

import numpy as np
import open_clip
import pytest
import torch
from PIL import Image, ImageDraw

from moor.data.photos import Photos, write_photos
from moor.errors import MoorError
from moor.features import encode
from moor.features.cache import Cache
from moor.features.encode import encode_catalogue, encode_garment, fill_cache
from moor.features.settings import DEFAULT_MODEL, DEFAULT_WEIGHTS, FeatureSettings
from moor.features.store import Features
from moor.features.weights import find_weights
from tests.toy import toy_shop

SETTINGS = FeatureSettings()
COLOURS = ["red", "navy", "green", "black", "gold", "pink"]
TITLES = ["Red shirt", "Navy  shirt ", "", "Red shirt", "A long pleated skirt in gold " * 30, "Top"]


def drawn(colour, size=(224, 224)):
    photo, out = Image.new("RGB", size, "white"), io.BytesIO()
    outline = [(70, 20), (150, 20), (215, 70), (190, 100), (160, 80), (160, 205), (60, 205)]
    ImageDraw.Draw(photo).polygon([*outline, (60, 80), (30, 100), (5, 70)], colour, "grey")
    photo.save(out, "JPEG")
    return out.getvalue()


def catalogue(folder, photos, titles):
    digests = [hashlib.sha256(photo).hexdigest() if photo else "" for photo in photos]
    write_photos({d: photo for d, photo in zip(digests, photos, strict=True) if d}.items(), folder)
    tables, _ = toy_shop()
    items = tables.items.head(len(photos)).assign(photo=digests, title=titles)
    return replace(tables, items=items), Photos(folder)


PHOTOS = [drawn(colour) for colour in COLOURS[:5]] + [None]


@pytest.fixture(scope="module", autouse=True)
def small_batches():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(encode, "BATCH", 3)
        yield


@pytest.fixture(scope="module")
def encoded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("features")
    cache = folder / "cache"
    return encode_catalogue(*catalogue(folder, PHOTOS, TITLES), SETTINGS, cache), cache


def assert_same(first, second):
    for name, value in vars(first).items():
        np.testing.assert_array_equal(value, getattr(second, name), name)


def assert_close(ours, theirs):
    cosines = torch.cosine_similarity(torch.tensor(ours).float(), torch.as_tensor(theirs), dim=-1)
    assert cosines.min() >= 0.995


@torch.no_grad()
def test_features_match_stock_open_clip(encoded):
    features, _ = encoded
    model, _, write_split = open_clip.create_model_and_transforms(DEFAULT_MODEL, DEFAULT_WEIGHTS)
    pixels = torch.stack([write_split(Image.open(io.BytesIO(photo))) for photo in PHOTOS[:5]])
    worded = [0, 1, 4, 5]
    tokens = open_clip.tokenize([TITLES[row] for row in worded])
    layers = [2, 5, 8, 11]
    stock = model.eval().forward_intermediates(pixels, tokens, layers, layers)
    assert_close(features.image[:5], stock["image_features"])
    assert_close(features.text[worded], stock["text_features"])
    maps = torch.stack(stock["image_intermediates"], dim=1)
    assert_close(features.image_layers[:5], maps.mean(dim=(3, 4)))
    states = torch.stack(stock["text_intermediates"], dim=1)
    for row, state, end in zip(worded, states, tokens.argmax(dim=1), strict=True):
        assert_close(features.text_layers[row], state[:, 1 : end + 1].mean(dim=1))


def test_missing_content_is_zero_and_survives_saving(encoded, tmp_path):
    features, _ = encoded
    assert features.has_image.tolist() == [True] * 5 + [False]
    assert features.has_text.tolist() == [title != "" for title in TITLES]
    assert not features.image_layers[5].any()
    assert not features.text[2].any()
    features.save(tmp_path)
    assert_same(Features.load(tmp_path), features)


def test_only_new_content_is_encoded(encoded, tmp_path, caplog):
    features, cache = encoded
    caplog.set_level(logging.INFO)
    shop = catalogue(tmp_path, [drawn("pink"), *PHOTOS[1:], PHOTOS[1]], [*TITLES, "Coat"])
    changed = encode_catalogue(*shop, SETTINGS, cache)
    assert "Encoding 1 photos and 1 texts" in caplog.text
    np.testing.assert_array_equal(changed.image[1:], features.image[[1, 2, 3, 4, 5, 1]])
    assert (changed.image[0] != features.image[0]).any()


def test_no_model_is_loaded_when_there_is_nothing_to_encode(encoded, tmp_path, monkeypatch):
    features, cache = encoded
    monkeypatch.delattr(encode, "_clip")
    assert_same(encode_catalogue(*catalogue(tmp_path, PHOTOS, TITLES), SETTINGS, cache), features)
    bare = encode_catalogue(*catalogue(tmp_path, [None] * 2, ["", " "]), SETTINGS, cache)
    assert_same(bare, replace(Features.absent(2), encoder=features.encoder))


def test_shards_share_the_work_and_give_the_same_features(encoded, tmp_path, monkeypatch):
    shop, cache, files = catalogue(tmp_path, PHOTOS, TITLES), tmp_path / "cache", [0]
    for shard in range(2):
        fill_cache(*shop, SETTINGS, cache, shard, 2)
        files.append(len(list(cache.rglob("*.safetensors"))))
    assert files[0] < files[1] < files[2]
    monkeypatch.delattr(encode, "_clip")
    assert_same(encode_catalogue(*shop, SETTINGS, cache), encoded[0])


def test_a_killed_run_carries_on_to_the_same_features(encoded, tmp_path, monkeypatch, caplog):
    add = Cache.add

    def add_then_die(cache, *batch):
        add(cache, *batch)
        (cache.folder / "torn.partial").write_bytes(b"half a batch")
        raise KeyboardInterrupt

    # Another catalogue goes first, so that every garment ends up with other batch mates.
    cache = tmp_path / "cache"
    encode_catalogue(*catalogue(tmp_path, PHOTOS[3:4], TITLES[:1]), SETTINGS, cache)
    shop = catalogue(tmp_path, PHOTOS, TITLES)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Cache, "add", add_then_die)
        encode_catalogue(*shop, SETTINGS, cache)
    caplog.set_level(logging.INFO)
    assert_same(encode_catalogue(*shop, SETTINGS, cache), encoded[0])
    assert "Encoding 1 photos and 3 texts" in caplog.text


def test_a_single_garment_is_encoded_like_the_catalogue(encoded):
    features, _ = encoded
    garment = encode_garment(PHOTOS[1], "Navy shirt", SETTINGS)
    for name in ("image", "image_layers", "text", "text_layers"):
        assert_close(getattr(garment, name)[0], getattr(features, name)[1].astype(np.float32))
    assert garment.encoder == features.encoder
    assert encode_garment(PHOTOS[1], "", SETTINGS).has_text.tolist() == [False]


def test_a_tall_photo_keeps_its_ends():
    tall, square = drawn("red", (224, 896)), Image.new("RGB", (896, 896), "white")
    square.paste(Image.open(io.BytesIO(tall)), (336, 0))
    square.save(out := io.BytesIO(), "PNG")
    padded = encode_garment(out.getvalue(), "", SETTINGS).image.astype(np.float32)
    assert (encode_garment(tall, "", SETTINGS).image * padded).sum() > 0.98


def test_weights_from_a_folder(encoded, tmp_path):
    file = open_clip.download_pretrained(open_clip.get_pretrained_cfg(DEFAULT_MODEL, "openai"))
    (tmp_path / "clip.safetensors").symlink_to(file)
    local = encode_garment(PHOTOS[0], "", FeatureSettings(pretrained=str(tmp_path)))
    assert_close(local.image[0], encoded[0].image[0].astype(np.float32))


def test_a_weight_file_is_known_by_its_content(tmp_path):
    names = []
    for name, content in (("a.bin", b"1"), ("b.bin", b"1"), ("a.bin", b"2")):
        (tmp_path / name).write_bytes(content)
        names.append(find_weights(FeatureSettings(pretrained=str(tmp_path / name))).name)
    assert names[0] == names[1] != names[2]
    with pytest.raises(MoorError, match="several weight files"):
        find_weights(FeatureSettings(pretrained=str(tmp_path)))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"model": "ViT-B-32"}, "QuickGELU mismatch"),
        ({"model": "ViT-Q-1"}, "ViT-Q-1.*not found"),
        ({"pretrained": "missing.safetensors"}, "not a known tag or valid file"),
        ({"pretrained": "."}, "holds no .safetensors"),
    ],
)
def test_random_or_mismatched_weights_never_stand_in(settings, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(MoorError, match=cause):
        encode_garment(None, "shirt", FeatureSettings(**settings))


def test_features_that_are_gathered_on_disk_are_the_same(encoded, tmp_path):
    features, cache = encoded
    shop = catalogue(tmp_path, PHOTOS, TITLES)
    (scratch := tmp_path / "scratch").mkdir()
    assert_same(encode_catalogue(*shop, SETTINGS, cache, scratch), features)
    assert not any(scratch.iterdir())
