from moor.data.datasets import DATASETS
from moor.features.clip import _tokenizer


def test_the_tokenizer_for_raw_iqon_reads_japanese():
    tokenizer = _tokenizer(DATASETS["iqon3000"].settings["features"]["model"])
    tokens = tokenizer(["白いシャツ"])[0]
    assert tokenizer.tokenizer.decode(tokens, skip_special_tokens=True) == "白いシャツ"
    assert (tokens != 0).sum() <= 4  # words, where an English vocabulary falls back on bytes
