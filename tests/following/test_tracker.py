"""Observations in, rounds out, through the real tracker and a real table. No picture is involved."""

import copy

import pytest

from hardware.camera.tracking.tracker import start, track
from tests.following.scene import BOTH, UP
from tests.night.camera import CARD, ZONES, first_place, footprint, next_place


def test_tracking_changes_nothing_that_it_is_given(scene):
    table = scene().lay("1=TS 0=7H")
    before, _ = track(start(ZONES), table.observation())
    told = copy.deepcopy([card.sighting() for card in before.cards])
    seen = table.take("TS").lay("2=5D").observation()
    assert track(before, seen)[1] == track(before, seen)[1] != []
    assert [card.sighting() for card in before.cards] == told


def test_the_banks_card_at_the_peeking_device_does_not_end_the_round(scene):
    table = scene("las-vegas").deal("1=9S 2=8C 0=KH 1=9D")
    table.take("KH").lay("2=TC").film(1)
    assert table.rig.felt == {1: "9S 9D", 2: "8C TC", "bank": "KH ??"}
    table.lay("0=KH", first_place(0)).film().deal("0=7C")
    assert table.sweep().last["hands"] == {"1": [["9S", "9D"]], "2": [["8C", "TC"]], "bank": [["KH", "7C"]]}


def test_a_pale_hand_that_rests_on_the_up_card_before_a_slow_peek_is_no_card(scene):
    table = scene("las-vegas").deal("1=9S 0=AH 1=9D")
    table.cards["hand*"] = footprint(first_place(0) + (1 - 0.7j) * CARD)  # its arm is beyond the picture
    table.film(2).take("hand*").move("AH", by := (1.1 - 0.6j) * CARD).film(2).move("AH", -by).film().deal("0=7C")
    assert table.ends() == ["1: 9S 9D, bank: AH 7C"]


def test_a_sleeve_that_rests_by_the_banks_card_is_not_two_cards(scene):
    table = scene().deal("1=9S 0=7H 1=9D")
    table.cards |= {f"cuff{n}*": footprint(first_place(0) + 1.15 * n * CARD) for n in (1, 2)}
    assert table.film(2).take("cuff1*", "cuff2*").film().deal("0=KC").ends() == ["1: 9S 9D, bank: 7H KC"]


def test_pale_chips_by_a_hands_first_card_are_no_card(scene):
    table = scene().lay("4=9S", first_place(4) + 2 * UP).film()
    table.cards = {"chips*": footprint(table.cards["9S"].centre + 0.9j * CARD)} | table.cards
    assert table.film(2).deal("0=7H 4=9D 0=KC").ends() == ["4: 9S 9D, bank: 7H KC"]


def test_a_card_under_a_hand_has_not_gone_and_an_equal_card_is_another(scene):
    table = scene().deal("1=5S 0=7H 1=4D")
    table.cover(table.cards["5S"].centre, table.cards["4D"].centre).film(3).cover().film()
    assert table.deal("1=4D' 0=KC").sweep().last["hands"]["1"] == [["5S", "4D", "4D"]]


def test_cards_that_came_together_are_in_the_hands_direction(scene):
    rig = scene().lay("1=4D 0=7H 1=2S 1=AC 1=3H").film().deal("0=KC").sweep()
    assert (rig.last["hands"]["1"], rig.last["outcome"]) == ([["4D", "2S", "AC", "3H"]], "sure")


def test_which_lies_on_which_outweighs_the_usual_direction(scene):
    table = scene().lay("1=TS 0=7H 1=9D")
    table.on_top = {("9D", "TS"): 8}
    assert table.film().deal("0=KC").sweep().last["hands"]["1"] == [["9D", "TS"]]


@pytest.mark.parametrize(("devices", "doubt"), [(("camera",), "cannot tell whether"), (BOTH, "")])
def test_an_order_that_nothing_shows_is_check_unless_the_shoe_gives_it(scene, devices, doubt):
    table = scene(devices=devices).lay("1=9D 0=7H").lay("1=TS", first_place(1) + 0.5 * CARD).film().deal("0=KC")
    assert doubt in table.rig.check
    assert (table.sweep().last is None) == bool(doubt)


