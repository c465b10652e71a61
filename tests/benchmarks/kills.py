"""`kill -9` at random moments of play: python -m tests.benchmarks.kills [KILLS]

The baseline answers first and lets Python's own file buffer do the writing.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.process.forking import Forked
from tests.process.killing import Killing

BUFFERED = """
import sys
with open(sys.argv[1], "w") as log:
    for line in sys.stdin:
        log.write(line)
        print("ok", flush=True)
"""


def baseline(folder, kills):
    dice, log, acknowledged, kept = Random(1), folder / "log", 0, 0
    for _ in range(kills):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, "-c", BUFFERED, log], **pipes) as process:
            for _ in range(dice.randint(1, 60)):
                print("card TS", file=process.stdin, flush=True)
                acknowledged += process.stdout.readline() == "ok\n"
            process.kill()
        kept += len(log.read_text().splitlines())
    return {"kills": kills, "moves acknowledged": acknowledged, "acknowledged moves lost": acknowledged - kept}


def main(kills=2000):
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as folder:
        server = Forked(Path(folder, "server"))
        try:
            print("The kiosk:", dict(Killing(server.start(), seed=1).play(kills)), flush=True)
        finally:
            server.close()
        print("The baseline:", baseline(Path(folder), min(kills, 200)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
