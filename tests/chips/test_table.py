"""What a table makes of the stacks on its spots. No pictures are involved."""

from collections import Counter
from decimal import Decimal

import pytest

from hardware.sightings import SeenStack, SpotNews, SpotSeen
from kiosk.pit.audit import verify
from tests.chips.sitting import sitting
from tests.support import FLOOR
from tests.table.test_witnesses import Watched

PAIRS = 'side_bets = ["perfect_pairs"]'


class Staked(Watched):
    """Besides cards and keys, steps such as `1a: 25+5 30 ?`: the stacks now on a spot, of which `?` is unsure."""

    def do(self, steps):
        for step in steps.split(", "):
            spot, is_chips, stacks = step.partition(":")
            if is_chips:
                chips = [tuple(map(Decimal, stack.split("+"))) if stack != "?" else () for stack in stacks.split()]
                seen = SpotSeen(spot, tuple(SeenStack(80 * at, stack) for at, stack in enumerate(chips)))
                self.rig.table.hear("chips", SpotNews(seen, picture=step.encode()))
            elif step.startswith("hand "):
                self.rig.table.hear("chips", SpotNews(self.rig.table.state.spots.news[step[5:]].seen, clear=False))
            else:
                super().do(step)
        return self.rig

    @property
    def pictures(self):
        return {each.why: each.jpeg.decode() for each in self.rig.table.state.spots.snapshots}


@pytest.fixture
def staked(rig):
    def table(rules="france", settings="", cards="shoe"):
        return Staked(rig(rules, f"min_bet = 5; max_bet = 500; smallest_chip = 0.5; {settings}", (cards, "chips")))

    return table


def test_the_stakes_at_the_first_card_are_the_rounds_and_say_which_boxes_play(staked):
    table = staked(settings=PAIRS)
    rig = table.do("BOXES 1 2, 1a:, 2a: 5, 2a: 25+5+5, 2b: 5, 2a perfect_pairs: 5, 4a: ?")
    assert [(each["value"], each["chips"]) for each in rig.view()["boxes"][1]["seen"]["2a"]] == [
        ("25.00", 1),
        ("5.00", 2),
    ]
    table.do("BOXES 2 4, TS 9C 7H TH 9D TD, PAY")
    assert rig.last["net"] == {"2a": "65.00", "2b": "5.00", "4a": None}
    assert (rig.table.state.last.seen, rig.last["late"], rig.alerts()) == (["2a", "2a perfect_pairs", "2b"], [], [])
    assert table.do("SUM 4a 10").last["net"]["4a"] == "10.00"
    assert table.do("2a:, 2b:, 2a perfect_pairs:, 4a:, 1a: 5, TS").felt == {1: "TS"}
    assert rig.exported()[0]["net"]["2a"] == "65.00"
    assert verify(rig.journal, "T").problems == []


@pytest.mark.parametrize("told", ["STAKE 1 20", "post bet 1 20"])
def test_a_keyed_or_posted_stake_overrides_and_a_sure_difference_is_check(staked, told):
    table = staked()
    rig = table.do(f"1a: 25, {told}, TS 7H TH TD")
    assert (rig.check, rig.payout("1a")) == ("The chips of 1a show 25, not 20", None)
    assert table.do("CONFIRM, PAY").last["net"] == {"1a": "20.00"}
    assert rig.table.state.last.seen == []
    assert table.do(f"1a: ?, {told}, TS").check == ""


def test_rekeying_a_seen_stake_is_a_change(staked):
    rig = staked().do("1a: 25, TS, STAKE 1 50")
    assert (rig.alerts(), rig.check) == (["changed"], "The chips of 1a show 25, not 50")
    assert rig.do("STAKE 1 25").check == ""


def test_a_stake_outside_the_limits_has_no_sum_until_the_floor_takes_it(staked):
    rig = staked().do("1a: 500+100, TS 7H TH TD")
    assert (rig.alerts(), rig.payout("1a")["amount"]) == (["outside_limits"], None)
    assert rig.do("STAKE 1 600", FLOOR).payout("1a")["amount"] == "600.00"


