"""What the table makes of a camera's sightings, alone and beside a shoe. No pictures are involved."""

import pytest
from msgspec.structs import replace

from hardware.shoes.driver import Reading
from hardware.sightings import Look, Sighting, Zone
from kiosk.pit.audit import verify
from tests.support import FLOOR


class Watched:
    """Steps such as `1=TS`: a card lands in zone 1, having left the shoe if there is one. The bank is zone 0.

    After the card, `?` is unsure, `+` crosswise, `@n` laid on the zone's nth card, and `!` never read by the shoe.
    """

    def __init__(self, rig):
        self.rig, self.zones, self.now, self.spread = rig, {}, 0, 1

    def do(self, steps):
        for step in steps.split(", "):
            word, _, rest = step.partition(" ")
            if "=" in word:
                for each in step.split():
                    self.lay(int(each[0]), each[2:4], each[4:])
            elif word in ("apart", "take", "hide", "sweep"):
                getattr(self, word)(*map(int, rest.split()))
            else:
                self.rig.do(step)
        return self.rig

    def tell(self, zone, cards, hidden=None):
        self.now += 1
        self.zones[zone] = cards
        self.rig.table.hear("camera", Look(self.spread, [Zone(zone, tuple(cards), hidden)]))

    def lay(self, zone, card, marks):
        if self.rig.table.state.devices.get("shoe") and "!" not in marks:
            self.rig.do(card)
        cards = self.zones.get(zone, [])
        on = cards[int(marks.partition("@")[2] or 0) - 1].track if cards else None
        seen = Sighting(
            self.spread + self.now,
            card,
            "?" not in marks and card != "??",
            self.now,
            on,
            zone == 0,
            90 * ("+" in marks),
        )
        self.tell(zone, [*cards, seen])

    def apart(self, zone):
        self.tell(zone, [*self.zones[zone][:-1], replace(self.zones[zone][-1], apart=True)])

    def take(self, zone):
        self.tell(zone, [replace(card, gone=self.now) for card in self.zones[zone]])

    def hide(self, zone):
        self.tell(zone, self.zones[zone], hidden=self.now)

    def sweep(self):
        self.rig.table.hear("camera", Look(self.spread, [], cleared=True))
        self.zones, self.spread = {}, self.spread + 1000


@pytest.fixture
def watched(rig):
    return lambda rules="france", devices=("camera",), settings="": Watched(rig(rules, settings, devices))


BOTH = ("shoe", "camera")
either = pytest.mark.parametrize("devices", [("camera",), BOTH], ids=["camera", "both"])


@either
def test_a_round_needs_no_key_and_ends_when_the_table_is_cleared(watched, devices):
    table = watched(devices=devices)
    rig = table.do(
        "STAKE 2 10, 2=6S 5=TD 6=8C 0=7H 2=5D 5=2C 6=8D 2=9C+, apart 6, 6=8H@1, apart 6, 6=TS@1 6=9S@3 6=AH@2 0=KC"
    )
    assert (rig.view()["certainty"], rig.payout("2a")["amount"], rig.last) == ("sure", "20.00", None)
    assert table.do("sweep").last["hands"] == {
        "2": [["6S", "5D", "9C"]],
        "5": [["TD", "2C"]],
        "6": [["8C", "TS"], ["8H", "9S"], ["8D", "AH"]],
        "bank": [["7H", "KC"]],
    }
    assert (rig.exported()[0]["net"]["2a"], verify(rig.journal, "T").problems) == ("20.00", [])


@either
def test_the_hole_card_is_taken_as_dealt_and_read_when_turned(watched, devices):
    table, hole = watched("las-vegas", devices), "9C, " * (devices == BOTH)
    rig = table.do(f"1=TS 2=TD 0=KH 1=6D 2=QC, {hole}take 1")
    assert (rig.felt["bank"], rig.payout("1a")["ratios"][0]["odds"]) == ("KH ??", "½")
    assert "9C" not in "".join(entry.body for entry in rig.journal.read("T")) + str(rig.view())
    assert table.do("0=9C!, sweep").last["hands"]["bank"] == [["KH", "9C"]]