@pytest.mark.parametrize(("settings", "settles"), [("", True), ('side_bets = ["21+3"]', False)])
def test_an_up_card_that_was_never_seen_alone_is_check_only_if_a_sum_hangs_on_it(scene, settings, settles):
    rig = scene("las-vegas", settings=settings).deal("1=TS 1=9D").lay("0=7H 0=KC").film().sweep()
    assert (rig.last is not None, "cannot tell whether" in rig.check) == (settles, not settles)


def test_the_banks_row_is_put_in_an_order_that_the_rules_allow(scene):
    table = scene("las-vegas").deal("1=TS 0=JD 1=9D").lay("0=7H").lay("0=4C").film()
    assert table.sweep().last["hands"]["bank"] == [["JD", "4C", "7H"]]


@pytest.mark.parametrize("devices", [("camera",), BOTH], ids=["camera", "both"])
def test_a_double_dealt_face_down_is_read_when_it_is_turned(scene, devices):
    table = scene(devices=devices)
    table.rig.do("STAKE 1 10, STAKE 2 10")
    table.deal("1=6S 2=TD 0=7H 1=5D 2=6C").lay("1=9Cv", degrees=90).film(1).deal("2=KS").film(1)
    rig = table.take("TD", "6C", "KS").film(2).deal("0=KC").film(2).rig
    assert (rig.check, rig.felt[1], rig.view()["prompt"]) == ("", "6S 5D ??", "Turn the card on box 1")
    assert (rig.payout("1a"), rig.payout("2a")["amount"]) == (None, "10.00")
    assert not table.shows("9C")
    place = table.cards["9Cv"].centre
    table.take("9Cv").film().lay("1=9C!", place + 10, 5).film()
    assert table.sweep().last["net"] == {"1a": "20.00", "2a": "-10.00"}


def test_a_double_that_is_never_turned_is_check(scene):
    rig = scene().deal("1=6S 0=7H 1=5D").lay("1=9Cv", degrees=90).film(1).deal("0=KC").sweep()
    assert (rig.last, "cleared before" in rig.check) == (None, True)


def test_a_split_keeps_its_box_when_a_hand_lies_in_the_next_zone(scene):
    table = scene().lay("2=8S", first_place(2) + 2.4 * CARD).film().deal("0=7H 2=8D")
    table.move("8D", 1.7 * CARD - UP).film()
    table.lay("2=TC", table.cards["8D"].centre + UP).film().lay("2=9H", table.cards["8S"].centre + UP).film()
    assert table.deal("0=KC").sweep().last["hands"] == {"2": [["8D", "TC"], ["8S", "9H"]], "bank": [["7H", "KC"]]}


def test_a_split_hands_bust_does_not_come_back_as_the_other_hands_cards(scene):
    table = scene().deal("2=3C 0=7H 2=3H")
    table.move("3H", -1.6 * CARD - UP).film()
    table.lay("2=3H'", table.cards["3C"].centre + UP).film().deal("2=9D 2=KD").take("3C", "3H'", "9D", "KD").film(2)
    table.lay("2=3C", table.cards["3H"].centre + UP).film().deal("2=AS 0=KC")
    assert table.ends() == ["2: 3C 3H 9D KD | 3H 3C AS, bank: 7H KC"]


def test_a_split_that_is_first_seen_finished(scene):
    table = scene("las-vegas").lay("2=8S 0=7H 2=TC").lay("2=8D", first_place(2, 1)).lay("2=9H").film()
    assert table.deal("0=KC").sweep().last["hands"]["2"] == [["8S", "TC"], ["8D", "9H"]]


def test_rounds_with_no_empty_table_between_them_are_told_apart(scene):
    table = scene().lay("1=4D 0=TC").still().lay("1=6C 1=TC' 0=9D").still()
    table.take().lay("1=TH 0=4H").still().lay("1=JS 0=JD 0=7H").still().sweep()
    assert [round["hands"]["1"] for round in table.rig.exported()] == [[["4D", "6C", "TC"]], [["TH", "JS"]]]


