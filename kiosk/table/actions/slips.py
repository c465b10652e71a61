"""Writing a slip on the table card."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from kiosk.accounts.tray import Slip, TableCard, cards_of, placed
from kiosk.journal.entries import read_as
from kiosk.journal.journal import Journal
from kiosk.phrase import Illegal, say
from kiosk.table import lifecycle
from kiosk.table.draft import Draft

IN_REACH = 1_000  # the latest slips, whose cards can still be put right


def recent_cards(journal: Journal, table: str) -> dict[int, TableCard]:
    return cards_of(read_as(Slip, entry) for entry in reversed(journal.recent(table, "tray", IN_REACH)))


def write(draft: Draft, slips: Iterable[Slip]) -> None:
    """All of them, or none."""
    cards, written = recent_cards(draft.journal, draft.state.table), []
    for slip in slips:
        if slip.kind in ("opener", "closer") and slip.card in (0, max(cards, default=0)):
            lifecycle.meet(draft, "next wager")
            if draft.follower.begun or draft.state.reopened:
                raise Illegal("the tray is counted between rounds: finish this one first")
        time = min(slip.time or draft.time, draft.time)
        slip = replace(slip, time=time, round=draft.state.number, currency=draft.state.rules.currency)
        written.append(slip := placed(slip, cards))
        cards |= {slip.card: TableCard([*(cards[slip.card].slips if slip.card in cards else ()), slip])}
    for slip in written:
        draft.write(slip)
        if slip.kind == "void":
            draft.alert("tray", say("Slip {number} was voided: {reason}", number=slip.voids, reason=slip.reason))
        elif slip.kind == "opener" and (before := cards.get(slip.card - 1)):
            _compare(draft, slip, before)
        elif slip.kind == "drop" and awaits_its_drop(cards, slip.card - 1) and cards[slip.card].is_open:
            text = say("A drop went on card {number}, which is open, while the card before has none", number=slip.card)
            draft.alert("tray", text)


def awaits_its_drop(cards: Mapping[int, TableCard], number: int) -> bool:
    return number in cards and not cards[number].standing("drop")


def _compare(draft: Draft, opener: Slip, before: TableCard) -> None:
    if before.currency == opener.currency and before.win is not None and before.total("closer") != opener.total:
        sums = {"opener": opener.total, "closer": before.total("closer")}
        draft.alert("tray", say("The opener of {opener} is not the last closer of {closer}", **sums))