@either
def test_a_bank_blackjack_turned_at_the_peek(watched, devices):
    rig = watched("las-vegas", devices).do(
        f"STAKE 1 10, 1=TS 0=AH 1=9D, {'KC, ' * (devices == BOTH)}INSURE 1, 0=KC!, sweep"
    )
    assert rig.last["net"] == {"1a": "0.00"}


def test_zones_uncovered_out_of_turn_are_put_in_order(watched):
    table = watched(devices=BOTH)
    rig = table.do("TS TD 7H 2D 9C 5S, 1=TS! 1=2D! 0=7H! 1=5S!")
    assert rig.payout("1a") is None
    assert (table.do("2=TD! 2=9C! 0=KC, sweep").last["outcome"], rig.felt[1]) == ("sure", "TS 2D 5S")


def test_a_double_laid_straight_is_for_the_keys(watched):
    assert watched().do("STAKE 1 10, 1=6S 0=7H 1=5D, 1, DOUBLE, 1=9C 0=KC, sweep").last["net"] == {"1a": "20.00"}


@pytest.mark.parametrize(("draws", "certainty"), [("1=5D", "presumed"), ("1=5D+", "sure"), ("1=5D 1=4C", "sure")])
def test_one_straight_card_on_a_hand_that_could_double_for_free_is_not_sure(watched, draws, certainty):
    assert watched("free-bet").do(f"1=7S 0=9H 1=3D {draws} 0=KC").view()["certainty"] == certainty


@either
@pytest.mark.parametrize(
    ("draws", "certainty"),
    [("2=KC", "presumed"), ("2=KC 0=TD", "sure"), ("1=KC", "sure"), ("1=5C 2=KC", "sure"), ("2=2C", "sure")],
)
def test_a_bust_that_passes_a_hand_which_should_draw_is_presumed_until_play_goes_on(watched, devices, draws, certainty):
    assert watched(devices=devices).do(f"1=TS 2=9C 0=7H 1=3D 2=5D {draws}").view()["certainty"] == certainty


def test_a_round_that_ends_on_such_a_bust_is_sure_once_it_is_swept(watched):
    assert watched().do("1=TS 2=9C 0=7H 1=3D 2=9D 1=KD 2=KC, sweep").last["outcome"] == "sure"


def test_an_unsure_card_is_check_alone_but_the_shoe_names_it(watched):
    table = watched()
    rig = table.do("1=TS 0=7H 1=9D? 0=KC, sweep")
    assert (rig.check, rig.last) == ("The camera is not sure of 9D", None)
    assert table.do(f"REPLACE {rig.entry_of('9D')} 8D").last["hands"]["1"] == [["TS", "8D"]]
    assert watched(devices=BOTH).do("1=TS 0=7H, 8D, 1=??! 0=KC, sweep").last["hands"]["1"] == [["TS", "8D"]]


@pytest.mark.parametrize(
    ("steps", "doubt"),
    [
        ("1=TS 0=7H, 5D, 1=9D! 0=KC", "the shoe read another card"),
        ("1=TS 0=7H 1=2D 1=7C! 0=KC", "the shoe did not read"),
        ("1=TS 0=7H 1=9D, 2C, 0=KC", "the camera has not seen"),
    ],
)
def test_witnesses_that_differ_are_check_and_alert_the_floor(watched, steps, doubt):
    rig = watched(devices=BOTH).do(steps)
    assert (doubt in rig.check, rig.payout("1a"), rig.alerts()) == (True, None, [])
    for _ in range(2):
        rig.clock.pass_time(seconds=4)
        rig.table.tick()
    assert rig.alerts() == ["witnesses"]


def test_a_card_on_its_way_from_the_shoe_is_no_doubt_until_it_is_overdue(watched):
    rig = watched(devices=BOTH).do("1=TS 0=7H 1=2D, 5C")
    assert (rig.check, rig.felt[1]) == ("", "TS 2D")
    rig.clock.pass_time(seconds=4)
    rig.table.tick()
    assert "has not seen" in rig.check
    assert (rig.do("1").felt[1], rig.check) == ("TS 2D 5C", "")