def test_a_stake_that_is_being_put_down_at_the_first_card_counts_and_a_later_one_does_not(staked):
    rig = staked().do("1a: 5, 2a: 5, hand 1a, hand 2a, TS, 1a: 25, 9C 7H TH, 2a: 5+100, 9D TD, PAY")
    assert (rig.last["net"], rig.alerts()) == ({"1a": "25.00", "2a": None}, ["changed"])


@pytest.mark.parametrize(("then", "net"), [("TH", None), ("1a: 25 25, TH", "50.00")])
def test_a_stake_that_was_under_a_hand_at_the_first_card_has_no_sum_until_it_is_seen_again(staked, then, net):
    assert staked().do(f"1a: 25 25, hand 1a, TS 7H, {then}, TD, PAY").last["net"] == {"1a": net}


def test_chips_on_a_spot_that_the_rules_lack_are_no_bet(staked):
    rig = staked(settings="boxes = 6; bettors_per_box = 1").do("1a: 10, 1b: 10, 7a: 10, TS 7H TH TD, PAY")
    assert rig.last["net"] == {"1a": "10.00"}


def test_a_double_that_is_made_once_its_card_shows_alerts_and_is_not_sure(staked):
    rig = staked(cards="camera").do("1a: 10, 1=6S 0=7H 1=5D 1=TC, 1a: 10 10, 0=TD")
    assert (rig.view()["certainty"], rig.payout("1a")["amount"]) == ("presumed", "20.00")
    assert rig.alerts() == ["changed"]


def test_a_crosswise_bust_is_not_sure_to_lose_twice_until_its_second_stack_is_seen(staked):
    table = staked(cards="camera")
    assert table.do("1a: 10, 2a: 10, 1=TS 2=9C 0=7H 1=6D 2=9D 1=KC+").view()["certainty"] == "presumed"
    table = staked(cards="camera")
    assert table.do("1a: 10, 2a: 10, 1=TS 2=9C 0=7H 1=6D 2=9D, 1a: 10 10, 1=KC+").view()["certainty"] == "sure"


def test_what_a_split_hands_21_was_paid_is_no_double_of_the_other(staked):
    table = staked("spanish-21", cards="camera")
    table.do("1a: 10, 1=AC 0=7D 1=AS, 1a: 10 10, apart 1, 1=QS@1, 1a: 10 10 10, 1=6C@2 1=KH 0=8S 0=5D")
    assert table.rig.payout("1a") is None
    assert table.do("CONFIRM, sweep").last["net"] == {"1a": "0.00"}


def test_insurance_that_is_read_just_after_the_peek_is_lost_all_the_same(staked):
    steps = "1a: 10, 1a insurance:, TS AH TH 8D, CONFIRM, PEEK, 1a insurance: 5, 1a insurance:, BANK, PAY"
    assert staked("las-vegas").do(steps).last["net"] == {"1a": "5.00"}


def test_insurance_that_came_and_went_while_the_up_card_was_hidden_is_not_forgotten(rig):
    table = Staked(rig("france", "", ("shoe", "camera", "chips")))
    table.do("1a: 10, 1a insurance:, 1=9H, AS, 1=8C, 4D, 1a insurance: 5, 1a insurance:, 2D, 0=AS! 0=4D! 0=2D!")
    assert table.rig.check == "Check the insurance of 1a against its chips"


def test_a_payment_before_bank_is_pressed_turns_up_no_card_of_the_next_round(staked):
    rig = staked("las-vegas").do("1a: 10, TS 7H TH TD, CONFIRM, 1a: 10 10, 2S 9H 3C KD")
    assert rig.felt == {1: "TS TH", "bank": "7H ??"}


