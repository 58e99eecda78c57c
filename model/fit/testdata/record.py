"""Records scikit-learn's results on synthetic tables: python record.py, in this folder."""

import json
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

random = np.random.default_rng(0)


def split(labels: np.ndarray, size: float, seed: int) -> list[np.ndarray]:
    parts = train_test_split(np.arange(len(labels)), test_size=size, random_state=seed, stratify=labels)
    return [np.sort(part) for part in parts]


def record_split(counts: list[int], size: float) -> dict[str, object]:
    labels = random.permutation(np.repeat(np.arange(len(counts)), counts))
    seed = int(random.choice([0, 42, 2**32 - 1, *random.integers(2**32, size=5)]))
    test = split(labels, size, seed)[1]
    return {"Labels": "".join(map(str, labels)), "TestSize": size, "Seed": seed, "Rows": test.tolist()}


def record_fit(name: str, model: str, is_scaled: bool, table: np.ndarray, labels: np.ndarray) -> dict[str, object]:
    table = table.round(4)
    train, test = split(labels, 0.25, 0)
    # Logistic regression is solved far more tightly than by default.
    last = KNeighborsClassifier(5) if model == "knn" else LogisticRegression(solver="newton-cholesky", tol=1e-12)
    pipeline = make_pipeline(StandardScaler(), last) if is_scaled else last
    probabilities = pipeline.fit(table[train], labels[train]).predict_proba(table[test])
    lines = [",".join([*(f"x{i}" for i in range(table.shape[1])), "y"])]
    lines += [",".join(map(str, [*row, label])) for row, label in zip(table, labels)]
    return {"Name": name, "Model": model, "Scale": is_scaled, "CSV": "\n".join(lines),
            "Rows": test.tolist(), "Probabilities": probabilities.round(10).tolist()}


def clouds(rows: int, features: int, classes: int, apart: float) -> tuple[np.ndarray, np.ndarray]:
    labels = random.permutation(rows) % classes
    return random.normal(size=(rows, features)) + apart * random.normal(size=(classes, features))[labels], labels


def save(name: str, cases: list[dict[str, object]]) -> None:
    Path(name).write_text("[\n" + ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases) + "\n]\n")


mixes = [[8, 8], [5, 5, 5], [95, 5], [7] * 10, [2, 2, 30], [3, 6, 9, 12], [11, 11, 4, 4, 4], [50, 50, 50]]
mixes += [random.integers(4, 25, size=random.integers(2, 8)).tolist() for _ in range(16)]
save("splits.json", [record_split(mix, size) for mix in mixes for size in (0.2, 0.25, 0.3, 1 / 3, 0.55, 0.7)])

x, y = clouds(120, 3, 3, 1)
awkward = np.column_stack([x * [1e6, 1, 0.01] + [1e9, 0, 0], np.full(120, 0.1), x[:, 1], x[:, 1] * 2])
save("fits.json", [
    record_fit("two classes", "logistic", True, *clouds(120, 4, 2, 0.5)),
    record_fit("twelve classes, in numeric order", "logistic", True, *clouds(120, 3, 12, 1)),
    record_fit("separable", "logistic", True, *clouds(60, 2, 2, 30)),
    record_fit("more features than rows", "logistic", True, *clouds(24, 30, 3, 0.3)),
    record_fit("a rare class", "logistic", True, x, (x[:, 0] > np.sort(x[:, 0])[-6]).astype(int)),
    record_fit("huge, constant and repeated features", "logistic", True, awkward, y),
    record_fit("neighbours", "knn", False, x * [30, 1, 1], y),
    record_fit("scaled neighbours", "knn", True, x * [30, 1, 1], y),
])
