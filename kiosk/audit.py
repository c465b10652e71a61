"""Reading a journal back: as a script, and to check it. Both rest on the round entries alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec

from kiosk.game.game import Game
from kiosk.game.phrase import Illegal, Refused, short_amount
from kiosk.game.report import report
from kiosk.game.script import parse_line
from kiosk.journal.entry import VERSION, Entry, seal
from kiosk.journal.journal import Journal
from kiosk.table.record import Record, read_record


def records(journal: Journal, table: str) -> Iterator[Record]:
    """Each round as last revised. Only the latest round is ever revised, so revisions follow one another."""
    held = None
    for entry in journal.read(table, "round"):
        if held and held.round != entry.round:
            yield _record(held)
        held = entry
    if held:
        yield _record(held)


def _record(entry: Entry) -> Record:
    try:
        return read_record(entry.data)
    except msgspec.MsgspecError:
        raise Refused("entry {seq} is damaged: run kiosk verify", seq=entry.seq).at(entry.table) from None


def export(rounds: Iterator[Record]) -> Iterator[str]:
    """The lines of a script that `replay` accepts and that gives the recorded results."""
    game: Game | None = None
    for record in rounds:
        rules = record.opening.rules
        yield ""
        yield f"# Round {record.number}, {record.time}, {record.outcome.replace('_', ' ')}" + (
            f", dealt by {record.dealer}" if record.dealer else ""
        )
        if game is None or game.rules != rules:
            # Every rule is spelt out, so that the script does not depend on what a preset says today.
            before = game.rules.settings() if game else {}
            yield from (f"set {key} = {value}" for key, value in rules.settings().items() if before.get(key) != value)
            game = game or Game(rules)
            game.rules = rules
        lines = [*record.shoe_moves, *record.moves]
        if not (_plays(game, record.shoe_moves) and not game.burn_due and _plays(game, record.moves)):
            # The table played on past a short burn, or a card that the shoe cannot hold. A script must be told to.
            lines = [*record.shoe_moves, "shuffle unseen", *record.moves]
            game = Game(rules)
        yield from _joined(lines)
        nets = record.results["net"] if record.results else {}
        yield from (f"paid {who} {short_amount(amount)}" for who, amount in record.paid.items() if who in nets)


def _plays(game: Game, lines: list[str]) -> bool:
    try:
        for line in lines:
            game.play(parse_line(line)[0])
    except Illegal:
        return False
    return True


def _joined(lines: list[str]) -> list[str]:
    """Cards that follow one another share a line."""
    joined: list[str] = []
    for line in lines:
        if joined and line[:5] in ("card ", "burn ") and joined[-1][:5] == line[:5]:
            joined[-1] += line[4:]
        else:
            joined.append(line)
    return joined


@dataclass
class Verdict:
    table: str
    entries: int = 0
    rounds: int = 0
    head: str = ""
    problems: list[str] = field(default_factory=list)


def verify(journal: Journal, table: str, most_problems: int = 20) -> Verdict:
    verdict, seq = Verdict(table), 0
    seals: dict[int, str] = {}
    for entry in journal.read(table, after=-(2**62)):
        if entry.seq != seq + 1:
            problem = f"follows entry {seq}: entries are missing"
        elif entry.hash != entry.digest():
            problem = "was altered"
        elif entry.previous != verdict.head:
            problem = "does not follow from the entry before it"
        elif entry.version != VERSION:
            problem = f"has format {entry.version}, which this release does not know"
        else:
            problem = _content_problem(entry, seals)
        if problem and len(verdict.problems) < most_problems:
            verdict.problems.append(f"entry {entry.seq} {problem}")
        seq, verdict.head = entry.seq, entry.hash
        verdict.entries += 1
        if entry.kind == "round":
            verdict.rounds = max(verdict.rounds, entry.round)
    for number, face in journal.sealed(table).items():
        if seals.get(number) != seal(*face):
            verdict.problems.append(f"the face-down card of entry {number} was altered")
    return verdict


def _content_problem(entry: Entry, seals: dict[int, str]) -> str:
    try:
        if entry.kind == "card" and "seal" in entry.data:
            seals[entry.seq] = entry.data["seal"]
        elif entry.kind == "turn" and seals.get(entry.data["of"]) != seal(entry.data["card"], entry.data["salt"]):
            return "turns a card other than the one that was sealed"
        elif entry.kind == "round":
            record = read_record(entry.data)
            if record.revision == 1:  # a later revision may come while the next round's cards lie face down
                seals.clear()
            if record.results is not None:
                round = record.replay()
                replayed = report(round)
                # The wording of reasons may change between releases; cards and money may not.
                if not round.settled or any(replayed[key] != record.results[key] for key in ("net", "hands", "stakes")):
                    return f"(round {record.number}) does not replay to its recorded results"
    except (Refused, msgspec.MsgspecError, LookupError, StopIteration) as error:
        return f"cannot be replayed: {error}"
    return ""
