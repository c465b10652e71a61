"""A night on a floor of tables. Everything follows from the seed."""

import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from typing import NamedTuple

from kiosk.journal.database import Database
from tests.night.accounts import Accounts
from tests.night.croupier import Croupier
from tests.night.judge import Judge
from tests.night.kiosk import Kiosk
from tests.night.network import Network
from tests.support import rules_with

SIDE_BETS = 'side_bets = ["perfect_pairs", "21+3", "buster"]'

# A preset, what differs from it, the shoe's driver, and whether there is a camera too.
GAMES = [
    ("france", "", "bee-tek", True),
    ("las-vegas", "", "angel-eye", True),
    ("classic", SIDE_BETS, "barcode", True),
    ("las-vegas", f'decks = 8;resplit_aces = true;blackjack_pays = "6:5";{SIDE_BETS}', "zebra-ssi", True),
    ("france", 'surrender = "early_except_ace";dealer_blackjack_takes = "obbo";hit_split_aces = true', "pn532", True),
    ("free-bet", "decks = 2;dealer_hits_soft_17 = false", "bee-tek", True),
    ("france", "continuous_shuffler = true;burn_cards = 0", "zebra-ssi", True),
    ("spanish-21", "max_hands = 2", "barcode", True),
    ("las-vegas", "", "bee-tek", False),
    ("france", "", "angel-eye", False),
]
# Each is dealt at two tables, and the second has chip cameras.
TABLES = [(*game[:3], ("shoe", *["camera"] * game[3], *chips)) for chips in ([], ["chips"]) for game in GAMES]


class Night(NamedTuple):
    tally: dict[str, Counter]  # by witnesses
    failures: list[str]


def night(seed, rounds, tables=None, trace=()):
    """`rounds` at each table. A table's night is the same whichever others play."""
    tally, failures = defaultdict(Counter), []
    with tempfile.TemporaryDirectory(dir="/dev/shm" if Path("/dev/shm").is_dir() else None) as folder:
        pit, floor = Database(Path(folder, "pit")), {}
        for table in tables or range(len(TABLES)):
            preset, settings, driver, witnesses = TABLES[table]
            dice, name, rules = Random(f"{seed} {table}"), f"BJ-{table}", rules_with(preset, settings)
            kiosk = Kiosk(name, rules, driver, witnesses, Path(folder, name), dice, Judge(trace))
            network = Network(kiosk, pit, Random(dice.random()))
            kiosk.each_step = network.step
            floor[table] = kiosk, network, Croupier(kiosk, dice), Accounts(kiosk, pit, Random(dice.random()))
        for _ in range(rounds):
            for _, _, croupier, accounts in floor.values():
                accounts.after(croupier.round(), croupier.between_rounds)
        for table, (kiosk, network, croupier, accounts) in floor.items():
            croupier.go_home()
            network.finish()
            accounts.finish()
            kiosk.judge.finish(kiosk.journal, kiosk.name)
            kiosk.journal.database.close()
            tally["+".join(kiosk.witnesses)] += kiosk.judge.tally
            failures += [f"--replay {seed} {table} {number}: {what}" for number, what in kiosk.judge.failures]
        pit.close()
    return Night(dict(tally), failures)
