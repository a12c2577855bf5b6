"""Trains the command line and liblinear on generated LIBSVM files, on one thread, and prints their test AUC and seconds.

A file has 50,000 rows of 60 values. Its indices are drawn by Zipf's law, as words are, or else evenly. The label follows
a random linear function, with logistic noise. Java may use 2 GB.

Usage: sparse_rows.py
"""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.datasets import dump_svmlight_file
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

ROWS, TEST_ROWS, VALUES = 50_000, 10_000, 60
LAUNCHER = Path(__file__).resolve().parents[2] / "cascade4j"


def generate(width: int, zipf: bool) -> tuple[sparse.csr_matrix, np.ndarray]:
    random = np.random.default_rng(1)
    rows = ROWS + TEST_ROWS
    shares = random.random(rows * VALUES)
    ranks = (width**shares - 1 if zipf else width * shares).astype(int)
    places = (np.repeat(np.arange(rows), VALUES), random.permutation(width)[ranks])
    inputs = sparse.csr_matrix((random.integers(1, 1000, len(ranks)) / 1000, places), (rows, width))
    inputs.indices, inputs.indptr = inputs.indices.astype(np.int32), inputs.indptr.astype(np.int32)
    sums = inputs @ random.normal(size=width)
    return inputs, (3 * (sums - sums.mean()) / sums.std() + random.logistic(size=rows) > 0).astype(int)


def ours(inputs: sparse.csr_matrix, labels: np.ndarray) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        train, test = f"{folder}/train.svm", f"{folder}/test.svm"
        dump_svmlight_file(inputs[:ROWS], labels[:ROWS], train)
        dump_svmlight_file(inputs[ROWS:], labels[ROWS:], test)
        command = [LAUNCHER, "train", train, "--test", test, "--threads", "1", "--json", "-o", f"{folder}/model.c4j"]
        done = subprocess.run(command, env={**os.environ, "JAVA_OPTS": "-Xmx2g"}, capture_output=True, check=True)
    result = json.loads(done.stdout)
    return result["metrics"]["test"]["auc"], result["seconds"]


def liblinear(inputs: sparse.csr_matrix, labels: np.ndarray) -> tuple[float, float]:
    start = time.perf_counter()
    model = LogisticRegression(solver="liblinear").fit(inputs[:ROWS], labels[:ROWS])
    seconds = time.perf_counter() - start
    return roc_auc_score(labels[ROWS:], model.decision_function(inputs[ROWS:])), seconds


if __name__ == "__main__":
    print("| Indices | Drawn | AUC | Seconds | liblinear's AUC | Seconds |\n|--:|---|--:|--:|--:|--:|")
    for width, zipf in ((1_000_000, True), (1_000_000, False), (20_000_000, True)):
        table = generate(width, zipf)
        cells = [f"{auc:.3f} | {seconds:.1f}" for auc, seconds in (ours(*table), liblinear(*table))]
        print(f"| {width:,} | {'Zipf' if zipf else 'evenly'} | {' | '.join(cells)} |", flush=True)
