"""Speed and memory of `kiosk replay`, start-up included.

python -m tests.benchmarks.replay
"""

import subprocess
import tempfile
import time
from pathlib import Path

from kiosk.files import preset
from kiosk.school.dealer import Dealer
from tests.support import KIOSK

ROUNDS = 2_000  # dealt once, from a shuffle, and repeated


def measure(script, *flags):
    start, peak = time.perf_counter(), 0
    with subprocess.Popen([KIOSK, "replay", script, *flags], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()
            peak = int(status[0]) if status else peak
            time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - start, peak / 1024


def main():
    dealer = Dealer(preset("france"), 1, (1, 3, 5))
    text = "".join(f"{move}\n" for _ in range(ROUNDS) for move in dealer.round())
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "long.round"
        for copies, flags in [(10, ["--json"]), (10, []), (100, ["--json"])]:
            script.write_text(text * copies)
            seconds, peak = measure(script, *flags)
            rounds = copies * ROUNDS
            print(
                f"{rounds:7} three-box rounds {' '.join(flags):6}: {rounds / seconds:5.0f} a second, peak {peak:.1f} MB"
            )


if __name__ == "__main__":
    main()
