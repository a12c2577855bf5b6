"""Forecasts each series by last year's value, with or without drift, and prints what tables.py does.

    naive_forecasts.py last-year|drift regression TRAIN TEST SEED

The tables have a column `date`, and their columns of text tell the series apart.
"""

import sys
import time

import numpy as np
import pandas as pd

YEAR = 365.2425


def forecast(history: pd.Series, steps: pd.Series, season: int, drift: bool) -> np.ndarray:
    """The history is indexed by step. The drift is the mean change over a season."""
    whole = history.reindex(range(history.index.min(), history.index.max() + 1))
    seasons = np.ceil((steps.to_numpy() - whole.index[-1]) / season).astype(int)
    values = whole.ffill().reindex(steps - seasons * season).fillna(whole.iloc[-1]).to_numpy()
    return values + seasons * (np.nan_to_num(whole.diff(season).mean()) if drift else 0)


def main() -> None:
    learner, _, train_file, test_file, _ = sys.argv[1:]
    train, test = (pd.read_csv(file, parse_dates=["date"]) for file in (train_file, test_file))
    start = time.perf_counter()
    origin = train["date"].min()
    spacing = (train["date"].max() - origin).days / (train["date"].nunique() - 1)
    for table in (train, test):
        table["step"] = ((table["date"] - origin).dt.days / spacing).round().astype(int)
    keys = [name for name in train if pd.api.types.is_string_dtype(train[name])]
    histories = {key: rows.set_index("step")["target"] for key, rows in train.groupby(keys)}
    season = max(1, round(YEAR / spacing))
    errors = [
        rows["target"].to_numpy() - forecast(histories[key], rows["step"], season, learner == "drift")
        for key, rows in test.groupby(keys)
    ]
    rmse = np.sqrt(np.mean(np.concatenate(errors) ** 2))
    print(rmse, rmse, time.perf_counter() - start, len(histories) * season)


if __name__ == "__main__":
    main()
