"""Write one seeded synthetic table for timing: python tables.py FOLDER NAME."""
import gzip
import json
import sys
from pathlib import Path
from typing import Callable

import numpy as np
import polars as pl

MILLION = 1_000_000
rng = np.random.default_rng(2027)


def scored(rows: int, prevalence: float = 0.1) -> pl.DataFrame:
    positive = rng.binomial(1, prevalence, rows).astype(np.int8)
    margin = rng.normal(1.7 * positive - 1.9, 1.1)
    return pl.DataFrame({"id": np.arange(rows), "label": positive, "score": 0.5 + np.tanh(margin / 2) / 2})


def softmax(rows: int, classes: int) -> pl.DataFrame:
    labels = rng.integers(classes, size=rows)
    weights = rng.lognormal(size=(rows, classes))
    weights[np.arange(rows), labels] *= classes
    probabilities = pl.from_numpy(weights / weights.sum(1)[:, None], schema=[f"p{k}" for k in range(classes)])
    return probabilities.insert_column(0, pl.Series("label", labels))


def reviews(rows: int) -> pl.DataFrame:
    texts = [
        "Arrived on time and does what it says",
        'Cheap, and "waterproof" it is not',
        "Broke in a week.\nWould not buy again.",
    ]
    remarks = pl.Series("remark", texts)
    return scored(rows).insert_column(1, remarks.gather(rng.integers(len(remarks), size=rows)))


def measurements(rows: int, features: int) -> pl.DataFrame:
    values = rng.normal(size=(rows, features))
    kind = values @ rng.normal(size=features) + rng.normal(0, 2, rows) > 0
    return pl.from_numpy(values, schema=[f"x{k}" for k in range(features)]).with_columns(kind=kind.astype(np.int8))


def customers(rows: int) -> pl.DataFrame:
    """Ten categories and ten numbers beside the scores, which are random for one value of one category."""
    columns = {f"kind{k}": rng.choice(list("abcdefgh"), rows) for k in range(10)}
    columns |= {f"amount{k}": rng.lognormal(3, size=rows).round(2) for k in range(10)}
    table = scored(rows).with_columns(**columns)
    score = pl.col("score")
    return table.with_columns(score=pl.when(kind3="c").then(score.shuffle(1)).otherwise(score))


def checkpoints(rows: int, models: int) -> pl.DataFrame:
    table = scored(rows)
    drifted = {f"score_{k}": table["score"] ** rng.lognormal(0, 0.01 * k, rows) for k in range(models)}
    return table.drop("score").with_columns(**drifted)


def write_joined(path: Path, rows: int) -> None:
    """Write scores, and beside them their labels in another order."""
    table = scored(rows).with_columns(id=pl.format("order-{}", pl.Series(rng.permutation(rows) * 977)))
    table.select("id", "score").write_csv(path)
    table.select("id", "label")[rng.permutation(rows)].write_csv(path.with_suffix(".truth.csv"))


def write_run(path: Path, queries: int, depth: int) -> None:
    """Write a TREC run, and beside it qrels that judge one result in twelve."""
    rows = queries * depth
    grade = rng.choice(4, rows, p=[0.95, 0.03, 0.015, 0.005])
    results = pl.DataFrame({
        "query": np.repeat(np.arange(queries), depth), "item": rng.permutation(rows),
        "grade": grade, "score": rng.normal(grade, 1), "is_judged": (grade > 0) | (rng.random(rows) < 0.03),
    }).sort("query", -pl.col("score")).with_columns(item=pl.format("D{}", "item"))
    rank = pl.int_range(1, pl.len() + 1).over("query").alias("rank")
    run = results.select("query", pl.lit("Q0").alias("unused"), "item", rank, "score", pl.lit("run").alias("name"))
    run.write_csv(path, separator=" ", include_header=False, float_precision=6)
    qrels = results.filter("is_judged").select("query", pl.lit(0), "item", "grade")
    qrels.write_csv(path.with_suffix(".qrels"), separator=" ", include_header=False)


