import os
import signal
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.dealing import take_in, tap_quickly
from tests.support import eventually, play

PHONE, TABLET = (390, 800), (1024, 768)
TAP_AGAIN_AS_IT_GOES = """async (button) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  const at = { bubbles: true, cancelable: true, detail: 1, clientX: x + width / 2, clientY: y + height / 2 };
  button.dispatchEvent(new MouseEvent("click", at));
  const changes = { childList: true };
  await new Promise((gone) => new MutationObserver(() => button.isConnected || gone()).observe(waiting, changes));
  waiting.querySelector("button").dispatchEvent(new MouseEvent("click", at));
}"""


def look(page, name):
    take_in(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{name} is wider than the screen"
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"pit-{name}.png", full_page=True)


def test_a_pit_boss_answers_a_call_settles_a_dispute_and_raises_the_minimum(serve, visit):
    pit = serve(name=None)
    pit.staff.add("Supervisor 1", "pit", "2222", None)
    kiosk = serve(pit=pit)
    page = visit(pit, role="pit", size=TABLET)
    page.on("dialog", lambda dialog: dialog.accept())
    tile = page.locator('[data-table="BJ-1"]')
    expect(tile).to_contain_text("€2 – €100")

    first = tile.element_handle()
    kiosk.post("bet 1 25")
    kiosk.draw("AS 6H 5D")
    expect(tile).to_contain_text("Round 1 · card 3")
    assert first.evaluate("tile => tile.isConnected"), "a tap on the tile as it changed would not have counted"
    kiosk.key("FLOOR")
    expect(page.locator(".alert.call")).to_contain_text("The floor is called")
    look(page, "floor")
    tile.click()
    expect(page.locator("#live .notice")).to_contain_text("CHECK")
    misread = kiosk.get()["boxes"][0]["hands"][0]["cards"][1]["entry"]
    approval = f'{{"key": "REPLACE {misread} KD", "floor": {{"code": "1", "pin": "2222", "reason": "misread"}}}}'
    assert kiosk.call("/api/v1/tables/BJ-1/keys", approval, headers={"Content-Type": "application/json"})[0] == 200
    kiosk.key("CONFIRM")
    kiosk.post("paid 1 25")
    expect(page.locator("#live .plate")).to_contain_text("€37.50")
    look(page, "table")

    page.fill("[name=min_bet]", "500")
    page.keyboard.press("Enter")
    expect(page.locator("#refusal")).to_contain_text("the minimum is above the maximum")
    page.fill("[name=min_bet]", "5")
    kiosk.process.send_signal(signal.SIGSTOP)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator("#ordered")).to_be_visible()
    kiosk.process.send_signal(signal.SIGCONT)
    expect(page.locator("#ordered")).to_be_hidden()
    page.get_by_role("link", name="Floor").click()
    expect(tile).to_contain_text("€5 – €100")
    expect(tile).to_contain_text("−\u2060€37.50")

    expect(page.locator(".alert", has_text="Mispay")).to_be_visible()
    take_in(page)
    page.locator(".alert", has_text="Mispay").get_by_role("link", name="Round 1").click()
    page.locator("#rounds a").click()
    expect(page.locator("#sums")).to_contain_text("Underpaid €12.50")
    expect(page.locator("#log")).to_contain_text("Supervisor 1: misread")
    step = page.locator(".step:visible")
    expect(step).to_contain_text("The shoe read 5D · Corrected by")
    look(page, "round")
    page.get_by_label("Step back").click()
    page.keyboard.press("ArrowLeft")
    expect(step.locator(".card")).to_have_count(1)
    page.emulate_media(media="print")
    expect(page.locator("h1")).to_contain_text("Dispute sheet", use_inner_text=True)
    expect(step.locator(".card")).to_have_count(3)
    page.emulate_media(media="screen")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export as a script").click()
    assert play(Path(download.value.path()).read_text())[0]["net"] == {"1a": "37.50"}

    page.get_by_role("link", name="Reports").click()
    page.locator("#money tbody").get_by_role("link", name="1 · €12.50").click()
    expect(page.locator("#rounds tbody tr")).to_have_count(1)

    phone = visit(pit, role="pit", size=PHONE, locale="fr")
    expect(phone.locator(".alert")).to_have_count(3)
    look(phone, "floor-phone")
    page.get_by_role("link", name="Floor", exact=True).click()
    # The second tap lands just as the next alert has slid under the finger.
    page.locator(".alert.call button").evaluate(TAP_AGAIN_AS_IT_GOES)
    expect(page.locator("#unheeded")).to_be_visible()
    expect(phone.locator(".alert")).to_have_count(2)
    take_in(page)
    page.get_by_role("button", name="Acknowledge 2").click()
    expect(phone.locator(".alert")).to_have_count(0)
    for path in ("tables/BJ-1", "rounds", "rounds/1", "reports", "people", "log"):
        phone.goto(f"{pit.url}/pit/{path}")
        look(phone, f"{path.replace('/', '-')}-phone")

    kiosk.kill()
    expect(tile).to_contain_text("SILENT")
    tile.click()
    expect(page.locator("#live")).to_contain_text("no longer live")


def test_people_and_tokens_are_managed_from_a_page(serve, visit):
    server = serve(shoe=False)
    page = visit(server, "/pit/people", role="pit")
    page.on("dialog", lambda dialog: dialog.accept())

    def submit(button):
        with page.expect_navigation():
            button.click()

    page.fill("#add [name=name]", "Dealer 1")
    page.fill("#add [name=pin]", "12")
    page.click("#add button")
    expect(page.locator("#refusal")).to_contain_text("4 to 12 digits")
    page.fill("#add [name=pin]", "1234")
    submit(page.locator("#add button"))
    page.click(".person summary")
    page.select_option(".person select", "technician")
    page.fill(".person [name=pin]", "5678")
    submit(page.get_by_role("button", name="Change"))
    assert server.staff.recognise("1", "5678").role == "technician"
    page.click(".person summary")
    submit(page.get_by_role("button", name="Remove"))
    assert server.staff.everyone() == []

    page.select_option("#tokens select", "display")
    listed = page.locator("#tokens tr").count()
    tap_quickly(page.get_by_role("button", name="Make a token"), 2, 0)
    expect(page.locator("#tokens tr")).to_have_count(listed + 1)
    server.tokens["new"] = eventually(page.locator("#tokens output").text_content)
    assert server.get("new")["table"] == "BJ-1"
    assert len(server.issuer.issued()) == listed + 1
    submit(page.get_by_role("button", name="Revoke").last)
    assert server.call("/api/v1/tables/BJ-1", role="new")[0] == 401