def test_confirm_takes_the_felts_word_and_replacing_it_needs_the_floor(watched):
    assert watched(devices=BOTH).do("1=TS 0=7H, 5D, 1=9D! 0=KC, CONFIRM, sweep").last["hands"]["1"] == [["TS", "9D"]]
    rig = watched(devices=BOTH).do("1=TS 0=7H, 5D, 1=9D! 0=KC")
    assert rig.request(key := f"REPLACE {rig.entry_of('9D')} 5D").status == 403
    assert (rig.do(key, FLOOR).felt[1], rig.check) == ("TS 5D", "")


def test_if_either_fails_the_other_carries_on(watched):
    table = watched(devices=BOTH)
    rig = table.do("1=TS 0=7H 1=2D, 7C")
    rig.table.hear("camera", "dark")
    assert rig.do("KC, CONFIRM, PAY").last["hands"] == {"1": [["TS", "2D", "7C"]], "bank": [["7H", "KC"]]}
    table = watched(devices=BOTH)
    table.do("1=TS 0=7H").table.hear("shoe", Reading("offline"))
    assert table.do("1=2D 1=7C 0=KC, CONFIRM, sweep").last["hands"] == rig.last["hands"]


@pytest.mark.parametrize(
    ("steps", "doubt"),
    [
        ("1=TS 0=7H 1=2D, hide 1, 0=KC", "hidden from the camera"),
        ("1=TS 2=TD 0=7H 1=6D 2=9C, take 1, 0=KC", "do not fit the rules"),
        ("1=AS 2=TD 0=AH 1=KD 2=9C, take 1, 0=8C", "taken away too early"),
        ("1=TS 0=7H 1=9D 0=KC 0=2C", "too many"),
        ("1=TS 0=6H 1=9D 0=KC", "cleared before"),
    ],
)
def test_what_the_felt_leaves_in_doubt_is_given_up_at_the_next_round(watched, steps, doubt):
    table = watched()
    assert doubt in table.do(steps + ", sweep").check
    rig = table.do("1=AS 0=5H 1=KD, sweep")
    assert (rig.last["round"], len(rig.exported())) == (2, 1)


def test_cards_still_lying_after_pay_do_not_start_another_round(watched):
    table = watched()
    assert table.do("1=TS 0=7H 1=9D 0=KC, PAY, take 1, sweep").view()["settled"]
    assert table.do("3=2S").felt == {3: "2S"}


def test_burn_cards_are_not_expected_on_the_felt(watched):
    assert watched("las-vegas", BOTH).do("SHUFFLE, 2C, 1=AS 0=5H 1=KD, 9C, sweep").last["hands"]["1"] == [["AS", "KD"]]


def test_an_unread_hole_card_does_not_turn_the_sweep_into_surrenders(watched):
    rig = watched("las-vegas").do("1=TS 2=KD 0=9H 1=QD 2=QC 0=??, take 1, take 2, sweep")
    assert (rig.last, "second card" in rig.check) == (None, True)


@pytest.mark.parametrize(
    ("steps", "hand"),
    [
        ("1=5D, 1, CARD 5D", "TS 5D 5D"),
        ("1=5D?, CONFIRM, 1, CARD 6C", "TS 5D 6C"),
        ("1=5D, 1, CARD 4C, 1=4C", "TS 5D 4C"),
    ],
)
def test_a_keyed_card_is_one_that_the_screen_did_not_have(watched, steps, hand):
    assert watched().do(f"1=TS 0=7H {steps}, 0=KC, sweep").last["hands"]["1"] == [hand.split()]


def test_confirm_does_not_cover_a_later_reading(watched):
    table = watched()
    rig = table.do("1=TS 0=7H 1=9C?, CONFIRM")
    table.tell(1, [table.zones[1][0], replace(table.zones[1][1], card="6C")])
    assert rig.check == "The camera is not sure of 6C"


