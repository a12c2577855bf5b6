"""Trains LightGBM to fill so many bytes of compiled C, and prints its test loss, error, seconds, leaves, bytes and nanoseconds for a row.

Its trees have 16 leaves, and its learning rate is chosen on a fifth of the training rows. The C file holds the trees as tables, which is
smaller than nested ifs. It takes levels as numbers, so unlike Cascade4j's it spends no bytes on their names. The time that
LightGBM's own library takes for a row of a long batch goes to standard error.

Usage: small_lightgbm.py classification|regression TRAIN TEST SEED BYTES
"""

import sys
import tempfile
import time
import timeit
import warnings
from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd

from compiled import TIMED_ROWS, Compiled, predict
from tables import prepare, read

LEAVES = 16
RATES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)

# A tree takes at least about this many, which bounds the trees that are grown.
TREE_BYTES = 100

SOURCE = """
#include <math.h>
#include <stdint.h>
typedef struct { float x[%(features)d]; } model_input;
enum { MODEL_OUTPUTS = %(outputs)d };
int model_predict(const model_input *row, float *outputs);
#ifndef MODEL_DECLARATIONS_ONLY
/* A child is a node of its tree, or ~leaf. A feature's top bit marks a category, and the next sends a missing number left. */
static const struct node { union { float threshold; uint32_t set; } test; uint16_t feature; int8_t left, right; } nodes[] = {%(nodes)s};
static const float leaves[] = {%(leaves)s};
static const uint8_t splits[] = {%(splits)s};
/* Each set of levels is its length in words, and then its bits. */
static const uint32_t sets[] = {%(sets)s};
int model_predict(const model_input *row, float *outputs)
{
    const struct node *tree = nodes;
    const float *own = leaves;
    for (int i = 0; i < MODEL_OUTPUTS; i++) outputs[i] = 0;
    for (unsigned index = 0; index < sizeof splits; index++) {
        int at = splits[index] ? 0 : -1;
        while (at >= 0) {
            const struct node *node = tree + at;
            float value = row->x[node->feature & 0x3fff];
            int left;
            if (node->feature & 0x8000) {
                const uint32_t *set = sets + node->test.set, level = (uint32_t) value;
                left = level / 32 < set[0] && set[1 + level / 32] >> level %% 32 & 1;
            } else {
                left = isnan(value) ? node->feature >> 14 : value <= node->test.threshold;
            }
            at = left ? node->left : node->right;
        }
        outputs[index %% MODEL_OUTPUTS] += own[~at];
        tree += splits[index];
        own += splits[index] + 1;
    }
    %(decoding)s
    return 0;
}
#endif
"""

SOFTMAX = """float total = 0;
    for (int i = 0; i < MODEL_OUTPUTS; i++) total += outputs[i] = expf(outputs[i]);
    for (int i = 0; i < MODEL_OUTPUTS; i++) outputs[i] /= total;"""


def source(booster: lightgbm.Booster, rounds: int, classes: int) -> str:
    nodes, leaves, splits, sets = [], [], [], [0]
    for info in booster.dump_model(num_iteration=rounds)["tree_info"]:
        own_nodes, own_leaves = {}, {}

        def visit(node: dict) -> int:
            if "split_index" not in node:
                own_leaves[node.get("leaf_index", 0)] = f"{node['leaf_value']:.9g}"
                return ~node.get("leaf_index", 0)
            if node["decision_type"] == "==":
                bits = sum(1 << int(level) for level in str(node["threshold"]).split("||"))
                words = [bits >> shift & 0xFFFFFFFF for shift in range(0, bits.bit_length(), 32)]
                test, flags = f".set = {len(sets)}", 0x8000
                sets.extend([len(words), *words])
            else:
                missing_left = node["default_left"] if node["missing_type"] == "NaN" else node["threshold"] >= 0
                test, flags = f".threshold = {min(node['threshold'], 3e38):.9g}", 0x4000 * missing_left
            children = visit(node["left_child"]), visit(node["right_child"])
            own_nodes[node["split_index"]] = f"{{{{{test}}}, {node['split_feature'] | flags}, {children[0]}, {children[1]}}}"
            return node["split_index"]

        visit(info["tree_structure"])
        nodes += [own_nodes[index] for index in sorted(own_nodes)]
        leaves += [own_leaves[index] for index in sorted(own_leaves)]
        splits.append(len(own_nodes))
    tables = {name: ",".join(map(str, items)) for name, items in (("nodes", nodes), ("leaves", leaves), ("splits", splits), ("sets", sets))}
    decoding = SOFTMAX if classes > 2 else "outputs[0] = 1 / (1 + expf(-outputs[0]));" if classes else ""
    return SOURCE % {**tables, "features": booster.num_feature(), "outputs": booster.num_model_per_iteration(), "decoding": decoding}


