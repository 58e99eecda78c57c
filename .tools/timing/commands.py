"""Time whole commands beside their peers: python commands.py BINARY FOLDER [JOB ...].

It prints a Markdown table. Tables that FOLDER lacks are made there first.
"""
import json
import os
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).parent
ROUNDS = int(os.environ.get("ROUNDS", 5))
# job: (table, scorelens arguments, peers)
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
    "weights, 10M": ("weights.csv", "report --json --weight w", "polars"),
    "100,000 groups, 10M": ("groups.csv", "report --json --group site", "polars-groups"),
    "export rows, 10M": ("10m.csv", "export rows", "polars-sort"),
    "export ranks, 10M": ("10m.csv", "export ranks", ""),
    "export curve, 10M": ("10m.csv", "export curve", ""),
    "pick mcc, 10M": ("10m.csv", "report --pick mcc", ""),
    "plot as PNG, 10M": ("10m.csv", "plot -o figure.png", ""),
    "fit logistic, 100,000 x 20": ("fit.csv", "fit --target kind", "sklearn-logistic"),
    "fit knn, 100,000 x 20": ("fit.csv", "fit --target kind --model knn", "sklearn-knn"),
}


def cost(command: list[str], output: Path) -> tuple[float, int]:
    """Run a command into a file, and return its seconds and peak MiB."""
    output.unlink(missing_ok=True)
    with output.open("wb") as sink:
        began = time.monotonic()
        child = subprocess.Popen(command, stdout=sink, cwd=output.parent)
        _, failure, used = os.wait4(child.pid, 0)
        seconds = time.monotonic() - began
    if failure:
        raise SystemExit(f"{command} failed")
    return seconds, used.ru_maxrss // 1024


def disagree(ours: Path, theirs: Path) -> bool:
    # In a child, since a parent's peak memory is counted in its later children's.
    look = "import json,sys; m=json.load(sys.stdin)['models'][0]; print(m.get('mean_group_average_precision', m['average_precision']))"
    with ours.open() as report:
        figure = json.loads(subprocess.check_output([sys.executable, "-c", look], stdin=report))
    return abs(figure - float(theirs.read_text())) > 1e-9


def row(job: str, binary: str, folder: Path) -> str:
    table, arguments, peers = JOBS[job]
    if not (folder / table).exists():
        subprocess.run([sys.executable, HERE / "tables.py", folder, table], check=True)
    runners = {"scorelens": [binary, *arguments.split(), table]}
    runners |= {peer: [sys.executable, str(HERE.resolve() / "peers.py"), peer, table] for peer in peers.split()}
    costs: dict[str, list[tuple[float, int]]] = {name: [] for name in runners}
    for _ in range(ROUNDS):
        for name, command in runners.items():
            costs[name].append(cost(command, folder / f"{name}.out"))
    seconds, memory = min(costs.pop("scorelens"))
    if not costs:
        return f"| {job} | {seconds:.3f} s, {memory} MiB | | |"
    peer = min(costs, key=lambda name: min(costs[name]))
    if "--json" in arguments and disagree(folder / "scorelens.out", folder / f"{peer}.out"):
        raise SystemExit(f"{job}: {peer} gives another AP")
    its_seconds, its_memory = min(costs[peer])
    return f"| {job} | {seconds:.3f} s, {memory} MiB | {its_seconds:.3f} s, {its_memory} MiB ({peer.split('-')[0]}) | {its_seconds / seconds:.1f}x |"


if __name__ == "__main__":
    program, data, *wanted = sys.argv[1:]
    Path(data).mkdir(exist_ok=True)
    print("| job | scorelens | fastest peer | ratio |\n|---|---|---|---|")
    for title in JOBS:
        if not wanted or any(part in title for part in wanted):
            print(row(title, str(Path(program).resolve()), Path(data).resolve()), flush=True)