def test_a_hand_in_the_place_of_the_last_rounds_is_not_mixed_with_it(scene):
    table = scene().lay("1=AC 0=4C 1=6C 1=3C").still().take().lay("1=8C", first_place(1) + UP / 2)
    assert (
        table.lay("1=AD", first_place(1) + 1.6 * UP).lay("0=TC").still().lay("0=9S").still().sweep().last["round"] == 2
    )
    assert table.rig.last["hands"]["1"] == [["8C", "AD"]]


def test_the_shoe_may_be_ahead_of_a_sweep_that_the_camera_missed(scene):
    table = scene(devices=BOTH).deal("1=TS 0=7H 1=9D 0=KC").take().deal("1=AS 0=5H 1=KD")
    assert ([round["round"] for round in table.sweep().exported()], table.rig.alerts()) == ([1, 2], [])


@pytest.mark.parametrize(("moving", "net"), [(True, {"1a": "-5.00"}), (False, None)])
def test_a_hand_that_vanishes_between_two_stills_may_have_bust_and_is_no_surrender(scene, moving, net):
    table = scene("las-vegas")
    table.rig.do("STAKE 1 10")
    rig = table.deal("1=TS 0=9H 1=6D").film(2, moving=moving).take("TS", "6D").film(2, moving=moving).sweep()
    assert (rig.last and rig.last["net"]) == net


def test_a_box_under_an_arm_while_the_bank_plays_is_check_until_it_shows(scene):
    table = scene().deal("1=TS 0=7H 1=2D")
    table.cover(table.cards["2D"].centre + UP).lay("1=8C").film(2).deal("0=KC")
    assert "hidden" in table.rig.check
    assert table.cover().film().sweep().last["hands"]["1"] == [["TS", "2D", "8C"]]


def test_a_card_of_the_bank_under_a_wrist_is_check(scene):
    table = scene().deal("1=TS 0=TH 1=9D")
    table.hands = [footprint(next_place(0, table.cards["TH"])).corners(1.1)]
    table.lay("0=2C 0=8S").film()
    assert (table.rig.payout("1a"), "hidden" in table.rig.check) == (None, True)


def test_a_card_that_is_only_held_over_the_table_is_no_part_of_the_round(scene):
    table = scene().deal("1=TS 0=7H 1=9D").lay("1=5C")
    table.cover(table.cards["5C"].centre + 1.4 * CARD).film().take("5C").cover().film()
    assert table.deal("0=KC").sweep().last["hands"]["1"] == [["TS", "9D"]]


@pytest.mark.parametrize(("card", "doubt"), [("5C?", "not sure of 5C"), ("5C*", "face is not known")])
def test_a_card_that_cannot_be_read_is_check_alone_and_named_by_a_shoe(scene, card, doubt):
    steps = f"1=TS 0=7H 1=2D 1={card} 0=KC"
    assert doubt in scene().deal(steps).sweep().check
    assert scene(devices=BOTH).deal(steps).sweep().last["hands"]["1"] == [["TS", "2D", "5C"]]


@pytest.mark.parametrize(("degrees", "net"), [(4, "10.00"), (86, "20.00")])
def test_a_washed_out_card_is_a_double_only_if_it_lies_across(scene, degrees, net):
    table = scene(devices=BOTH)
    table.rig.do("STAKE 1 10")
    rig = table.deal("1=6S 0=7H 1=5D").lay("1=9C*", degrees=degrees).film().deal("0=KC").sweep()
    assert rig.last["net"] == {"1a": net}


def test_a_card_that_is_read_as_two_faces_is_in_doubt(scene):
    table = scene().deal("1=TS 0=7H 1=9D")
    table.cards["6D"] = table.cards.pop("9D")
    assert "not sure of 6D" in table.film().deal("0=KC").sweep().check


@pytest.mark.parametrize("devices", [("camera",), BOTH], ids=["camera", "both"])
def test_after_a_restart_the_round_is_picked_up_from_the_felt(scene, devices):
    table = scene(devices=devices).deal("1=TS 2=5C 0=7H 1=6D 2=4H 1=KD").film(2).take("TS", "6D", "KD").film()
    rig = table.restart().move("5C", 9).film().deal("2=9S 0=KC").rig
    assert "restarted" in rig.check
    assert rig.do("CONFIRM").view()["certainty"] == "sure"
    assert table.sweep().last["hands"] == {"1": [["TS", "6D", "KD"]], "2": [["5C", "4H", "9S"]], "bank": [["7H", "KC"]]}