def write_detections(path: Path, images: int, classes: int) -> None:
    """Write COCO detections, five near each object, and beside them annotations with eight objects an image."""
    count = 8 * images
    boxes = np.hstack([rng.uniform(0, 400, (count, 2)), rng.uniform(10, 200, (count, 2))]).round(1)
    objects = pl.DataFrame({
        "image_id": np.arange(count) // 8, "category_id": rng.integers(classes, size=count), "bbox": boxes,
    })
    near = np.repeat(boxes, 5, axis=0) * rng.lognormal(0, 0.06, (5 * count, 4))
    detections = objects[np.repeat(np.arange(count), 5)].with_columns(bbox=near.round(1), score=rng.random(5 * count))
    path.write_text(json.dumps(detections.to_dicts()))
    annotations = objects.with_row_index("id", offset=1).with_columns(area=boxes[:, 2] * boxes[:, 3], iscrowd=0)
    path.with_suffix(".truth.json").write_text(json.dumps({
        "info": {}, "images": [{"id": image} for image in range(images)], "annotations": annotations.to_dicts(),
        "categories": [{"id": k, "name": f"class {k}"} for k in range(classes)],
    }))


TABLES: dict[str, Callable[[], pl.DataFrame]] = {
    "1k.csv": lambda: scored(1000),
    "1m.csv": lambda: scored(MILLION),
    "10m.csv": lambda: scored(10 * MILLION),
    "100m.csv": lambda: scored(100 * MILLION),
    "ties.csv": lambda: scored(10 * MILLION).with_columns(pl.col("score").round(3)),
    "constant.csv": lambda: scored(10 * MILLION).with_columns(score=0.25),
    "sorted.csv": lambda: scored(10 * MILLION, 0.5).sort("score"),
    "rare.csv": lambda: scored(10 * MILLION, 1 / MILLION),
    "text.csv": lambda: reviews(MILLION),
    "2m.csv.gz": lambda: scored(2 * MILLION),
    "2m.jsonl": lambda: scored(2 * MILLION),
    "10m.parquet": lambda: scored(10 * MILLION),
    "200k.xlsx": lambda: scored(200_000),
    "classes.csv": lambda: softmax(MILLION, 10),
    "wide.csv": lambda: softmax(50_000, 1000).cast({pl.Float64: pl.Float32}),
    "weights.csv": lambda: scored(10 * MILLION).with_columns(w=rng.uniform(0.1, 5, 10 * MILLION).round(3)),
    "groups.csv": lambda: scored(10 * MILLION).with_columns(site=rng.integers(100_000, size=10 * MILLION)),
    "fit.csv": lambda: measurements(100_000, 20),
    "customers.csv": lambda: customers(MILLION),
    "models.csv": lambda: checkpoints(MILLION, 20),
}
# These inputs are two files each: the predictions and the truth.
PAIRS: dict[str, Callable[[Path], None]] = {
    "scores.csv": lambda path: write_joined(path, 4 * MILLION),
    "5m.run": lambda path: write_run(path, queries=5000, depth=1000),
    "boxes.json": lambda path: write_detections(path, images=5000, classes=80),
}


def write(table: pl.DataFrame, path: Path) -> None:
    if path.suffix == ".gz":
        path.write_bytes(gzip.compress(table.write_csv().encode(), compresslevel=6))
    elif path.suffix == ".xlsx":
        table.to_pandas().to_excel(path, index=False)
    else:
        {".csv": table.write_csv, ".jsonl": table.write_ndjson, ".parquet": table.write_parquet}[path.suffix](path)


if __name__ == "__main__":
    target = Path(sys.argv[1], sys.argv[2])
    if target.name in PAIRS:
        PAIRS[target.name](target)
    else:
        write(TABLES[target.name](), target)
