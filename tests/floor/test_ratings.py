from decimal import Decimal

import pytest

from kiosk.game.edges import edges
from kiosk.pit.projections.rebuilding import rebuild
from kiosk.pit.queries.players import ratings
from tests.floor.test_feed import post
from tests.pit.support import LOST, WON

LADIES = 'side_bets = ["lucky_ladies"];max_bet = 500'
PLAY = "card TS 6H 9D;stand;card KC 8C"


def rating(floor, table, player="12345", edge=None):
    return [each.rating for each in ratings(floor.hear(table).database, edge, None, player)]


def test_a_rating_takes_each_bets_own_edge(rig, floor):
    table = rig(settings=LADIES).do("PLAYER 1 12345")
    for number, stake in enumerate([75] * 120 + [175] * 40):
        table.clock.pass_time(seconds=56)
        table.do(f"post bet 1 {stake};{'side 1 lucky_ladies 5;' * (number % 2)}{PLAY}")
    [found] = rating(floor, table, edge=Decimal("0.75"))
    assert (found.hands, found.staked, found.average_bet, found.side_staked) == (160, 16_000, 100, 400)
    assert (found.theoretical_win, found.net, found.seconds) == (Decimal("218.84"), 15_600, 159 * 56)
    exact = Decimal("98.84") + Decimal(160 * edges(table.rules)[0].percent)
    assert abs(rating(floor, table)[0].theoretical_win - exact) < Decimal("0.011")
    rebuild(floor.database, "T", 0)
    assert rating(floor, table, edge=Decimal("0.75")) == [found]


def test_doubles_insurance_gifts_voids_and_unrecorded_stakes_stay_out_of_the_average(rig, floor):
    table = rig().do("PLAYER 1 12345, PLAYER 2 12345")
    table.do("post bet 1 10;bet 1t 5;bet 2;card 5S TS AH 6D TD;insure 1;double;card 9C;stand;card 7C")
    table.do("post bet 1 50;bet 2 50;card TS;void")
    [found] = rating(floor, table, edge=Decimal(1))
    assert (found.hands, found.unrecorded, found.average_bet, found.net, found.theoretical_win) == (
        *(2, 1, 10, 15),
        Decimal("0.10"),
    )
    assert table.request("PLAYER 1t 7").status == 409


def test_a_late_stake_is_rated_once_and_currencies_stay_apart(rig, floor):
    table = rig().do(f"PLAYER 1 12345, post bet 1;{PLAY}")
    assert rating(floor, table)[0].staked == 0
    table.do("SUM 1 20").clock.pass_time(minutes=1)
    table.do('post set currency = "USD"').do(LOST)
    assert [(each.currency, each.hands, each.net) for each in rating(floor, table)] == [("USD", 1, -25), ("EUR", 1, 20)]


@pytest.mark.parametrize(
    ("steps", "players"),
    [
        (WON, {"1a": "007A"}),
        (f"post bet 2 10;{PLAY}", {}),
        ("post bet 2 10;void", {"1a": "007A"}),
        ("BOXES 2, BOXES 1 2", {}),
        ("PLAYER 1 OFF", {}),
        ("PLAYER 1 8", {"1a": "8"}),
        ("PLAYER 3 8, BOXES 1 5, BOXES 1 3 5", {"1a": "007A", "3a": "8"}),
        ("TS, PLAYER 3b 8, 6H 9D KC 8C, PAY", {"1a": "007A", "3b": "8"}),
        (f"TS, PLAYER 3b 8, 6H 9D KC 8C, PAY, {WON}", {"1a": "007A"}),
    ],
)
def test_a_number_holds_until_its_box_empties(rig, steps, players):
    table = rig().do("PLAYER 1 007a").do(WON).do(steps)
    table.restart()
    assert table.table.state.players() == players
    assert "007A" not in str(table.view("display"))


def test_a_new_player_is_not_given_the_wait_before_they_sat_down(rig, floor):
    table = rig().do("PLAYER 1 111").do(WON)
    table.clock.pass_time(minutes=6)
    table.do("PLAYER 2 222, post bet 1 10;bet 2 10;card TS TD 6H 9D 9C;stand;stand;card KC 8C")
    assert [rating(floor, table, player)[0].seconds for player in ("111", "222")] == [360, 26]


def test_a_number_ends_with_the_table_and_a_finished_round_keeps_its_own(rig):
    table = rig().do("PLAYER 1 111, 1, TS 6H 9D KC 8C")
    assert table.request("PLAYER 1 222").status == 409
    table.do("PAY").table.set_closed(True, "test")
    assert (table.table.state.last.players, table.table.state.players()) == ({"1a": "111"}, {})


@pytest.mark.parametrize(("key", "status"), [("1 Smith", 400), ("1 12-34", 400), (f"1 {10**32}", 400), ("9 1", 409)])
def test_a_name_is_no_players_number(rig, key, status):
    assert rig().request(f"PLAYER {key}").status == status


def test_a_rating_over_http_and_as_csv(desk):
    kiosk = desk(rating_edge=Decimal("0.75"))
    assert kiosk.call("/api/v1/players/12345", role="pit").status_code == 404
    assert "/pit/players" not in kiosk.call("/pit", role="pit").text
    kiosk.call("/api/v1/tables/BJ-1/keys", "PLAYER 1 12345")
    post(kiosk, f"bet 1 100;{PLAY}")
    wanted = {"hands": 1, "staked": "100.00", "average_bet": "100.00", "net": "100.00", "theoretical_win": "0.75"}
    assert kiosk.call("/api/v1/players/12345", role="pit").json.items() >= wanted.items()
    spans = ["first=2020-01-01", "last=2020-01-01", "first=2020-01-01&last=2999-01-01"]
    assert [kiosk.call(f"/api/v1/players/12345?{span}", role="pit").status_code for span in spans] == [200, 404, 200]
    assert "edge at 0.75%" in kiosk.call("/pit/players", role="pit").text
    assert kiosk.call("/pit/players/ratings.csv?language=fr", role="pit").text.endswith(";100,00;0,75\r\n")
