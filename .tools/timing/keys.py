"""Time the explorer on a 200x60 terminal that answers nothing: python keys.py TABS BINARY ARGS...

TABS is the digits of the tabs to try, such as 1234. Linux only.
"""
import os
import select
import statistics
import subprocess
import sys
import termios
import time
from pathlib import Path


def drain(screen: int, silence: float) -> None:
    while select.select([screen], [], [], silence)[0]:
        os.read(screen, 1 << 16)


def wait_for(screen: int, text: bytes) -> float:
    shown = b""
    while text not in shown:
        shown += os.read(screen, 1 << 16)
    return time.monotonic()


def press(screen: int, key: bytes) -> float:
    """Return the milliseconds from a key to the first output."""
    drain(screen, 0.04)
    pressed = time.monotonic()
    os.write(screen, key)
    select.select([screen], [], [], 1)
    return 1000 * (time.monotonic() - pressed)


def cpu_seconds(pid: int) -> float:
    return sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def main(tabs: str, command: list[str]) -> None:
    screen, its_side = os.openpty()
    termios.tcsetwinsize(its_side, (60, 200))
    launched = time.monotonic()
    explorer = subprocess.Popen(command, stdin=its_side, stdout=its_side, env={"TERM": "xterm-256color", "COLORTERM": "truecolor"})
    try:
        print(f"first frame {1000 * (wait_for(screen, b'quit') - launched):.0f} ms")
        for tab in tabs:
            drain(screen, 1)
            os.write(screen, tab.encode())
            drain(screen, 1)
            delays = [press(screen, b"hl"[turn // 5 % 2 :][:1]) for turn in range(100)]
            print(f"tab {tab}: median {statistics.median(delays):.1f} ms, 95th percentile {statistics.quantiles(delays, n=20)[-1]:.1f} ms")
        drain(screen, 1)
        before = cpu_seconds(explorer.pid)
        time.sleep(5)
        print(f"idle: {(cpu_seconds(explorer.pid) - before) / 5:.2%} of a core")
    finally:
        explorer.terminate()


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
