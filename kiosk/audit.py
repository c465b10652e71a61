"""Reading a journal back: as a script, and to check it. Both rest on the round entries alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice

import msgspec

from kiosk.game.game import Game
from kiosk.game.phrase import Illegal, Refused, short_amount
from kiosk.game.report import report
from kiosk.game.script import parse_line
from kiosk.journal.entry import VERSION, Entry, seal
from kiosk.journal.journal import Journal
from kiosk.pit import filing
from kiosk.pit.messages import Head
from kiosk.pit.pit import Pit
from kiosk.table.record import Record, read_record

_MOST_PROBLEMS = 20


def records(journal: Journal, table: str) -> Iterator[Record]:
    """Each round as last revised, those that a table lost to a restored backup among them."""
    if journal.left_behind(table):
        with journal.database.reading() as connection:
            yield from (_record(table, body) for body in filing.standing(connection, table))
        return
    # Only the latest round is ever revised, so revisions follow one another.
    for _, revisions in groupby(journal.read(table, "round"), key=lambda entry: entry.round):
        yield _record(table, list(revisions)[-1].body)


def _record(table: str, body: str) -> Record:
    try:
        return read_record(msgspec.json.decode(body))
    except msgspec.MsgspecError:
        raise Refused("a round's entry is damaged: run kiosk verify").at(table) from None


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
    branches: int = 0  # histories that the table has left behind, which a pit keeps
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def verify(journal: Journal, table: str, pit: Head | None = None) -> Verdict:
    """`pit` is how much of the chain a pit server holds, which shows even an older copy of the whole journal up."""
    verdict, heads = Verdict(table), [Pit(journal.database).head(table), *([pit] if pit else [])]
    for branch in journal.left_behind(table):
        verdict.branches += 1
        verdict.problems += _follow(branch, Verdict(table))
    seals: dict[int, str] = {}
    verdict.problems += _follow(journal, verdict, seals)
    for number, face in journal.sealed(table).items():
        if seals.get(number) != seal(*face) and number <= verdict.entries:  # or it was dealt while this ran
            verdict.problems.append(f"the face-down card of entry {number} was altered")
    for head in filter(lambda head: head.seq, heads):
        verdict.problems += [f"the pit says: {alert}" for alert in head.broken]
        verdict.notes += [f"the pit says: {alert}" for alert in head.restored]
        if (mine := journal.latest(table, before=head.seq + 1)) is None or mine.seq < head.seq:
            verdict.problems.append(f"the end is cut off: the pit has had entries up to {head.seq}")
        elif mine.hash != head.hash:
            verdict.problems.append(f"entry {head.seq} is not the one that the pit holds")
    with journal.database.reading() as connection:
        verdict.problems += islice(filing.misfiled(connection, table), _MOST_PROBLEMS)
    return verdict


def _follow(journal: Journal, verdict: Verdict, seals: dict[int, str] | None = None) -> list[str]:
    """Without `seals` it is a branch, which starts in mid-chain."""
    seq, problems = 0, list[str]()
    for entry in journal.read(verdict.table, after=-(2**62)):
        if seals is None and not seq:
            seq, verdict.head = entry.seq - 1, entry.previous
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
        if problem and len(problems) < _MOST_PROBLEMS:
            problems.append(f"entry {entry.seq}{f' of branch {journal.branch}' if journal.branch else ''} {problem}")
        seq, verdict.head = entry.seq, entry.hash
        verdict.entries += 1
        if entry.kind == "round":
            verdict.rounds = max(verdict.rounds, entry.round)
    return problems


def _content_problem(entry: Entry, seals: dict[int, str] | None) -> str:
    try:
        if entry.kind == "round":
            record = read_record(entry.data)
            if seals and record.revision == 1:  # a later revision may come while the next round's cards lie face down
                seals.clear()
            if record.results is not None:
                round = record.replay()
                replayed = report(round)
                # The wording of reasons may change between releases; cards and money may not.
                if not round.settled or any(replayed[key] != record.results[key] for key in ("net", "hands", "stakes")):
                    return f"(round {record.number}) does not replay to its recorded results"
        elif seals is None:
            return ""
        elif entry.kind == "card" and "seal" in entry.data:
            seals[entry.seq] = entry.data["seal"]
        elif entry.kind == "turn" and seals.get(entry.data["of"]) != seal(entry.data["card"], entry.data["salt"]):
            return "turns a card other than the one that was sealed"
    except (Refused, msgspec.MsgspecError, LookupError, StopIteration) as error:
        return f"cannot be replayed: {error}"
    return ""
