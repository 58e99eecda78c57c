"""The fastest scripts found for each job: python peers.py PEER FILE.

Each imports only what it needs. Those that evaluate scores print the average precision and nothing else.
"""
import sys
from typing import Callable


def by_polars(path: str, has_truth_file: bool = False) -> float:
    import numpy as np
    import polars as pl

    scanners = {"csv": pl.scan_csv, "gz": pl.scan_csv, "jsonl": pl.scan_ndjson, "parquet": pl.scan_parquet}
    rows = scanners[path.rsplit(".")[-1]](path)
    if has_truth_file:
        rows = rows.join(pl.scan_csv(path.replace(".csv", ".truth.csv")), on="id")
    frame = rows.select(pl.col("^(label|w|score.*|p[0-9]+)$")).collect()
    labels = frame["label"].to_numpy()
    class_aps: list[float] = []
    for name in (name for name in frame.columns if name not in ("label", "w")):
        scores = frame[name].to_numpy()
        is_positive = labels == (1 if name.startswith("score") else int(name[1:]))
        if "w" in frame.columns:
            order = np.argsort(-scores)
            weights = frame["w"].to_numpy()[order]
            is_positive = is_positive[order]
            negated = -scores[order]
            tie_ends = np.searchsorted(negated, negated[is_positive], "right") - 1
            precisions = np.cumsum(weights * is_positive)[tie_ends] / np.cumsum(weights)[tie_ends]
            class_aps.append(np.average(precisions, weights=weights[is_positive]))
        else:
            thresholds = np.sort(scores[is_positive])
            true_positives = thresholds.size - thresholds.searchsorted(thresholds)
            flagged = scores.size - np.sort(scores).searchsorted(thresholds)
            class_aps.append(np.mean(true_positives / flagged))
    return float(np.mean(class_aps))


def by_duckdb(path: str) -> float:
    import duckdb

    steps = f"SELECT score, count(*) AS total, sum(label) AS positives FROM '{path}' GROUP BY ALL"
    precision = "sum(positives) OVER (ORDER BY score DESC) / sum(total) OVER (ORDER BY score DESC)"
    curve = f"SELECT positives, {precision} AS step_precision FROM ({steps})"
    return duckdb.sql(f"SELECT sum(positives * step_precision) / sum(positives) FROM ({curve})").fetchall()[0][0]


def by_pandas(path: str) -> float:
    import pandas as pd
    from sklearn.metrics import average_precision_score

    frame = (pd.read_excel if path.endswith(".xlsx") else pd.read_csv)(path, usecols=["label", "score"])
    return average_precision_score(frame.label, frame.score)


def groups_by_polars(path: str) -> float:
    import polars as pl

    label = pl.col("label").sort_by("score", descending=True)
    rank = pl.int_range(1, pl.len() + 1)
    groups = pl.scan_csv(path).group_by("site").agg(ap=(label * label.cum_sum() / rank).sum() / label.sum())
    return groups.select(pl.col("ap").fill_nan(None).mean()).collect().item()


def run_by_polars(path: str) -> float:
    import polars as pl

    def scan(name: str, columns: str) -> pl.LazyFrame:
        return pl.scan_csv(name, separator=" ", has_header=False, new_columns=columns.split())

    qrels = scan(path.replace(".run", ".qrels"), "query unused item grade")
    relevant = qrels.filter(pl.col("grade") > 0).select("query", "item", hit=1)
    results = scan(path, "query unused item rank score name").join(relevant, on=["query", "item"], how="left")
    hit = pl.col("hit").fill_null(0).sort_by("score", "item", descending=True)
    sums = results.group_by("query").agg(earned=(hit * hit.cum_sum() / pl.int_range(1, pl.len() + 1)).sum())
    queries = sums.join(relevant.group_by("query").len(), on="query")
    return queries.select((pl.col("earned") / pl.col("len")).mean()).collect().item()


def by_pycocotools(path: str) -> float:
    from contextlib import redirect_stdout

    from pycocotools import coco, cocoeval

    with redirect_stdout(sys.stderr):
        annotations = coco.COCO(path.replace(".json", ".truth.json"))
        evaluation = cocoeval.COCOeval(annotations, annotations.loadRes(path), iouType="bbox")
        evaluation.evaluate()
        evaluation.accumulate()
    # The axes are IoU, recall, class, size and the most detections. COCO's mAP is of all sizes, at 100.
    precisions = evaluation.eval["precision"][:, :, :, 0, -1]
    return float(precisions[precisions >= 0].mean())


def sort_by_polars(path: str) -> None:
    import polars as pl

    pl.read_csv(path).sort("score", descending=True, maintain_order=True).write_csv(sys.stdout.buffer)


def fit_by_sklearn(path: str, use_knn: bool) -> None:
    import pandas as pd
    from sklearn import linear_model, model_selection, neighbors, pipeline, preprocessing

    features = pd.read_csv(path)
    labels = features.pop("kind")
    train, test, train_labels, _ = model_selection.train_test_split(features, labels, random_state=0, stratify=labels)
    logistic = pipeline.make_pipeline(preprocessing.StandardScaler(), linear_model.LogisticRegression())
    model = neighbors.KNeighborsClassifier() if use_knn else logistic
    pd.DataFrame(model.fit(train, train_labels).predict_proba(test)).to_csv(sys.stdout)


PEERS: dict[str, Callable[[str], float | None]] = {
    "polars": by_polars,
    "duckdb": by_duckdb,
    "pandas": by_pandas,
    "polars-join": lambda path: by_polars(path, has_truth_file=True),
    "polars-groups": groups_by_polars,
    "polars-run": run_by_polars,
    "pycocotools": by_pycocotools,
    "polars-sort": sort_by_polars,
    "sklearn-logistic": lambda path: fit_by_sklearn(path, use_knn=False),
    "sklearn-knn": lambda path: fit_by_sklearn(path, use_knn=True),
}

if __name__ == "__main__":
    average_precision = PEERS[sys.argv[1]](sys.argv[2])
    if average_precision is not None:
        print(average_precision)
