from datetime import UTC, date
from decimal import Decimal
from functools import partial

import pytest
from msgspec.structs import replace

from kiosk.accounts.calendar import Calendar
from kiosk.accounts.tray import counted, voiding
from kiosk.clock import timestamp
from kiosk.journal.ruling import Ruling
from kiosk.pit.audit import verify
from kiosk.pit.projections.rebuilding import rebuild
from kiosk.pit.queries import takings
from kiosk.pit.queries.reports import Question
from kiosk.table.actions import settled, slips
from tests.pit.support import LOST, WON
from tests.pit.test_forwarding import copy_of, restore
from tests.support import eventually

TRAY = "/api/v1/tables/BJ-1/tray"
OPENER = {"1": 200, "2.50": 120, "5": 400, "25": 320, "100": 150, "500": 40}
CLOSER = {"1": 163, "2.50": 98, "5": 372, "25": 262, "100": 171, "500": 34}
FILLS, CREDIT = ({"25": 200, "100": 100}, {"25": 200, "100": 50, "500": 10}), {"500": 6}


def write(table, kind, chips=None, card=0):
    """`chips` may be an amount, or for a void the slip's number."""
    if kind == "void":
        slip = voiding(chips, "miscounted")
    elif kind in ("drop", "marker"):
        slip = counted(kind, {}, str(chips))
    else:
        slip = counted(kind, chips if isinstance(chips, dict) else {"1": chips}, None)
    return table.table.obey("test", partial(slips.write, slips=[replace(slip, card=card)]))


def sums(floor, table, by=None):
    with floor.hear(table).database.reading() as connection:
        found = takings.closed_cards(connection, Calendar(UTC), Question(date(2030, 1, 1), date(2030, 1, 31)))
    return [line for _, line in takings.grouped(found, by)]


def test_a_gaming_day_by_shift_by_day_and_by_month(rig, floor):
    table = rig()
    table.clock.pass_time(hours=9, minutes=55)  # just before the day opens
    shifts = [
        [("opener", OPENER), ("closer", 41_450), ("drop", 6200)],
        [("opener", 41_450), ("fill", FILLS[0]), ("marker", 5000), ("closer", 35_900), ("drop", 14_300)],
        [("opener", 35_900), ("fill", FILLS[1]), ("credit", CREDIT), ("closer", CLOSER), ("drop", 8500)],
    ]
    for opener, *others in shifts:
        write(table, *opener)
        table.clock.pass_time(hours=8)
        assert {write(table, *slip).status for slip in others} == {200}
    by_shift = [(each.amount("win"), str(each.hold)) for each in sums(floor, table, "shift")]
    assert by_shift == [(2150, "34.7"), (-1250, "-6.5"), (3518, "41.4")]
    for by in ("day", "month", "table"):
        assert [(each.amount("win"), each.amount("drop"), str(each.hold)) for each in sums(floor, table, by)] == [
            (4418, 34_000, "13.0")
        ]
    assert (floor.alerts(), verify(floor.journal, "T").problems) == ([], [])


def test_the_amount_unexplained_follows_a_correction_and_survives_a_rebuild(rig, floor):
    table = rig(settings="max_bet = 5000").do(WON)  # before the card
    write(table, "opener", 20_000)
    table.do("post bet 1 4553;card TS TH 7D;stand;card KC").do(WON).do("PAID 1 35")
    write(table, "closer", 23_418)
    table.do(LOST)
    assert (sums(floor, table)[0].unexplained, sums(floor, table)[0].hold) == (None, None)
    write(table, "drop", 1000)
    [line] = sums(floor, table)
    assert [*map(line.amount, ("win", "due", "mispaid")), line.unexplained] == [4418, 4543, -25, -100]

    record = floor.told(floor.rounds()[1])[0]
    ruling = Ruling(2, record.time, 1, ["bet 1 4453", "card TS TH 7D", "stand", "card KC"], "misread")
    table.table.obey("pit", partial(settled.rule, ruling=ruling, by="pit"))
    assert sums(floor, table)[0].unexplained == 0
    rebuild(floor.database, "T", 0)
    assert sums(floor, table)[0].unexplained == 0


