"""A short night, and proof that each of its checks fails when the kiosk is broken on purpose."""

from decimal import Decimal
from functools import cache

import pytest

from hardware.sightings import SeenStack
from kiosk.following import doubts, follower
from kiosk.following.felt import Felt
from kiosk.following.sightings import together
from kiosk.journal.journal import Journal
from kiosk.pit.projections import feed, filing
from kiosk.pit.projections.projector import Projector
from kiosk.pit.sync import forwarder
from kiosk.table import lifecycle
from kiosk.table.actions import keys
from tests.night import croupier
from tests.night.chips import Chips
from tests.night.floor import night


def test_a_short_night_keeps_every_promise():
    tally, failures = night(seed=1, rounds=5)
    assert failures == []
    both = tally["shoe+camera"] + tally["shoe+camera+chips"]
    assert both["fault-free: CHECK"] < both["fault-free"] / 20
    assert both["after CHECK: sure"] > both["after CHECK: not_followed"] + both["after CHECK: void"] > 0
    assert both["pit: answers lost"] > 0


def test_chips_that_are_misread_are_caught(monkeypatch):
    assert night(seed=3, rounds=2, tables=[10]).failures == []
    monkeypatch.setattr(
        Chips, "_read", lambda _, stack: SeenStack(round(70 * stack.at.real), (*stack.chips, Decimal(1)))
    )
    assert "as sure" in "\n".join(night(seed=3, rounds=2, tables=[10]).failures)


def test_a_seed_gives_a_table_the_same_night_alone_or_among_others(capsys):
    stories = []
    for tables in ([4], [4, 8]):
        night(seed=2, rounds=4, tables=tables, trace=[4])
        stories.append(capsys.readouterr().out)
    assert "screen" in stories[0]
    assert stories[1].startswith(stories[0])


def hear_no_dispute(patch):
    patch.setattr(follower, "bring_together", lambda *told, **more: together.bring_together(*told, **more) and [])


def doubt_everything(patch):
    patch.setattr(doubts, "open_gaps", lambda follower, has_device: ["floor"] * follower.felt.complete)


def never_give_up(patch):
    doubt_everything(patch)
    patch.setattr(lifecycle, "give_up", lambda *_: None)
    patch.setattr(keys.referee, "void", lambda draft: None)


def publish_the_hole_card(patch):
    def deal_card(felt, card, boxes, real=Felt.deal_card):
        real(felt, card, boxes)
        felt.shown.add(card.seq)

    patch.setattr(Felt, "deal_card", deal_card)


def send_sealed_cards(patch):
    patch.setattr(forwarder.Forwarder, "_live", lambda _, state: {"view": {"sealed": list(state.sealed.values())}})


def answer_without_writing(patch):
    def append(journal, table, entries, *more, real=Journal.append, **named):
        real(journal, table, [entry for entry in entries if entry.kind != "stake"], *more, **named)

    patch.setattr(Journal, "append", append)


def drop_rounds_at_the_pit(patch):
    patch.setattr(Projector, "file", lambda ledger, entry, real=Projector.file: entry.round == 2 or real(ledger, entry))


def drop_a_line_of_the_feed(patch):
    patch.setattr(
        feed, "add_round", lambda connection, entry, real=feed.add_round: entry.round == 2 or real(connection, entry)
    )


def miscount_the_reports(patch):
    patch.setattr(filing, "_tally", lambda connection, row, sign, real=filing._tally: real(connection, row, 2 * sign))


def failures_with(*faults):
    """Those of a few rounds, each with these faults halfway."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(croupier, "choose", lambda dice, dealt, witnesses: {len(dealt.moves) // 2: [*faults]})
        return night(seed=3, rounds=8, tables=[1]).failures


failures_unbroken = cache(failures_with)


@pytest.mark.parametrize(
    ("sabotage", "faults", "failure"),
    [
        (hear_no_dispute, ["camera misreads"], "shown as sure"),
        (doubt_everything, [], "a round with no fault ended as"),
        (never_give_up, [], "could not be resolved"),
        (publish_the_hole_card, [], "is face down, and is in a"),
        (send_sealed_cards, [], "is in a report to the pit"),
        (answer_without_writing, [], "acknowledged entries were lost"),
        (drop_a_line_of_the_feed, [], "the feed does not have each revision once"),
        (miscount_the_reports, [], "the reports are not the journal's"),
        (drop_rounds_at_the_pit, [], "each round exactly once"),
    ],
)
def test_a_broken_kiosk_is_caught(monkeypatch, sabotage, faults, failure):
    assert failures_unbroken(*faults) == []
    sabotage(monkeypatch)
    assert failure in "\n".join(failures_with(*faults))