def test_what_a_camera_saw_before_it_failed_stands(staked):
    rig = staked(cards="camera").do("1a: 10, 1b: 5, 1=6S 0=7H 1=5D, 1a: 10 10, 1=9C+ 0=TD")
    rig.table.hear("chips", "lost")
    assert (rig.payout("1b")["amount"], rig.view()["certainty"]) == ("5.00", "presumed")


def test_a_split_may_be_paid_before_its_loser_is_taken(staked):
    table = staked()
    rig = table.do("1a: 10, 9S 8H 9D, 1a: 10 10, 8C TC TD, PAY, 1a: 10 10 10, 1a: 10 10, 1a:, 9S")
    assert (rig.last["net"], rig.alerts()) == ({"1a": "0.00"}, [])


def test_a_card_that_is_burned_after_all_fixes_no_stake(staked):
    rig = staked().do("1a:, 9S, BURN, 1a: 25, TS 7H TH TD, PAY")
    assert (rig.last["net"], rig.alerts()) == ({"1a": "25.00"}, ["burn"])


@pytest.mark.parametrize(
    ("play", "hands", "net"),
    [
        ("6S 7H 5D, 1a: 10 10, 9C TD", [["6S", "5D", "9C"]], "20.00"),
        ("6S 7H 5D, hand 1a, 9C, 1a: 10 10, TD", [["6S", "5D", "9C"]], "20.00"),  # read only once its card was out
        ("6S 7H 5D, 1a: 10 5, 1a: 10 5+5, 9C TD", [["6S", "5D", "9C"]], "20.00"),
        ("TS 7H 2D, 1a:, 1a: 10, 7C TD", [["TS", "2D", "7C"]], "10.00"),  # lifted, and put back
        ("TS 7H 2D, 1a: 10 10, hand 1a, 7C, 1a: 10, TD", [["TS", "2D", "7C"]], "10.00"),
        ("5S 7H 5D, 1a: 10 10, 9C TD", [["5S", "5D", "9C"]], "20.00"),
        ("TS 7H TH, 1a: 10 10, 9C 9D TD", [["TS", "9C"], ["TH", "9D"]], "20.00"),
        ("8S 7H 8D, 1a: 10 10, TC 3D, 1a: 10 10 10, 9C TD", [["8S", "TC"], ["8D", "3D", "9C"]], "30.00"),
        ("8S 7H 8D, 1a: 10 10, 6C KD, 1a: 10, 3D, 1a: 10 10, 9C TD", [["8S", "6C", "KD"], ["8D", "3D", "9C"]], "10.00"),
        ("TS 7H 2D, 1a: 10 10, 1a: 10, 7C TD", [["TS", "2D", "7C"]], "10.00"),  # the player thought better of it
    ],
)
def test_a_second_stack_is_a_double_or_a_split_with_a_shoe_alone(staked, play, hands, net):
    rig = staked(settings='double_on = "any"').do(f"1a: 10, {play}, PAY")
    assert (rig.last["hands"]["1"], rig.last["net"], rig.alerts()) == (hands, {"1a": net}, [])


def test_a_capped_stake_is_doubled_for_what_it_was(staked):
    rig = staked().do("1a: 10, 6S, 1a: 10+5, 7H 5D, 1a: 10+5 10, 9C TD, PAY")
    assert (rig.last["net"], rig.alerts()) == ({"1a": "20.00"}, ["changed"])


def test_a_split_whose_second_stack_is_hidden_is_no_doubt(staked):
    rig = staked(cards="camera").do("1a: 10, 1=9S 0=8H 1=9D, apart 1, 1=TH@1 1=TC@2 0=TD")
    assert (rig.check, rig.payout("1a")["amount"]) == ("", "20.00")


def test_a_key_and_the_chips_make_one_double(staked):
    assert staked().do("1a: 10, 6S 7H 5D, 1a: 10 10, DOUBLE, 9C TD, PAY").last["net"] == {"1a": "20.00"}


