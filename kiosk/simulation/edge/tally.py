"""The sums of a simulation, and the house edges and standard errors that follow from them.

An edge is a ratio: chips won over chips staked, each summed over independent samples. Its variance is that of
`won - edge * staked` from sample to sample (the delta method), and a difference's is that of the difference of two such
terms. Both follow from the sums of products, which add up exactly from batch to batch.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import add, mul
from typing import NamedTuple


class Estimate(NamedTuple):
    """In percent of the opening stake."""

    percent: float
    standard_error: float


@dataclass(frozen=True)
class Tally:
    """Each set of rules has two columns, with a row for each sample: chips won by the house, then chips staked."""

    rounds: int  # under each set of rules
    samples: int
    sums: list[int]
    products: list[list[int]]  # of each column with each other
    sides: dict[str, "Tally"]  # of each side bet of the first set of rules

    @classmethod
    def of(
        cls, stakes: Sequence[int], played: Sequence[Sequence[Sequence[int]]], sides: dict[str, "Tally"] | None = None
    ) -> "Tally":
        """From each set of rules' stake, and what the house won in each round of each of its samples."""
        columns = []
        for stake, samples in zip(stakes, played, strict=True):
            columns += [[sum(sample) for sample in samples], [stake * len(sample) for sample in samples]]
        # Rules that need fewer shoes have shorter columns. `map` stops there, as if the rest were zeros.
        products = [[sum(map(mul, one, other)) for other in columns] for one in columns]
        return cls(sum(map(len, played[0])), max(map(len, played)), list(map(sum, columns)), products, sides or {})

    def __add__(self, other: "Tally") -> "Tally":
        sums = list(map(add, self.sums, other.sums))
        products = [list(map(add, *rows)) for rows in zip(self.products, other.products, strict=True)]
        sides = {name: side + other.sides[name] for name, side in self.sides.items()}
        return Tally(self.rounds + other.rounds, self.samples + other.samples, sums, products, sides)

    def edge(self, rules: int = 0) -> Estimate:
        """Of the set of rules at that place in the run."""
        return self._estimate({rules: 1})

    def difference(self) -> Estimate:
        """How much more the house wins under the first set than under the second."""
        return self._estimate({0: 1, 1: -1})

    def _estimate(self, signs: dict[int, int]) -> Estimate:
        value, weights = Fraction(0), {}
        for rules, sign in signs.items():
            won, staked = 2 * rules, 2 * rules + 1
            edge = Fraction(self.sums[won], self.sums[staked])
            value += sign * edge
            weights[won] = Fraction(sign, self.sums[staked])
            weights[staked] = -edge * weights[won]
        squares = sum(weights[one] * weights[other] * self.products[one][other] for one in weights for other in weights)
        return Estimate(float(100 * value), 100 * math.sqrt(squares * self.samples / (self.samples - 1)))
