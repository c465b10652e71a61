"""A chip camera that gives the stacks as they are, not pictures. It can be late, unsure, covered or lost."""

from hardware.sightings import SeenStack, SpotNews, SpotSeen
from kiosk.simulation.betting import spots_of


class Chips:
    def __init__(self, rules):
        self._spots = spots_of(rules, range(1, 8))
        self.stacks = {}  # by spot, as they stand
        self.unsure = set()  # the seeds of stacks that it cannot read
        self.covered = None  # a spot
        self.restart()

    def restart(self):
        self._fault, self._told = None, {}

    def news(self, lost):
        if (fault := "lost" * lost) != self._fault:
            self._fault, self._told = fault, {}
            yield fault
        for spot in () if lost else self._spots:
            told = self._told.get(spot)
            if spot == self.covered:
                news = SpotNews(told.seen if told else SpotSeen(spot, ()), clear=False)
            else:
                news = SpotNews(SpotSeen(spot, tuple(sorted(map(self._read, self.stacks.get(spot, ())), key=_place))))
            if news != told:
                self._told[spot] = news
                yield news

    def _read(self, stack):
        return SeenStack(round(70 * stack.at.real), () if stack.seed in self.unsure else stack.chips)


def _place(stack):
    return stack.at
