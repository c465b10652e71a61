"""A casino night under faults: python -m tests.benchmarks.night --help

Each seed is a night of its own, of 1,000 rounds, so a long run can be shared out or taken up again.
"""

import json
import sys
import time
from collections import Counter, defaultdict

import click

from tests.night.floor import TABLES, night

ROUNDS = 1000 // len(TABLES)  # at each table


@click.command()
@click.option("--seeds", nargs=2, default=(1, 100), show_default=True, help="The first and the last.")
@click.option("--log", type=click.File("a+"), help="Keep each night's counts here, and skip the nights that it holds.")
@click.option("--replay", nargs=3, type=int, metavar="SEED TABLE ROUND", help="Tell a round, and the one before it.")
def main(seeds, log, replay):
    if replay:
        seed, table, number = replay
        failures = night(seed, number + 1, [table], trace=(number - 1, number)).failures
        print(*failures, sep="\n")
        sys.exit(bool(failures))
    done = {}
    if log:
        log.seek(0)
        done = {each["seed"]: each for each in map(json.loads, log)}
    tally, failures, seconds = defaultdict(Counter), 0, 0
    for seed in range(seeds[0], seeds[1] + 1):
        if seed not in done:
            start = time.process_time()
            done[seed] = {"seed": seed, **night(seed, ROUNDS)._asdict(), "seconds": time.process_time() - start}
            if log:
                print(json.dumps(done[seed]), file=log, flush=True)
        for witnesses, counts in done[seed]["tally"].items():
            tally[witnesses].update(counts)
        for failure in done[seed]["failures"]:
            print(failure, flush=True)
        failures, seconds = failures + len(done[seed]["failures"]), seconds + done[seed]["seconds"]
    print(f"{'':70}", *(f"{witnesses:>18}" for witnesses in tally))
    for name in sorted(set().union(*tally.values())):
        print(f"{name:70}", *(f"{counts[name]:18,}" for counts in tally.values()))
    print(f"{failures} failures, in {seconds:.0f} seconds of CPU")
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
