"""Prints the time that `explain` takes for 1,000 rows with a default model, and its distance from exact Shapley values.

The time is the processor time of the whole command, start-up included. The exact values are worked out here, for a
few rows of the tables that have few columns and only numbers: `predict` is run on every mix of the row's and a
background row's columns. The error is the sum of the absolute differences over the sum of the absolute exact values.

Usage: explanations.py DIR [NAME...], where DIR holds NAME-train.csv and NAME-test.csv, with the column "target"
"""

import base64
import json
import math
import resource
import sys
import tempfile
import zlib
from pathlib import Path

import numpy as np
import pandas as pd

from launcher import cascade4j

TABLES = ["ames", "concrete", "hotel-rates", "housing", "kin8nm", "letter"]
TIMED_ROWS = 1000
CHECKED_ROWS = 10
MAX_CHECKED_COLUMNS = 8


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def exact_values(model: Path, rows: pd.DataFrame) -> np.ndarray:
    packed = json.loads(model.read_text())["model"]["background"]
    count = rows.shape[1]
    background = np.frombuffer(zlib.decompress(base64.b64decode(packed["zlib_base64"])), packed["type"])
    background = background.reshape(-1, count)
    coalitions = np.arange(2**count)
    known = (coalitions[:, None] >> np.arange(count)) & 1 == 1
    mixes = np.where(known[None, :, None], rows.to_numpy(float)[:, None, None], background)
    mixes_file, predictions = model.with_name("mixes.csv"), model.with_name("predictions.csv")
    pd.DataFrame(mixes.reshape(-1, count), columns=rows.columns).to_csv(mixes_file, index=False)
    cascade4j("predict", model, mixes_file, "-o", predictions)
    worth = pd.read_csv(predictions)["prediction"].to_numpy().reshape(mixes.shape[:3]).mean(axis=2)

    values = np.zeros(rows.shape)
    for column in range(count):
        without = coalitions[~known[:, column]]
        weights = [1 / (count * math.comb(count - 1, size)) for size in known[without].sum(axis=1)]
        values[:, column] = (worth[:, without | 1 << column] - worth[:, without]) @ weights
    return values


def main(folder: str, *names: str) -> None:
    print("| Table | Columns | Seconds | Error |\n|---|--:|--:|--:|")
    for name in names or TABLES:
        rows = pd.read_csv(Path(folder, f"{name}-test.csv")).drop(columns="target")
        rows = rows.iloc[np.arange(TIMED_ROWS) % len(rows)]
        with tempfile.TemporaryDirectory() as work:
            model, rows_file, explained = (Path(work, file) for file in ["model.c4j", "rows.csv", "explained.csv"])
            rows.to_csv(rows_file, index=False)
            cascade4j("train", Path(folder, f"{name}-train.csv"), "--target", "target", "-o", model)
            before = children_seconds()
            cascade4j("explain", model, rows_file, "-o", explained)
            seconds = children_seconds() - before
            error = ""
            if rows.shape[1] <= MAX_CHECKED_COLUMNS and rows.select_dtypes(exclude="number").empty:
                exact = exact_values(model, rows[:CHECKED_ROWS])
                found = pd.read_csv(explained).filter(like="contribution_").to_numpy()[:CHECKED_ROWS]
                error = f"{np.abs(found - exact).sum() / np.abs(exact).sum():.1%}"
        print(f"| {name} | {rows.shape[1]} | {seconds:.1f} | {error} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
