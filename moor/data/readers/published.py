"""Files exactly as a data set's publisher wrote them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
from pyarrow import csv

from moor.data.records import existing, located
from moor.errors import MoorError


def csv_blocks(path: Path, columns: list[str], header: bool = True) -> Iterator[pd.DataFrame]:
    """The named columns as text, a block of rows at a time."""
    row = 1 + header
    try:
        with csv.open_csv(
            existing(path),
            csv.ReadOptions(column_names=None if header else columns, block_size=1 << 22),
            csv.ParseOptions(newlines_in_values=True),
            csv.ConvertOptions(
                include_columns=columns, column_types=dict.fromkeys(columns, pa.string())
            ),
        ) as blocks:
            for block in blocks:
                yield located(block.to_pandas(), path.name, row)
                row += len(block)
    except pa.ArrowException as error:
        cause = str(error).splitlines()[0]
        raise MoorError(f"{path.name} is not in its publisher's layout: {cause}") from error
    if row == 1 + header:
        raise MoorError(f"{path.name} has no rows")


def read_csv(path: Path, columns: list[str], header: bool = True) -> pd.DataFrame:
    return pd.concat(csv_blocks(path, columns, header), ignore_index=True)


def read_json(path: Path) -> Any:
    try:
        return json.loads(existing(path).read_bytes())
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise MoorError(f"{path.name} is not valid JSON: {error}") from error
