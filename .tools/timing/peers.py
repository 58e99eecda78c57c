"""The quickest scripts found for each job: python peers.py PEER FILE.

Each imports only what it needs. Those that measure print AP and nothing else.
"""
import sys
from typing import Callable


def by_polars(path: str) -> float:
    import numpy as np
    import polars as pl

    scan = {"csv": pl.scan_csv, "gz": pl.scan_csv, "jsonl": pl.scan_ndjson, "parquet": pl.scan_parquet}[path.rsplit(".")[-1]]
    frame = scan(path).select(pl.col("^(label|w|score|p[0-9]+)$")).collect()
    truth, found = frame["label"].to_numpy(), []
    for name in (name for name in frame.columns if name not in ("label", "w")):
        values, wanted = frame[name].to_numpy(), truth == (1 if name == "score" else int(name[1:]))
        if "w" in frame.columns:
            order = np.argsort(-values)
            weight, hit, values = frame["w"].to_numpy()[order], wanted[order], -values[order]
            ends = np.searchsorted(values, values[hit], "right") - 1
            found.append(np.average(np.cumsum(weight * hit)[ends] / np.cumsum(weight)[ends], weights=weight[hit]))
        else:
            hits, everything = np.sort(values[wanted]), np.sort(values)
            found.append(np.mean((hits.size - hits.searchsorted(hits)) / (everything.size - everything.searchsorted(hits))))
    return float(np.mean(found))


def by_duckdb(path: str) -> float:
    import duckdb

    steps = f"SELECT score, count(*) AS seen, sum(label) AS hits FROM '{path}' GROUP BY ALL"
    running = "sum(hits) OVER (ORDER BY score DESC) / sum(seen) OVER (ORDER BY score DESC)"
    return duckdb.sql(f"SELECT sum(hits * share) / sum(hits) FROM (SELECT hits, {running} AS share FROM ({steps}))").fetchall()[0][0]


def by_pandas(path: str) -> float:
    import pandas as pd
    from sklearn.metrics import average_precision_score

    frame = (pd.read_excel if path.endswith(".xlsx") else pd.read_csv)(path, usecols=["label", "score"])
    return average_precision_score(frame.label, frame.score)


def groups_by_polars(path: str) -> float:
    import polars as pl

    hit = pl.col("label").sort_by("score", descending=True)
    each = pl.scan_csv(path).group_by("site").agg(ap=(hit * hit.cum_sum() / pl.int_range(1, pl.len() + 1)).sum() / hit.sum())
    return each.select(pl.col("ap").fill_nan(None).mean()).collect().item()


def sort_by_polars(path: str) -> None:
    import polars as pl

    pl.read_csv(path).sort("score", descending=True, maintain_order=True).write_csv(sys.stdout.buffer)


def fit_by_sklearn(path: str, neighbours: bool) -> None:
    import pandas as pd
    from sklearn import linear_model, model_selection, neighbors, pipeline, preprocessing

    features = pd.read_csv(path)
    kind = features.pop("kind")
    train, test, known, _ = model_selection.train_test_split(features, kind, random_state=0, stratify=kind)
    logistic = pipeline.make_pipeline(preprocessing.StandardScaler(), linear_model.LogisticRegression())
    model = neighbors.KNeighborsClassifier() if neighbours else logistic
    pd.DataFrame(model.fit(train, known).predict_proba(test)).to_csv(sys.stdout)


PEERS: dict[str, Callable[[str], float | None]] = {
    "polars": by_polars, "duckdb": by_duckdb, "pandas": by_pandas, "polars-groups": groups_by_polars, "polars-sort": sort_by_polars,
    "sklearn-logistic": lambda path: fit_by_sklearn(path, False), "sklearn-knn": lambda path: fit_by_sklearn(path, True),
}

if __name__ == "__main__":
    if (figure := PEERS[sys.argv[1]](sys.argv[2])) is not None:
        print(figure)
