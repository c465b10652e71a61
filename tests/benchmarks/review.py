"""How many simulated players of each kind the review flags: python -m tests.benchmarks.review [PLAYERS [SEED]]"""

import sys

from kiosk.formats.rules_file import preset
from kiosk.pit.queries.shoes import Review
from tests.floor.players import Seated


def flagged(seeds, counts, rounds=200):
    """The share of them."""
    played = ([laid for _, laid in Seated(preset("france"), seed, counts).rounds(rounds)] for seed in seeds)
    return sum(Review(laid=laid).flagged for laid in played) / len(seeds)


def main(players=1000, seed=10_000):
    for rounds in (100, 200):
        counters, honest = (flagged(range(seed, seed + players), counts, rounds) for counts in (True, False))
        print(f"{rounds} rounds: {counters:.1%} of those who count, and {honest:.1%} of those who do not", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
