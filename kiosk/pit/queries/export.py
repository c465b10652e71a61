"""A journal's rounds, read back as a script."""

from collections.abc import Iterable, Iterator

import msgspec

from kiosk.game.game import Game
from kiosk.game.round import Round
from kiosk.game.script import parse_line
from kiosk.journal.journal import Journal
from kiosk.journal.record import Record
from kiosk.phrase import Illegal, Refused, short_amount
from kiosk.pit.projections import filing

_BATCH = 100  # rounds read at once


def records(journal: Journal, table: str) -> Iterator[Record]:
    """Each round as last revised, those that a table lost to a restored backup among them."""
    if journal.left_behind(table):
        with journal.database.reading() as connection:
            yield from (_record(table, body) for body in filing.standing(connection, table))
        return
    last = journal.record(table)
    for first in range(1, last.round + 1 if last else 0, _BATCH):
        yield from (_record(table, entry.body) for entry in journal.revised(table, range(first, first + _BATCH)))


def _record(table: str, body: str) -> Record:
    try:
        return msgspec.json.decode(body, type=Record)
    except msgspec.MsgspecError:
        raise Refused("a round's entry is damaged: run kiosk verify").at(table) from None


def as_script(rounds: Iterable[Record]) -> Iterator[str]:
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
            settings = rules.settings_since(game.rules) if game else rules.settings()
            yield from (f"set {key} = {value}" for key, value in settings.items())
            game = game or Game(rules)
            game.rules = rules
        moves = _voided_in_time(record)
        lines = [*record.shoe_moves, *moves]
        if not (_plays(game, record.shoe_moves) and not game.burn_due and _plays(game, moves)):
            # The table played on past a short burn, or a card that the shoe cannot hold. A script must be told to.
            lines = [*record.shoe_moves, "shuffle unseen", *moves]
            game = Game(rules)
        yield from joined(lines)
        yield from (f"# {line}" for line in joined(record.partial))
        nets = record.results["net"] if record.results else {}
        for who in record.paid:
            start = "" if who in nets else "# "
            yield from (f"{start}paid {who} {short_amount(amount)}" for amount in record.payments(who))
        yield from (f"# {' '.join(remark.split())}" for remark in _remarks(record))


def _voided_in_time(record: Record) -> list[str]:
    """In a script a round is over at its last card, so a void that came later must be announced before it."""
    if "void" not in record.moves:
        return record.moves
    round, lines, void = Round(record.opening.rules), record.moves, record.moves.index("void")
    for at, move in enumerate(record.parsed()[:void]):
        round.play(move)
        if round.settled:
            return [*lines[:at], "void at end", *lines[at:void], *lines[void + 1 :]]
    return lines


def _remarks(record: Record) -> Iterator[str]:
    if record.ruling:
        yield f"Corrected from recall by {record.ruling}"
    for each in record.restaked:
        was, now, worth = ("nothing" if sum is None else short_amount(sum) for sum in (each.was, each.now, each.worth))
        what = f"Late: {each.wager} staked {now}" if each.was is None else f"Changed: {each.wager} from {was} to {now}"
        when = "after the result" if each.after_result else f"with {' '.join(each.cards) or 'no card'} showing"
        yield f"{what}, {when}" + ("" if each.worth is None else f", worth {worth} to the bettor")
    yield from (f"Nothing was due to {who} once the round had been corrected" for who in record.returned)


def _plays(game: Game, lines: list[str]) -> bool:
    try:
        for line in lines:
            game.play(parse_line(line)[0])
    except Illegal:
        return False
    return True


def joined(lines: list[str]) -> list[str]:
    """Cards that follow one another share a line."""
    shared: list[str] = []
    for line in lines:
        if shared and line[:5] in ("card ", "burn ") and shared[-1][:5] == line[:5]:
            shared[-1] += line[4:]
        else:
            shared.append(line)
    return shared
