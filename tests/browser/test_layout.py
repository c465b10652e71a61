"""The worst table, with nothing clipped or overlapping. Set SCREENSHOTS to a folder to keep the pictures."""

import os

import pytest
from playwright.sync_api import expect

from tests.support import Server

BETS = ";".join(f"bet {box}{who}" for box in range(1, 8) for who in ("a 47.50", "b 28.50", "c 24"))
WORST_DEAL = f"""{BETS};side 3 perfect_pairs 5;side 3b 21+3 2.50;side 1c perfect_pairs 2
card AS 2D 8S TD 6C 9H TC AH KD 2H 8D TH 5S 9C 6D"""
WORST_PLAY = """insure 1;insure 3;insure 3c;even_money 1b
card 2C AS 3D 4H 5D;stand
split;card 8C;split;card 8H;split;card 2S 2D AC AD 3C 2H;stand;card 3S;double without 3b;card TS
card 7D KH KC;stand;stand;double;card 9S;stand;card QS
card 2S AH AC AD 6S 5C"""

FAULTS = """() => {
  const box = (element) => element.getBoundingClientRect();
  const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1
    && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
  const cross = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const all = (selector, root = document) => [...root.querySelectorAll(selector)].filter((each) => box(each).width);
  const name = (element) => `${element.closest("[id]").id} ${element.className} ${element.innerText}`;
  const faults = [];
  for (const frame of all("main, #top, .box, .hand, .plate, .spot, #message, #bank, #offers, .key, .offer, #rules")) {
    for (const part of all(":is(span, b, i, p, h1, h2, div, button, section, small):not(.card *)", frame)) {
      if (!inside(box(part), box(frame))) faults.push(`${name(part)} leaves ${name(frame)}`);
    }
  }
  const parts = all(".spot, .place h2, .total > *, .cards, .marks, .word, .amount, .stack, .reason, .note, .key");
  parts.forEach((a, index) => parts.slice(index + 1).forEach((b) => {
    if (cross(box(a), box(b))) faults.push(`${name(a)} overlaps ${name(b)}`);
  }));
  for (const card of all(".card:not(.back)")) {
    const next = card.parentElement.nextElementSibling, index = box(card.querySelector(".suit"));
    if (next && box(next).left < index.right - 1) faults.push(`${name(card)} has its index covered`);
    if (box(card).height < innerHeight / 27) faults.push(`${name(card)} is too small`);
  }
  return faults;
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("layout"), settings='side_bets = ["perfect_pairs", "21+3"]')
    yield server.start()
    server.close()


@pytest.mark.parametrize("locale", ["en", "fr"])
@pytest.mark.parametrize("size", [(1280, 800), (1920, 1080)], ids=lambda size: str(size[0]))
def test_the_worst_table_fits(server, visit, size, locale):
    pages = {role: visit(server, role=role, size=size, locale=locale) for role in ("dealer", "display")}
    for stage, script in {"insurance": WORST_DEAL, "settled": WORST_PLAY}.items():
        server.post(script)
        expect(pages["dealer"].locator("[data-cover]")).to_have_count(21 if stage == "insurance" else 0)
        expect(pages["display"].locator("#bank .card")).to_have_count(1 if stage == "insurance" else 7)
        faults = []
        for role, page in pages.items():
            page.evaluate("document.fonts.ready")
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=f"{folder}/{role}-{stage}-{size[0]}-{locale}.png")
            faults += page.evaluate(FAULTS)
        assert faults == []
    assert pages["dealer"].locator("[data-payout]").count() == 21
    assert pages["dealer"].locator("#box-3 .hand").count() == 4
    assert pages["dealer"].locator("#box-2 .card").count() == 7