@pytest.mark.parametrize(
    ("stacks", "card", "net", "certainty"),
    [("10 10", "9C", "20.00", "sure"), ("10 ?", "9C", "20.00", "presumed"), ("10 5", "9C+", "15.00", "presumed")],
)
def test_under_a_camera_the_chips_tell_a_double_laid_straight_or_made_for_less(staked, stacks, card, net, certainty):
    rig = staked(settings="double_for_less = true", cards="camera").do(
        f"1a: 10, 1=6S 0=7H 1=5D, 1a: {stacks}, 1={card} 0=TD"
    )
    assert (rig.payout("1a")["amount"], rig.view()["certainty"]) == (net, certainty)


@pytest.mark.parametrize("play", ["1=6S 0=7H 1=5D 1=9C+", "1=TS 0=7H 1=9D, 1a: 10 10"])
def test_chips_that_do_not_fit_the_hands_are_check(staked, play):
    assert "do not fit its doubles" in staked(cards="camera").do(f"1a: 10, {play}, 0=TD").check


def test_a_payment_that_is_read_before_the_last_card_is_no_double(staked):
    rig = staked("las-vegas").do("1a: 10, TS 7H 2D TD, CONFIRM, 7C, 1a: 10 10, BANK, PAY")
    assert (rig.last["net"], rig.payout("1a")["over"]) == ({"1a": "10.00"}, "0.00")


@pytest.mark.parametrize(("back", "net"), [("1b: 5 5", "10.00"), ("1b: 5", "5.00")])
def test_a_back_bettor_follows_a_double_only_with_chips(staked, back, net):
    assert staked().do(f"1a: 10, 1b: 5, 6S 7H 5D, 1a: 10 10, {back}, 9C TD, PAY").last["net"]["1b"] == net


@pytest.mark.parametrize(
    ("play", "net", "check"),
    [
        ("1a insurance: 5+5, 0=KC", "0.00", ""),
        ("1a insurance: 5, 0=KC", "-10.00", ""),
        ("1a insurance: 5+5, INSURE 1, 0=KC", "0.00", ""),
        ("1a insurance: 5+5, 0=9C", "-10.00", ""),
        ("1a insurance: ?, 1a insurance:, 0=KC", "-20.00", ""),
        ("1a insurance: 5+5, 1a insurance:, 0=KC", None, "Check the insurance"),
        ("1a insurance: 25, 0=KC", None, "Check the insurance"),
        ("1a insurance: 5+5, 1a insurance:, 0=9C", None, "Check the insurance"),
        ("1a insurance: 5, INSURE 1, 0=9C", None, "Check the insurance"),
    ],
)
def test_chips_on_the_insurance_line_are_insurance(staked, play, net, check):
    table = staked(settings='insurance = "up_to_half"', cards="camera")
    rig = table.do(f"1a: 20, 1a insurance:, 1=TS 0=AH 1=TD, {play}")
    assert (rig.payout("1a") and rig.payout("1a")["net"], rig.check[:19]) == (net, check)


@pytest.mark.parametrize(
    ("play", "after"),
    [
        ("TS, 1a: 25+5+100, 7H TH", "1a: 25+5+100"),
        ("TS 7H, 1a: 25, TH", "1a: 25"),
        ("TS 7H TH, 1a: 25", "1a: 25"),
        ("TS, 1a: 25+5 100, 7H TH", "1a: 25+5 100"),
    ],
)
def test_a_changed_stake_alerts_the_floor_with_pictures_and_is_paid_as_it_was(staked, play, after):
    table = staked()
    rig = table.do(f"1a: 25+5, {play}, TD, PAY")
    assert (rig.alerts(), rig.last["net"]) == (["changed"], {"1a": "30.00"})
    assert table.pictures == {"before": "1a: 25+5", "changed": after}


def test_a_stake_capped_after_the_last_card_and_a_late_side_bet_alert_too(staked):
    table = staked(settings=PAIRS)
    rig = table.do("1a: 25, 1a perfect_pairs:, TS 7H TH, 1a perfect_pairs: 5, TD, PAY, 1a: 25+5, 1a: 25+5 25")
    assert (rig.alerts(), rig.payout("1a")["over"]) == (["changed", "changed"], "0.00")


