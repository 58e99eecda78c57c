"""Run the DuckDB recipe of docs/large-data.md on synthetic rows: python billion.py BINARY [ROWS].

It fails unless the range is narrower than 0.0001 and holds the exact AP, which is computed from every row.
The default of a billion rows needs 8 GB in TMPDIR. DuckDB uses one thread.
"""
import contextlib
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import duckdb
import numpy as np

PAGE = Path(__file__).resolve().parents[2] / "docs" / "large-data.md"
# One row in a hundred is positive. The log-odds are normal in each class, by the Box-Muller transform.
GENERATE = """
COPY (
  SELECT label, 1 / (1 + exp(4 - 3 * label - 1.1 * sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random()))) AS score
  FROM (SELECT (random() < 0.01)::TINYINT AS label FROM range({rows}))
) TO 'predictions.parquet'
"""


@contextlib.contextmanager
def timed(step: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(f"{step}: {time.perf_counter() - start:.2f} s", flush=True)


def exact_average_precision() -> float:
    """Rank each positive among all the scores, which are read a batch at a time."""
    positives = np.sort(duckdb.sql("SELECT score FROM 'predictions.parquet' WHERE label = 1").fetchnumpy()["score"])
    ranks = np.zeros(positives.size, dtype=np.int64)
    for batch in duckdb.sql("SELECT score FROM 'predictions.parquet'").to_arrow_reader(50_000_000):
        scores = np.sort(batch["score"].to_numpy())
        ranks += scores.size - scores.searchsorted(positives)
    return float(np.mean((positives.size - positives.searchsorted(positives)) / ranks))


def measure(binary: Path, rows: int) -> None:
    recipe = PAGE.read_text().split("```sql\n")[1].split("```")[0]
    duckdb.sql("SET threads = 1; SET enable_progress_bar = false; SELECT setseed(0.5)").fetchall()
    with timed(f"generate {rows:,} rows"):
        duckdb.sql(GENERATE.format(rows=rows))
    with timed("round and count"):
        duckdb.sql(recipe)
    with timed("scorelens report"):
        report = subprocess.check_output([binary, "report", "counts.parquet", "--count", "n", "--json"])
    model = json.loads(report)["models"][0]
    low, high = model["average_precision_range"]
    exact = exact_average_precision()
    print(f"counts: {model['rows']:,} rows, {Path('counts.parquet').stat().st_size:,} bytes")
    print(f"AP {model['average_precision']:.7f}, range {low:.7f} to {high:.7f} ({high - low:.7f} wide)")
    print(f"exact AP {exact:.7f}")
    if not low <= exact <= high or high - low >= 0.0001:
        sys.exit("The range is too wide, or misses the exact AP.")


if __name__ == "__main__":
    scorelens = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        measure(scorelens, int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000_000)