def test_a_restart_that_outlasts_the_round_does_not_mix_it_with_the_next(scene):
    table = scene().deal("1=TS 0=7H 1=2D").take().lay("1=9C 0=5H 1=KD").restart().film()
    assert table.rig.felt == {1: "9C KD", "bank": "5H"}
    assert (table.rig.table.state.last.outcome, table.rig.exported()) == ("not_followed", [])


@pytest.mark.parametrize(("laid", "moved", "net"), [(90, 10, "20.00"), (0, 60, "10.00")])
def test_a_card_that_is_turned_round_after_the_bank_has_played_changes_no_bet(scene, laid, moved, net):
    table = scene()
    table.rig.do("STAKE 4 10")
    table.deal("4=6S 0=7H 4=5D").lay("4=9C", degrees=laid).film().deal("0=KC").film(2).move("9C", 0, moved).film()
    assert table.sweep().last["net"] == {"4a": net}


def test_two_tens_are_no_split_if_dealt_side_by_side_or_spread_to_be_paid(scene):
    beside = scene().deal("4=TS 0=7H").lay("4=KD", first_place(4) + 1.15 * CARD).film().deal("0=KC")
    spread = scene().deal("4=TS 0=7H 4=KD 0=KC").film(2).move("KD", 1.1 * CARD).film()
    assert beside.ends() == spread.ends() == ["4: TS KD, bank: 7H KC"]


def test_a_hit_that_is_the_first_card_to_be_swept_still_counts(scene):
    assert scene().deal("4=TS 0=7H 4=2D 4=8C* 0=KC").film(2).take("8C*").film(0.25).ends() == ["CHECK"]
    table = scene().deal("4=TS 0=7H 4=2D").lay("4=8C")
    table.cover(table.cards["8C"].centre + 1.6 * CARD).film(2).deal("0=KC").film(2).take("8C").film(0.25)
    assert table.ends() == ["4: TS 2D 8C, bank: 7H KC"]


def test_pale_chips_paid_beside_a_hand_are_no_card(scene):
    table = scene().deal("4=TS 0=7H 4=9D 0=KC").lay("4=2C*", first_place(4) - 0.8 * CARD).film(2)
    assert table.ends() == ["4: TS 9D, bank: 7H KC"]


def test_something_unread_beside_the_up_card_does_not_turn_the_hole_card(scene):
    table = scene("las-vegas", BOTH).deal("4=TS 0=TH 4=6D 0=8C*").film(1).take("TH", "8C*").film(0.5)
    assert not table.shows("8C")
    table = scene("las-vegas", BOTH).deal("4=TS 0=7H 4=6D")
    table.rig.do("KC")
    assert not table.move("7H", 6.5 * CARD).film(2).shows("KC")


def test_boxes_that_are_seen_after_the_banks_card_are_of_its_round(scene):
    table = scene().deal("0=7H").lay("4=TS 4=9D").film().deal("0=KC")
    assert table.ends() == ["4: TS 9D, bank: 7H KC"]


def test_a_pair_in_the_air_as_it_is_split_is_not_shown_as_surrendered(scene):
    table = scene("las-vegas").deal("4=7D 0=6S 4=7C").take("7D", "7C").film(0.5)
    assert table.rig.payout("4a") is None
    assert table.film(0.5).rig.payout("4a") is not None


def test_a_split_card_that_is_read_before_its_old_place_is_seen_free_is_one_card(scene):
    table = scene().deal("4=7H 0=7D 4=7S")
    table.cards["2C*"] = table.cards["7S"]  # the other seven, unread as it is pushed across that place
    table.move("7S", -1.7 * CARD).film(0.25).take("2C*").film()
    table.lay("4=TC", first_place(4) + UP).film().lay("4=9C", table.cards["7S"].centre + UP).film()
    assert table.deal("0=KC").ends() == ["4: 7H TC | 7S 9C, bank: 7D KC"]


def test_no_result_shows_while_a_card_in_the_banks_row_has_yet_to_be_read(scene):
    table = scene("las-vegas").deal("4=TS 0=KS 4=9D").lay("0=2H* 0=QS").film(0.25)
    assert table.rig.payout("4a") is None
