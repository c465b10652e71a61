"""A few hours of play, written into a journal, so that the demo's pit has something to recall and to report."""

import random
from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial

from msgspec.structs import replace

from kiosk.accounts.chips import cut, usual_tray
from kiosk.accounts.tray import Kind, Slip
from kiosk.formats.config import TableConfig
from kiosk.game.settlement import results
from kiosk.journal.journal import Journal
from kiosk.simulation.dealer import Dealer
from kiosk.table.actions import slips
from kiosk.table.table import Table

HOURS, ROUNDS = 4, 10  # rounds in each hour
FLOAT, DROP = Decimal(20_000), Decimal(1_500)


def write_history(journal: Journal, config: TableConfig, dealer: Dealer, name: str, until: datetime, seed: int) -> None:
    """The dealer mispays once, and calls the floor once if the seed says so. It is all on one table card."""
    dice, now, won = random.Random(seed), until - timedelta(hours=HOURS), Decimal(0)
    table = Table(config.name, config.rules, journal, clock=lambda: now)
    mispay, call = dice.randrange(HOURS * ROUNDS), dice.randrange(2 * HOURS * ROUNDS)

    def count(kind: Kind, amount: Decimal) -> None:
        chips = {stack.value: stack.chips for stack in cut(amount, usual_tray(config.rules.smallest_chip))}
        slip = Slip(kind, amount=amount) if kind == "drop" else Slip(kind, chips)
        table.obey(name, partial(slips.write, slips=[replace(slip, signed=(name, "Demo supervisor"))]))

    count("opener", FLOAT)
    table.press(f"PLAYER {dealer.boxes[0]} {dice.randrange(10_000, 100_000)}", name)
    for number in range(HOURS * ROUNDS):
        if number % ROUNDS == 0:
            now = until - timedelta(hours=HOURS - 1 - number // ROUNDS, seconds=80 * ROUNDS)
            table.take_over(name)
        now += timedelta(seconds=dice.randint(45, 78))
        lines = list(map(str, dealer.round()))
        assert dealer.game.last
        nets = {who: result.net for who, result in results(dealer.game.last).items() if result.net is not None}
        for who in list(nets)[:1]:
            nets[who] += config.rules.least_stake * (number == mispay)
            lines.append(f"paid {who} {nets[who]}")
        if number == call:
            table.press("FLOOR", name)
        table.post(lines, name)
        won -= sum(nets.values())
    count("drop", DROP)
    for kind in ("closer", "opener"):
        count(kind, max(Decimal(0), FLOAT + won - DROP))
