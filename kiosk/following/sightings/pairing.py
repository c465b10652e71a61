"""Which card that the camera sees is which card that the shoe read, or that somebody typed."""

from collections.abc import Mapping
from math import inf

from kiosk.following.card import Card
from kiosk.following.sightings.piles import Lying
from kiosk.game.cards import UNSEEN
from kiosk.journal.entries import KEYED

_UNPAIRED, _UNSURE, _CONFLICT = 2.0, 1.0, 3.0  # what it costs to explain a card each way


def pair(cards: list[Card], lying: list[Lying], sighted: Mapping[int, Card], failures: list[int]) -> dict[Lying, Card]:
    """Both lists are in the order of play. `sighted` has the camera's own entry for each track.

    `failures` are the entries at which the shoe said that it had failed.
    """
    named = [card for card in cards if card.face != UNSEEN]

    def cost(card: Card, item: Lying) -> float:
        seen = item.sighting
        if seen is None:  # the shoe may have lost the hole card, so a face that is seen elsewhere is not given to it
            return _UNSURE if card.from_device and card.seq > min(failures, default=inf) else 0
        if card.from_device:
            return 0 if seen.card == card.face else _CONFLICT if seen.sure else _UNSURE
        # A dealer keys a card because the camera has not shown it, so it is none that was on the screen by then.
        shown = card.witness == KEYED and not card.out_of_turn and sighted[seen.track].seq < card.seq
        return 0 if seen.card == UNSEEN or (seen.card == card.face and not shown) else inf

    pairs = _align([[cost(card, item) for item in lying] for card in named], len(lying))
    entries = {i: sighted[seen.track].seq for i, j in pairs if (seen := lying[j].sighting) and not lying[j].hole}
    pairs = [(i, j) for i, j in pairs if i not in entries or not _drawn_since(named, i, entries)]
    # Order alone names a card that the camera cannot read, so only if nothing about the order is in doubt.
    paired = {named[i] for i, _ in pairs}
    spare = [card for card in cards if card.awaited and card not in paired and (card.face != UNSEEN or card.to)]
    trusted: dict[Lying, Card] = {}
    latest = in_step = 0
    for at, (i, j) in enumerate(pairs):
        card, seen = named[i], lying[j].sighting
        if seen and card.from_device and not seen.sure and seen.card != card.face:
            found = sighted[seen.track].seq
            skipped = any(other.awaited and other not in trusted.values() for other in named[:i])
            after = [] if lying[j].hole else [lying[later] for _, later in pairs[at + 1 :]]
            overtaken = seen.track < latest or any(each.sighting and each.sighting.laid < seen.laid for each in after)
            lost = any(in_step < failure < card.seq for failure in failures)  # this may be the hole card, drawn next
            if skipped or overtaken or lost or found < card.seq or any(other.seq < found for other in spare):
                continue
            latest = seen.track
        elif seen and seen.card == card.face:
            in_step = card.seq
        trusted[lying[j]] = card
    return trusted


def _drawn_since(named: list[Card], index: int, seen_at: Mapping[int, int]) -> bool:
    """A shoe may report late. But once it has been ahead of the camera again, its next card is a new one."""
    card, seen = named[index], seen_at[index]
    if not card.from_device or card.seq < seen:
        return False
    return any(seen < named[i].seq < seen_at[i] for i in seen_at if i < index)


def _align(costs: list[list[float]], columns: int) -> list[tuple[int, int]]:
    """The pairs of row and column, in order, that leave the least unexplained."""
    rows, start = len(costs), 0
    while start < min(rows, columns) and not costs[start][start]:
        start += 1
    # rest[i][j] is the cost of all from row i and column j. The shoe's last cards may still be on their way.
    rest = [[_UNPAIRED * (columns - j) for j in range(columns + 1)] for _ in range(rows + 1)]
    for i in reversed(range(start, rows)):
        rest[i][columns] = 0.5 * _UNPAIRED * (rows - i)
        for j in reversed(range(start, columns)):
            rest[i][j] = min(costs[i][j] + rest[i + 1][j + 1], _UNPAIRED + rest[i + 1][j], _UNPAIRED + rest[i][j + 1])
    pairs, i, j = [(k, k) for k in range(start)], start, start
    while i < rows and j < columns:
        if rest[i][j] == costs[i][j] + rest[i + 1][j + 1]:
            pairs.append((i, j))
            i, j = i + 1, j + 1
        elif rest[i][j] == _UNPAIRED + rest[i + 1][j]:
            i += 1
        else:
            j += 1
    return pairs
