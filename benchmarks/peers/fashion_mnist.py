"""Writes Debian's dataset-fashion-mnist as fashion-train.parquet and fashion-test.parquet.

Usage: fashion_mnist.py FOLDER
"""

import gzip
import sys
from pathlib import Path

import numpy as np
import pandas as pd

SOURCE = Path("/usr/share/datasets/fashion-mnist")


def read(name: str, header_bytes: int) -> np.ndarray:
    with gzip.open(SOURCE / name) as file:
        return np.frombuffer(file.read(), np.uint8, offset=header_bytes)


def main(folder: str) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    for part, prefix in (("train", "train"), ("test", "t10k")):
        pixels = read(f"{prefix}-images-idx3-ubyte.gz", 16).reshape(-1, 784).astype(np.int32)
        table = pd.DataFrame(pixels).add_prefix("pixel")
        labels = pd.Series(read(f"{prefix}-labels-idx1-ubyte.gz", 8), name="target").map("class_{}".format)
        pd.concat([table, labels], axis=1).to_parquet(Path(folder) / f"fashion-{part}.parquet", index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
