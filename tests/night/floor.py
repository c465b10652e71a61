"""A night on a floor of tables. Everything follows from the seed."""

import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

from kiosk.journal.database import Database
from tests.night.croupier import Croupier
from tests.night.judge import Judge
from tests.night.kiosk import Kiosk
from tests.night.network import Network
from tests.support import rules_with

SIDE_BETS = 'side_bets = ["perfect_pairs", "21+3", "buster"]'

# A preset, what differs from it, the shoe's driver, and whether there is a camera too.
TABLES = [
    ("france", "", "bee-tek", True),
    ("las-vegas", "", "angel-eye", True),
    ("classic", SIDE_BETS, "barcode", True),
    ("las-vegas", f'decks = 8;resplit_aces = true;blackjack_pays = "6:5";{SIDE_BETS}', "zebra-ssi", True),
    ("france", 'surrender = "early_except_ace";dealer_blackjack_takes = "obbo";hit_split_aces = true', "pn532", True),
    ("las-vegas", "decks = 2;dealer_hits_soft_17 = false", "bee-tek", True),
    ("france", "continuous_shuffler = true;burn_cards = 0", "zebra-ssi", True),
    ("las-vegas", 'surrender = "none";max_hands = 2', "barcode", True),
    ("las-vegas", "", "bee-tek", False),
    ("france", "", "angel-eye", False),
]


class Night(NamedTuple):
    tally: dict[str, Counter]  # by witnesses
    failures: list[str]


def night(seed, rounds, tables=None, trace=()):
    """`rounds` at each table. A table's night is the same whichever others play."""
    tally, failures = {"shoe and camera": Counter(), "shoe alone": Counter()}, []
    with tempfile.TemporaryDirectory(dir="/dev/shm" if Path("/dev/shm").is_dir() else None) as folder:
        pit, floor = Database(Path(folder, "pit")), {}
        for table in tables or range(len(TABLES)):
            preset, settings, driver, has_camera = TABLES[table]
            dice, name, rules = Random(f"{seed} {table}"), f"BJ-{table}", rules_with(preset, settings)
            kiosk = Kiosk(name, rules, driver, has_camera, Path(folder, name), dice, Judge(trace))
            network = Network(kiosk, pit, Random(dice.random()))
            kiosk.each_step = network.step
            floor[table] = kiosk, network, Croupier(kiosk, dice)
        for _ in range(rounds):
            for _, _, croupier in floor.values():
                croupier.round()
        for table, (kiosk, network, croupier) in floor.items():
            croupier.go_home()
            network.finish()
            kiosk.judge.finish(kiosk.journal, kiosk.name)
            kiosk.journal.database.close()
            tally["shoe and camera" if kiosk.has_camera else "shoe alone"] += kiosk.judge.tally
            failures += [f"--replay {seed} {table} {number}: {what}" for number, what in kiosk.judge.failures]
        pit.close()
    return Night(tally, failures)