def test_the_dealers_own_takings_alert_nobody(staked):
    table = staked("las-vegas", 'surrender = "late"')
    rig = table.do(
        "1a: 10, 2a: 10, 3a: 10, TS TC 9C 9H 6D 6C 2D 8D, CONFIRM, 1a: 5, SURRENDER, KD, 2a:, 3, 9S, BANK, PAY"
    )
    assert (rig.last["net"], rig.alerts()) == ({"1a": "-5.00", "2a": "-10.00", "3a": "10.00"}, [])


WIN, PUSH, LOSS = "TS 7H TH TD", "TS 7H 7C TD", "TS 9H 7C TD"


@pytest.mark.parametrize(
    ("cards", "stacks", "shown", "paid"),
    [
        (WIN, ["25 25", ""], "0.00", None),
        (WIN, ["25 25+5", "25 25", "25 5"], "0.00", None),  # put right, and then partly collected
        (WIN, ["25 25+5", "25 5", ""], "5.00", 30),
        (WIN, ["25 10", "25 10 10", "25"], "-5.00", 20),
        (WIN, ["25 ?", ""], None, None),
        (WIN, ["", "100"], None, None),  # paid and collected under one hand
        (PUSH, ["25 25"], "25.00", 25),
        (PUSH, ["25 5"], None, None),  # the next stake
        (PUSH, [], None, None),
        (LOSS, [], None, 0),
        (LOSS, ["25 25"], "50.00", 25),
        (LOSS, ["", "25"], None, None),
    ],
)
def test_what_is_set_beside_a_stake_is_compared_with_what_is_due(staked, cards, stacks, shown, paid):
    table = staked()
    rig = table.do(", ".join([f"1a: 25, {cards}, PAY", *(f"1a: {each}" for each in stacks)]))
    assert (rig.payout("1a")["over"], rig.alerts()) == (shown, [])
    last = table.do("9S").table.state.last
    assert (last.paid.get("1a"), last.paid_seen) == (paid, ["1a"] * (paid is not None))
    assert (rig.alerts(), list(table.pictures)) == ((["mispay"], ["paida"]) if paid is not None else ([], []))


def test_a_mispay_in_the_nights_last_round_is_recorded_in_time(staked):
    rig = staked().do(f"1a: 25, {WIN}, PAY, 1a: 25 100")
    for seconds, paid in ((60, {}), (40, {"1a": 100})):
        rig.clock.pass_time(seconds=seconds)
        rig.table.tick()
        assert rig.table.state.last.paid == paid


def test_keying_the_right_payment_does_not_hide_a_wrong_one(staked):
    assert staked().do(f"1a: 25, {WIN}, PAY, 1a: 25 100, PAID 1a 25, 9S").alerts() == ["mispay"]


def test_a_chip_camera_that_fails_never_stops_the_game(staked):
    table = staked()
    rig = table.do("1a: 10, 6S 7H 5D")
    rig.table.hear("chips", "lost")
    assert table.do("DOUBLE, 9C TD, PAY").last["net"] == {"1a": "20.00"}
    assert table.do(f"{WIN}, PAY").payout("1a")["ratios"][0]["odds"] == "1:1"
    assert (rig.alerts(), rig.check) == (["offline"], "")


def test_a_restart_keeps_the_stakes_and_takes_no_new_ones_in_mid_round(staked):
    table = staked()
    table.do("1a: 10, TS 7H TH").restart()
    assert table.do("1a: 100, CONFIRM, TD, PAY").last["net"] == {"1a": "10.00"}


def test_simulated_rounds_need_no_stake_double_or_insurance_keyed():
    tally = sum((sitting(seed, 10, filmed=False)[0] for seed in (1, 2)), Counter())
    assert {outcome for _, outcome in tally} == {"right", "caught"}
    assert tally["rounds", "right"] == 20 and tally["mispay", "caught"] and tally["changed", "caught"]
