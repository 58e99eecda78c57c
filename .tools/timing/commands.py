"""Time scorelens commands against scripts that do the same job: python commands.py BINARY FOLDER [JOB ...].

It prints a Markdown table, for all jobs or for those whose names contain a JOB.
Input files that FOLDER lacks are generated there first.
"""
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ROUNDS = int(os.environ.get("ROUNDS", 5))
# Each job has an input from tables.py, the arguments to scorelens, and the names of its peers in peers.py.
JOBS: dict[str, tuple[str, str, str]] = {
    "CSV, 1,000 rows": ("1k.csv", "report --json", "polars duckdb"),
    "CSV, 1M rows": ("1m.csv", "report --json", "polars duckdb"),
    "CSV, 10M rows": ("10m.csv", "report --json", "polars"),
    "CSV, 100M rows": ("100m.csv", "report --json", "polars"),
    "10M, scores to 3 decimals": ("ties.csv", "report --json", "polars duckdb"),
    "10M, one constant score": ("constant.csv", "report --json", "polars duckdb"),
    "10M, sorted, half positive": ("sorted.csv", "report --json", "polars"),
    "10M, one positive in a million": ("rare.csv", "report --json", "polars"),
    "1M with quoted text": ("text.csv", "report --json", "polars"),
    "gzip, 2M": ("2m.csv.gz", "report --json", "polars"),
    "JSON Lines, 2M": ("2m.jsonl", "report --json", "polars duckdb"),
    "Parquet, 10M": ("10m.parquet", "report --json", "polars"),
    "xlsx, 200,000": ("200k.xlsx", "report --json", "pandas"),
    "10 classes, 1M": ("classes.csv", "report --json", "polars"),
    "1,000 classes, 50,000": ("wide.csv", "report --json", "polars"),
    "labels joined by id, 4M": ("scores.csv", "report --json --truth scores.truth.csv", "polars-join"),
    "weights, 10M": ("weights.csv", "report --json --weight w", "polars"),
    "100,000 groups, 10M": ("groups.csv", "report --json --group site", "polars-groups"),
    "a filter, 10M": ("groups.csv", "report --where site<50000", ""),
    "20 models, 1M": ("models.csv", "report", "polars"),
    "slices, 1M x 20": ("customers.csv", "slices", ""),
    "HTML report with slices, 1M x 20": ("customers.csv", "report -o report.html", ""),
    "TREC run, 5M": ("5m.run", "report --json --truth 5m.qrels", "polars-run"),
    "COCO, 200,000 detections": ("boxes.json", "report --json --truth boxes.truth.json", "pycocotools"),
    "export rows, 10M": ("10m.csv", "export rows", "polars-sort"),
    "export ranks, 10M": ("10m.csv", "export ranks", ""),
    "export curve, 10M": ("10m.csv", "export curve", ""),
    "pick mcc, 10M": ("10m.csv", "report --pick mcc", ""),
    "plot as PNG, 10M": ("10m.csv", "plot -o plot.png", ""),
    "fit logistic, 100,000 x 20": ("fit.csv", "fit --target kind", "sklearn-logistic"),
    "fit knn, 100,000 x 20": ("fit.csv", "fit --target kind --model knn", "sklearn-knn"),
}


class Cost(NamedTuple):
    seconds: float
    peak_mib: int

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.peak_mib} MiB"


def measure(command: list[str], output: Path) -> Cost:
    """Run a command with its standard output going to a file."""
    output.unlink(missing_ok=True)
    with output.open("wb") as file:
        start = time.monotonic()
        child = subprocess.Popen(command, stdout=file, cwd=output.parent)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.monotonic() - start
    if status != 0:
        raise SystemExit(f"{command} failed")
    return Cost(seconds, usage.ru_maxrss // 1024)


def read_average_precision(report: Path) -> float:
    """Parse a JSON report in a child process, since this one's peak memory would count towards later children's."""
    script = (
        "import json, sys; model = json.load(sys.stdin)['models'][0];"
        "print(model.get('coco', {}).get('ap') or model.get('mean_group_average_precision', model['average_precision']))"
    )
    with report.open() as file:
        return float(subprocess.check_output([sys.executable, "-c", script], stdin=file))


def time_job(job: str, binary: str, folder: Path) -> str:
    """Return a job's row of the table: the best of several rounds, for scorelens and for its fastest peer."""
    table, arguments, peers = JOBS[job]
    if not (folder / table).exists():
        subprocess.run([sys.executable, HERE / "tables.py", folder, table], check=True)
    commands = {"scorelens": [binary, *arguments.split(), table]}
    commands |= {peer: [sys.executable, str(HERE / "peers.py"), peer, table] for peer in peers.split()}
    costs: dict[str, list[Cost]] = {name: [] for name in commands}
    for _ in range(ROUNDS):
        for name, command in commands.items():
            costs[name].append(measure(command, folder / f"{name}.out"))
    ours = min(costs.pop("scorelens"))
    if not costs:
        return f"| {job} | {ours} | | |"

    peer = min(costs, key=lambda name: min(costs[name]))
    if "--json" in arguments:
        difference = read_average_precision(folder / "scorelens.out") - float((folder / f"{peer}.out").read_text())
        if abs(difference) > 1e-9:
            raise SystemExit(f"{job}: {peer} gives a different AP")
    theirs = min(costs[peer])
    return f"| {job} | {ours} | {theirs} ({peer.split('-')[0]}) | {theirs.seconds / ours.seconds:.1f}x |"


def main(binary: Path, folder: Path, filters: list[str]) -> None:
    folder.mkdir(exist_ok=True)
    print("| job | scorelens | fastest peer | ratio |\n|---|---|---|---|")
    for job in JOBS:
        if not filters or any(text in job for text in filters):
            print(time_job(job, str(binary.resolve()), folder.resolve()), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