@pytest.mark.parametrize(
    ("round", "share"),
    [
        ("post bet 1;card TS TH 7D;stand;card KC", 75),
        ("STAKE 1 10, TS, PAY, PAY", 75),
        ("post set super_bonus = true;bet 1;card 7S 7H 7S 7S;card TD", 60),
    ],
    ids=["no stake", "not followed", "a jackpot"],
)
def test_without_every_sum_only_the_share_recorded_is_given(rig, floor, round, share):
    table = rig()
    write(table, "opener", 1000)
    table.do(WON).do(WON).do(LOST).do(round)
    write(table, "closer", 1000), write(table, "drop", 0)
    [line] = sums(floor, table)
    assert (line.unexplained, line.recorded_percent, line.hold) == (None, share, None)


def test_a_slip_is_voided_and_kept_and_a_count_is_put_right_after_the_next_card_has_opened(rig, floor):
    table = rig()
    write(table, "opener", 1000), write(table, "fill", 500), write(table, "void", 2)
    table.do(LOST)
    write(table, "closer", 1250), write(table, "drop", 100), write(table, "opener", 925)
    table.do(WON).restart()
    write(table, "void", 4)
    assert sums(floor, table) == []
    write(table, "closer", 925, card=1)
    assert [(each.amount("win"), each.unexplained) for each in sums(floor, table)] == [(25, 0)]
    cards = slips.recent_cards(table.journal, "T")
    assert [[slip.number for slip in card.slips] for card in cards.values()] == [[1, 2, 3, 4, 5, 7, 8], [6]]
    assert [str(alert.text) for alert in floor.alerts()] == [
        "Slip 2 was voided: miscounted",
        "The opener of 925 is not the last closer of 1250",
        "Slip 4 was voided: miscounted",
    ]


def test_a_slip_that_does_not_fit_is_refused(rig):
    table = rig()

    def refusal(*slip):
        return write(table, *slip).body["error"]

    assert "no card is open" in refusal("drop", 5)
    write(table, "opener", 5)
    assert "has its opener" in refusal("opener", 5)
    assert "no slip that stands" in refusal("void", 2)
    assert "there is no card 3" in refusal("fill", 5, 3)
    table.do("1, TS")
    assert "between rounds" in refusal("closer", 5)
    assert "between rounds" in refusal("closer", 5, 1)
    table.do("PAY, PAY"), write(table, "closer", 5)
    assert "no card is open" in refusal("fill", 5)
    assert "has its closer" in refusal("closer", 5)
    assert len(list(table.journal.read("T", "tray"))) == 2


def test_what_a_restore_lost_stays_on_the_pits_sheets_and_counts_for_nothing(rig, floor, tmp_path):
    table = rig()
    write(table, "opener", 1000)
    backup = copy_of(table, tmp_path / "backup")
    for slip in (("fill", 500), ("closer", 1525), ("opener", 1525), ("closer", 1550)):
        table.clock.pass_time(minutes=1)
        write(table.do(LOST) if slip[0] == "closer" else table, *slip)
    floor.hear(table)
    table = restore(backup, table)
    write(table, "closer", 1550), write(table, "fill", 500, 1), write(table, "drop", 0)
    assert [(each.amount("win"), each.unexplained) for each in sums(floor, table, "card")] == [(50, None)]
    assert "Slips 2, 3, 4, 5 were lost in a restore" in str(floor.alerts()[-1].text)
    with floor.database.reading() as connection:
        card = takings.filed_card(connection, "T", None).card
    assert [(slip.number, slip.lost) for slip in card.slips] == [(1, 0), (2, 1), (3, 1), (2, 0), (3, 0), (4, 0)]


def test_rounds_that_a_restore_lost_are_no_part_of_a_later_card(rig, floor, tmp_path):
    table = rig()
    backup = copy_of(table, tmp_path / "backup")
    floor.hear(table.do(LOST).do(LOST))
    table = restore(backup, table)
    table.clock.pass_time(minutes=1)
    write(table, "opener", 1000)
    table.do("CONFIRM").do(WON).do(WON)
    write(table, "closer", 980), write(table, "drop", 0)
    assert sums(floor, table)[0].unexplained == 0


@pytest.mark.parametrize(
    ("steps", "unexplained"),
    [
        ([WON, "PAID 1 35, PAID 1 10", ("closer", 990), ("drop", 0)], 0),
        ([("marker", 500), ("closer", 400)], None),
        ([("void", 1), LOST, ("opener", 1025), ("closer", 1025), ("drop", 0)], None),
        ([("closer", 100), LOST, ("void", 2), ("closer", 1000), ("drop", 0)], None),
        (['post set currency = "USD"', LOST, ("closer", 1000), ("drop", 0)], None),
    ],
    ids=["a mispay put right", "a marker is not the box", "opened again", "closed again", "another currency"],
)
def test_nothing_is_called_unexplained_that_may_not_be(rig, floor, steps, unexplained):
    table = rig()
    for step in [("opener", 1000), *steps]:
        assert table.do(step) if isinstance(step, str) else write(table, *step).status == 200
    assert sums(floor, table)[0].unexplained == unexplained


