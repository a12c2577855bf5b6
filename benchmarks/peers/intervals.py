"""Prints the coverage and mean width of 90% intervals on test rows, for Cascade4j and for LightGBM's quantile models.

Both are calibrated alike, on out-of-fold predictions of the training rows, and predict with the mean of five folds'
models. LightGBM runs at its defaults, with its own handling of categories and with dates as day numbers. Its two
quantiles are moved apart or together by one amount (conformalised quantile regression; Romano, Patterson and Candès
2019), and are then held within the training targets' range.

Usage: intervals.py DIR [NAME...], where DIR holds NAME-train.csv and NAME-test.csv, with the column "target"
"""

import math
import sys
import tempfile
from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd
from sklearn.model_selection import KFold

from launcher import cascade4j

LEVEL = 0.9
FOLDS = 5
TABLES = ["diamonds", "hotel-rates", "housing", "kin8nm", "king-county", "lecturers", "wine-white"]


def cascade4j_bounds(train_file: Path, test_file: Path) -> np.ndarray:
    with tempfile.TemporaryDirectory() as folder:
        model, predictions = Path(folder, "model.c4j"), Path(folder, "predictions.csv")
        cascade4j("train", train_file, "--target", "target", "--task", "regression", "-o", model)
        cascade4j("predict", model, test_file, "--interval", LEVEL, "-o", predictions)
        return pd.read_csv(predictions)[["lower", "upper"]].to_numpy()


def lightgbm_bounds(train: pd.DataFrame, y: np.ndarray, test: pd.DataFrame) -> np.ndarray:
    both = pd.concat([train, test], ignore_index=True)
    for name in both.select_dtypes(exclude="number"):
        if both[name].str.fullmatch(r"\d{4}-\d\d-\d\d").all():
            both[name] = (pd.to_datetime(both[name]) - pd.Timestamp(0)).dt.days
        else:
            both[name] = both[name].astype("category")
    x, test_x = both[: len(train)], both[len(train) :]

    held_out, bounds = np.zeros((len(x), 2)), np.zeros((len(test_x), 2))
    for kept, held in KFold(FOLDS, shuffle=True, random_state=1).split(x):
        for side, share in enumerate([(1 - LEVEL) / 2, (1 + LEVEL) / 2]):
            model = lightgbm.LGBMRegressor(objective="quantile", alpha=share, n_jobs=1, verbose=-1)
            model.fit(x.iloc[kept], y[kept])
            held_out[held, side] = model.predict(x.iloc[held])
            bounds[:, side] += model.predict(test_x) / FOLDS
    misses = np.sort(np.maximum(held_out[:, 0] - y, y - held_out[:, 1]))
    margin = misses[math.ceil(LEVEL * (len(y) + 1)) - 1]
    return np.clip(bounds + [-margin, margin], y.min(), y.max())


def measure(bounds: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """The share of the rows that are covered, and the mean width."""
    lower, upper = bounds.T
    return np.mean((lower <= y) & (y <= upper)), np.mean(np.maximum(upper - lower, 0))


def main(folder: str, *names: str) -> None:
    print("| Table | Coverage | Width | LightGBM's coverage | LightGBM's width | Ratio of widths |")
    print("|---|--:|--:|--:|--:|--:|")
    ratios = []
    for name in names or TABLES:
        train_file, test_file = Path(folder, f"{name}-train.csv"), Path(folder, f"{name}-test.csv")
        train, test = pd.read_csv(train_file), pd.read_csv(test_file)
        y, test_y = train.pop("target").to_numpy(float), test.pop("target").to_numpy(float)
        coverage, width = measure(cascade4j_bounds(train_file, test_file), test_y)
        peer_coverage, peer_width = measure(lightgbm_bounds(train, y, test), test_y)
        ratios.append(width / peer_width)
        cells = f"{coverage:.1%} | {width:.6g} | {peer_coverage:.1%} | {peer_width:.6g} | {ratios[-1]:.2f}"
        print(f"| {name} | {cells} |", flush=True)
    print(f"| Geometric mean | | | | | {np.exp(np.mean(np.log(ratios))):.2f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