def rounds_that_fit(booster: lightgbm.Booster, classes: int, budget: int, folder: Path) -> int:
    """At least one."""
    low, high = 1, booster.current_iteration()
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if Compiled(source(booster, middle, classes), folder).bytes <= budget else (low, middle - 1)
    return low


def loss_and_error(outputs: np.ndarray, targets: np.ndarray, classes: int) -> tuple[float, float]:
    outputs = outputs.reshape(len(targets), -1).astype(float)
    if not classes:
        error = float(np.sqrt(np.mean((outputs[:, 0] - targets) ** 2)))
        return error, error
    probabilities = outputs if classes > 2 else np.hstack([1 - outputs, outputs])
    own = np.where(targets < 0, 0, probabilities[np.arange(len(targets)), targets])
    return float(-np.log(np.maximum(own, 1e-15)).mean()), float(np.mean(probabilities.argmax(axis=1) != targets))


def numbered(train: pd.DataFrame, test: pd.DataFrame, categories: list[str]) -> list[np.ndarray]:
    """The commonest level is 0, which keeps the sets short."""
    for name in categories:
        order = train[name].value_counts().index
        for table in (train, test):
            table[name] = table[name].cat.reorder_categories(order).cat.codes
    return [table.to_numpy(np.float32) for table in (train, test)]


def library_nanoseconds(booster: lightgbm.Booster, rounds: int, rows: np.ndarray) -> float:
    timed = rows[np.random.default_rng(0).integers(len(rows), size=TIMED_ROWS)]
    seconds = timeit.repeat(lambda: booster.predict(timed, num_iteration=rounds, num_threads=1), number=1, repeat=5)
    return 1e9 * min(seconds) / TIMED_ROWS


def main(task: str, train_file: str, test_file: str, seed: str, budget: str) -> None:
    warnings.simplefilter("ignore")
    train, test = read(train_file), read(test_file)
    y, test_y = train.pop("target"), test.pop("target")
    labels = pd.Index(y.unique())
    classes = len(labels) if task == "classification" else 0
    targets, test_targets = (labels.get_indexer(each) if classes else each.to_numpy(float) for each in (y, test_y))
    categories = prepare(train, test)
    positions = [train.columns.get_loc(name) for name in categories]
    rows, test_rows = numbered(train, test, categories)
    objective = {"objective": "multiclass", "num_class": classes} if classes > 2 else {"objective": "binary" if classes else "regression"}
    most = max(1, int(budget) // TREE_BYTES // (classes if classes > 2 else 1))

    def fit(chosen: np.ndarray, rate: float, rounds: int) -> lightgbm.Booster:
        settings = {**objective, "num_leaves": LEAVES, "learning_rate": rate, "num_threads": 1, "seed": int(seed), "verbose": -1}
        return lightgbm.train(settings, lightgbm.Dataset(rows[chosen], targets[chosen], categorical_feature=positions), rounds)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        held = np.random.default_rng(int(seed)).random(len(rows)) < 0.2
        rounds = rounds_that_fit(fit(~held, 0.1, most), classes, int(budget), folder)
        rate = min(RATES, key=lambda each: loss_and_error(fit(~held, each, rounds).predict(rows[held]), targets[held], classes)[0])
        start = time.perf_counter()
        booster = fit(np.arange(len(rows)), rate, min(most, 2 * rounds))
        seconds = time.perf_counter() - start
        rounds = rounds_that_fit(booster, classes, int(budget), folder)
        compiled = Compiled(source(booster, rounds, classes), folder)
        outputs, nanoseconds = predict(compiled.load(), test_rows)
    own = booster.predict(test_rows, num_iteration=rounds).reshape(outputs.shape)
    if np.mean(np.abs(outputs - own) > 1e-3 * np.abs(own).max()) > 0.01:
        raise ValueError("the C file does not predict as LightGBM does")
    print(f"LightGBM's library: {library_nanoseconds(booster, rounds, test_rows):.0f} ns a row", file=sys.stderr)
    leaves = sum(info["num_leaves"] for info in booster.dump_model(num_iteration=rounds)["tree_info"])
    print(*loss_and_error(own, test_targets, classes), seconds, leaves, compiled.bytes, nanoseconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