@pytest.mark.parametrize(("meanwhile", "unexplained"), [([], 0), ([LOST], None)])
def test_a_round_dealt_while_a_closer_came_from_the_pit_is_no_shortage(rig, floor, meanwhile, unexplained):
    table = rig()
    write(table, "opener", 1000)
    table.clock.pass_time(minutes=1)
    closer = replace(counted("closer", {"1": 1000}, None), time=timestamp(table.clock()))
    table.clock.pass_time(minutes=1)
    for round in meanwhile:
        table.do(round)
    table.table.obey("test", partial(slips.write, slips=[closer])), write(table, "drop", 0)
    assert [(each.amount("win"), each.unexplained) for each in sums(floor, table)] == [(0, unexplained)]


def test_a_drop_that_may_be_the_last_cards_alerts_the_pit(rig):
    table = rig()
    write(table, "opener", 5), write(table, "closer", 5), write(table, "opener", 5), write(table, "drop", 5)
    assert table.alerts() == ["tray"]


def test_another_system_posts_the_day(desk):
    kiosk = desk()
    assert kiosk.call(TRAY, role="pit").status_code == 404
    day = [("opener", OPENER), *(("fill", each) for each in FILLS), ("credit", CREDIT)]
    for slip in [*({"kind": kind, "chips": chips} for kind, chips in day), {"kind": "drop", "amount": "34000"}]:
        for _ in range(2):
            reply = kiosk.call(TRAY, json=slip, role="pit", headers={"Idempotency-Key": str(slip)})
            assert (reply.status_code, reply.json["win"]) == (200, None)
    kiosk.call(TRAY, json={"kind": "closer", "chips": CLOSER}, role="pit")
    card = kiosk.call(TRAY, role="surveillance").json
    assert (card["win"], card["drop"], card["hold_percent"]) == ("4418.00", "34000.00", 13.0)
    assert [slip["slip"] for slip in card["slips"]] == [1, 2, 3, 4, 5, 6]
    assert ",4418.00,13.00," in kiosk.call("/pit/cards/cards.csv", role="pit").text


@pytest.mark.parametrize(
    ("slip", "why"),
    [
        ({"kind": "tip"}, "kind"),
        ({"kind": "opener"}, "nothing was counted"),
        ({"kind": "fill", "chips": {"5": 0}}, "nothing was counted"),
        ({"kind": "opener", "chips": {"5": -1}}, "the count of '5'"),
        ({"kind": "opener", "chips": {"5": 1.5}}, "int"),
        ({"kind": "opener", "chips": {"2.5": 1, "2,50": 1}}, "each once"),
        ({"kind": "opener", "chips": {"1,000": 1}}, "ambiguous"),
        ({"kind": "opener", "chips": {"999999999999": 99}}, "at most"),
        ({"kind": "opener", "amount": "5"}, "only a drop"),
        ({"kind": "drop", "amount": "-5"}, "negative"),
        ({"kind": "void", "slip": 1}, "reason"),
    ],
)
def test_a_malformed_slip_is_refused(desk, slip, why):
    reply = desk().call(TRAY, json=slip, role="pit")
    assert (reply.status_code, why in reply.json["error"]) == (400, True)


def test_a_slip_posted_to_the_pit_server_is_written_at_the_table(serve):
    pit = serve(name=None)
    kiosk = serve(pit=pit, shoe=False)
    eventually(lambda: pit.call("/api/v1/tables/BJ-1", role="pit")[0] == 200)
    for _ in range(2):
        status, card = pit.call(TRAY, '{"kind": "opener", "chips": {"2,50": 4}}', "pit", {"Idempotency-Key": "1"})
        assert (status, card["opener"]) == (200, "10.00")
    status, refusal = pit.call(TRAY, '{"kind": "void", "slip": 7, "reason": "spoilt"}', "pit")
    assert (status, "no slip that stands" in refusal["error"]) == (409, True)
    assert kiosk.call(TRAY, role="pit")[1] == card
    assert Decimal(card["slips"][0]["total"]) == 10
