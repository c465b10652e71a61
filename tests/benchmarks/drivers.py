"""10,000 cards through each driver under seeded faults, in simulated time.

python -m tests.benchmarks.drivers [SEED]
"""

import sys

from hardware.shoes import DRIVERS
from tests.hardware.wire import FAULTS, campaign

CARDS = 10_000
RESULTS = ("drawn", "doubled", "wrong", "lost, reported", "lost in silence", "needless CHECK")


def main(seed="1"):
    for name in DRIVERS:
        counts = campaign(name, CARDS, int(seed))
        print(name)
        for result in RESULTS:
            causes = {fault: counts[fault, result] for fault in FAULTS if counts[fault, result]}
            detail = "" if result == "drawn" else ", ".join(f"{fault} {count}" for fault, count in causes.items())
            print(f"  {result:16}{sum(causes.values()):6}  {detail}".rstrip(), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