@pytest.mark.parametrize(
    ("devices", "steps"),
    [
        (BOTH, "1=TS 2=TD 0=7H 1=2D 2=3D, 9C, 5C, 2=9C?! 1=5C?! 0=KC"),
        (("camera",), "1=TS 0=7H 1=2D 0=KC, take 0, 1=9C"),
    ],
)
def test_cards_that_land_out_of_turn_are_check(watched, devices, steps):
    rig = watched(devices=devices).do(steps + ", sweep")
    assert (rig.last, bool(rig.check)) == (None, True)


@pytest.mark.parametrize("steps", ["1=TS 0=KH 1=2D, 9C, 0=4C?!", "1=TS, TD, 0=KH 1=2D, 8C, 9C, 1=5C?"])
def test_an_unsure_sighting_never_shows_the_hole_card(watched, steps):
    rig = watched("las-vegas", BOTH).do(steps)
    assert "9C" not in str(rig.view()) + "".join(entry.body for entry in rig.journal.read("T"))


def test_a_card_that_neither_witness_read_is_not_named_after_the_hole_card(watched):
    table = watched("las-vegas", BOTH)
    table.do("1=JS 0=3H").table.hear("shoe", Reading("fault"))
    rig = table.do("7D, 1=??!")
    assert "7D" not in str(rig.view()) + "".join(entry.body for entry in rig.journal.read("T"))


def test_burn_may_have_taken_the_card_that_the_camera_cannot_make_out(watched):
    rig = watched("las-vegas", BOTH).do("1=TS 0=9H 1=TD, 8C, JS, 0=7H?!, BURN, BANK")
    assert (rig.felt["bank"], rig.view()["certainty"]) == ("9H 8C", "presumed")


def test_a_fault_excuses_one_card_only(watched):
    table = watched(devices=BOTH)
    table.do("1=TS 0=7H").table.hear("shoe", Reading("fault"))
    assert table.do("1=2D!, CONFIRM").check == ""
    assert "shoe did not read" in table.do("1=9C!").check


def test_after_a_restart_the_camera_sits_one_round_out(watched):
    table = watched()
    table.do("1=TS 0=7H").restart()
    table.zones, table.spread = {}, 5000
    assert table.do("1=TS 0=7H 1=9D 0=KC, sweep, 1=AS 0=5H 1=KD, sweep").last["round"] == 2


@pytest.mark.parametrize("early", ["SHUFFLE", "STAKE 1 50", "post bet 1 50", "PAID 1 10"])
def test_what_belongs_after_a_sure_round_files_it_without_the_sweep(watched, early):
    assert watched().do(f"STAKE 1 10, 1=TS 0=7H 1=9D 0=KC, {early}").last["net"] == {"1a": "10.00"}


@pytest.mark.parametrize("seconds", [0, 5])
def test_one_card_taken_back_from_a_hand_is_check(watched, seconds):
    table = watched()
    table.do("1=TS 0=7H 1=2D 1=5C")
    table.tell(1, [*table.zones[1][:2], replace(table.zones[1][2], gone=table.now)])
    table.now += seconds
    assert table.do("0=KC").check == "A card was taken from box 1"


def test_a_split_box_that_is_hidden_only_after_the_bank_has_played_is_sure(watched):
    table = watched()
    table.do("1=8S 0=7H 1=8D, apart 1, 1=7C@1 1=KD")
    table.tell(1, [each if each.card == "8D" else replace(each, gone=table.now) for each in table.zones[1]])
    assert table.do("1=2C@2 0=KC, hide 1, sweep").last["hands"]["1"] == [["8S", "7C", "KD"], ["8D", "2C"]]


@pytest.mark.parametrize(("after", "check"), [(0.3, "Box 1 is hidden from the camera"), (2, "")])
def test_two_cards_that_go_as_the_hole_card_turns_may_have_been_surrendered(watched, after, check):
    table = watched("las-vegas")
    table.do("1=6D 0=KS 1=9S 0=8S")
    table.tell(1, [replace(card, gone=table.zones[0][1].laid + after) for card in table.zones[1]])
    assert table.rig.check == check
