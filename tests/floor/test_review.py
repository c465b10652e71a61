from decimal import Decimal

import pytest

from kiosk.accounts.calendar import Span
from kiosk.accounts.review import Departure, Point, departures, following, true_count
from kiosk.formats.rules_file import preset
from kiosk.game.script import parse_line
from kiosk.pit.queries.shoes import Subject, review
from tests.benchmarks.review import flagged
from tests.floor.players import Seated
from tests.floor.test_feed import post
from tests.support import lines

ALWAYS = Span(0, 2**40)


def test_the_correlation_and_the_count():
    pairs = zip([0, -1, 1, 2, 3, 4, -2, 0], [25, 25, 25, 100, 150, 200, 25, 25], strict=True)
    assert round(following([Point(count, Decimal(stake)) for count, stake in pairs]), 2) == 0.98
    assert following([Point(count, Decimal(5)) for count in range(9)]) == 0
    assert true_count(preset("france"), ["2S"] * 12 + ["AS", "KS"] + ["8S"] * 38) == 2
    assert true_count(preset("spanish-21"), preset("spanish-21").deck) == pytest.approx(0)


def test_departures_are_the_players_own():
    script = (
        "bet 1 5;bet 2 5;bet 3 5;card TS TH 9C AD 6S KH 7C;insure 1;insure 3;stand;split;card 9S;stand;card 9H;stand"
    )
    moves = [move for line in lines(script + ";stand") for move in parse_line(line)]
    assert list(departures(preset("france"), moves, ["1a", "2a"])) == [
        Departure(("TS", "6S"), "AD", "", "insure"),
        Departure(("TS", "6S"), "AD", "hit", "stand"),
        Departure(("TH", "KH"), "AD", "stand", "split"),
    ]


def test_those_who_count_are_flagged_and_others_are_not():
    assert (flagged(range(20), True) >= 0.85, flagged(range(20), False)) == (True, 0)


def test_only_finished_shoes_are_read_and_as_they_were_dealt(rig, floor):
    table, finished, in_play = rig().do("PLAYER 1 7"), [], []
    for moves, laid in Seated(table.rules, 1, True).rounds(45):
        if moves[0].verb == "shuffle":
            finished, in_play = finished + in_play, []
        in_play.append(laid)
        table.do("post " + ";".join(map(str, moves)))
    floor.hear(table)
    assert finished and in_play
    for subject in (Subject("7"), Subject(None, "T", "1a")):
        found = review(floor.journal, subject, ALWAYS)
        assert (found.laid, found.flagged) == (finished, False)
    assert review(floor.journal, Subject("8"), ALWAYS).laid == []


@pytest.mark.parametrize(("settings", "then"), [("", "shuffle unseen"), ("continuous_shuffler = true", "shuffle")])
def test_a_shoe_that_may_not_have_ended_and_a_shuffling_machine_are_passed_over(rig, floor, settings, then):
    play = "bet 1 10;card TS 6H 9D;stand;card KC 8C"
    table = rig(settings=f"burn_cards = 0;{settings}").do(f"PLAYER 1 7, post shuffle;{play};{play};{then};{play}")
    assert review(floor.hear(table).journal, Subject("7"), ALWAYS).laid == []


def test_the_page_needs_a_hundred_rounds_names_nobody_a_counter_and_is_logged(desk):
    kiosk = desk()
    kiosk.call("/api/v1/tables/BJ-1/keys", "PLAYER 1 7")
    rounds, pages = Seated(preset("france"), 2, True).rounds(125), []
    for count in (60, 65):
        post(kiosk, ";".join(str(move) for _ in range(count) for move in next(rounds)[0]))
        pages.append(kiosk.call("/pit/review?player=7", role="surveillance").text)
    assert ("A review needs 100" in pages[0], "chart plot" in pages[0]) == (True, False)
    assert ("Worth a review" in pages[1], pages[1].count("<circle") >= 100) == (True, True)
    assert "counter" not in "".join(pages).lower()
    assert "Reviewed the finished shoes of 7" in kiosk.call("/pit/log", role="surveillance").text
