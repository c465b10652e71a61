"""The table card, a loyalty card and surveillance, as their users meet them."""

from playwright.sync_api import expect

from kiosk.formats.rules_file import preset
from tests.browser.dealing import Dealing, take_in
from tests.browser.test_pit import PHONE, TABLET, look
from tests.floor.players import Seated


def test_a_dealer_and_a_supervisor_sign_a_card_and_the_pit_reads_what_is_unexplained(serve, visit):
    kiosk = serve(shoe=False, table="table_card = true\nratings = true")
    kiosk.staff.add("Dealer 1", "dealer", "1111", None)
    kiosk.staff.add("Supervisor 1", "pit", None, "BADGE42")
    page = visit(kiosk, size=TABLET)
    dealer = Dealing(kiosk, page)

    def sign(kind, counts, supervisor="BADGE42"):
        take_in(page)
        page.get_by_role("link", name=kind, exact=True).click()
        expect(page.locator("#slip h2")).to_contain_text(kind)
        for name, count in counts.items():
            page.fill(f'[name="{name}"]', count)
        page.focus('[name="dealer code"]')
        page.keyboard.type(f"1\n1111\n{supervisor}\n")
        look(page, f"slip-{kind.lower()}")
        page.get_by_role("button", name="Sign", exact=True).click()

    dealer.button('[data-sheet="stake/1a"]').tap()
    dealer.button(">Player's number").tap()
    expect(page.locator("dialog")).to_contain_text("Swipe the loyalty card")
    page.keyboard.type("0012345")
    look(page, "loyalty-card")
    page.keyboard.press("Enter")
    dealer.sees("#box-1 .spot", "#2345")
    look(page, "rated-box")
    page.locator(".who").tap()
    dealer.button(">Table card").tap()

    sign("Opener", {"count 25": "40", "count 2.50": "4"}, supervisor="1\n1111")
    expect(page.locator("#refusal")).to_contain_text("Dealer 1 is not a floor supervisor")
    expect(page.locator("#total")).to_have_text("€1,010.00")
    page.fill('[name="pit code"]', "BADGE42")
    page.get_by_role("button", name="Sign", exact=True).click()
    expect(page.locator("#slips")).to_contain_text("Dealer 1, Supervisor 1")
    kiosk.post("bet 1 25;card TS TH 7D;stand;card KC")
    sign("Drop", {"count 50": "2"})
    expect(page.locator("#slips")).to_contain_text("2 × 50")
    kiosk.post("bet 1 25;card TS")
    sign("Closer", {"count 25": "36", "count 2.50": "4"})
    expect(page.locator("#refusal")).to_contain_text("between rounds")
    kiosk.post("void")
    take_in(page)
    page.get_by_role("button", name="Sign", exact=True).click()
    expect(page.locator("header .tag")).to_have_text("Closed")
    assert "win" not in page.inner_text("main").lower()

    pit = visit(kiosk, "/pit/cards", role="pit", size=TABLET)
    expect(pit.locator("#takings tbody")).to_contain_text("€25 short")
    look(pit, "cards")
    pit.get_by_role("link", name="BJ-1 · 1").click()
    expect(pit.locator("#unexplained")).to_have_text("€25 short")
    look(pit, "card")
    pit.emulate_media(media="print")
    expect(pit.get_by_text("Dealer's signature")).to_be_visible()
    look(pit, "card-printed")
    phone = visit(kiosk, "/pit/players?player=0012345", role="pit", size=PHONE, locale="fr")
    expect(phone.locator("#ratings tfoot")).to_contain_text("0,13")
    look(phone, "player-phone")


def test_surveillance_reads_everything_and_is_offered_no_change(serve, visit):
    kiosk = serve(shoe=False)
    kiosk.key("PLAYER 1 7")
    for moves, _ in Seated(preset("france"), 2, True).rounds(125):
        kiosk.post(";".join(map(str, moves)))
    kiosk.key("FLOOR")
    page = visit(kiosk, role="surveillance", size=TABLET)
    expect(page.locator(".alert.call")).to_be_visible()
    for path in (
        "",
        "/tables/BJ-1",
        "/rounds/1",
        "/reports",
        "/reports/charts",
        "/players",
        "/log",
        "/review?player=7",
    ):
        assert page.goto(f"{kiosk.url}/pit{path}").ok
        expect(page.locator("form[data-post] button")).to_have_count(0)
        look(page, f"surveillance{path.replace('/', '-').partition('?')[0]}")
    expect(page.locator("#verdict")).to_contain_text("Worth a review")
    assert page.locator(".plot circle").count() >= 100
