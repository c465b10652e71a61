"""A dealer at the screen, who waits for it to catch up as a person would."""

from playwright.sync_api import expect

from tests.support import eventually

KEYPAD = {"+": "Add", "-": "Subtract", "*": "Multiply", "/": "Divide", ".": "Decimal", "⏎": "Enter"}
BOUNCE = 350  # milliseconds, a little over the page's own


class Dealing:
    def __init__(self, server, page):
        self.server, self.page = server, page

    def caught_up(self):
        eventually(lambda: self.page.get_attribute("#top", "data-state") == self.server.get()["state"])

    def draw(self, cards):
        self.server.draw(cards)
        self.caught_up()

    def type(self, keys):
        for key in keys.replace(" ", ""):
            self.page.keyboard.press("Numpad" + KEYPAD.get(key, key))

    def press(self, keys):
        """Keypad presses that end in a change to the table."""
        self._changing(lambda: self.type(keys))

    def tap(self, *labels):
        """Buttons by their words; the last one changes the table."""
        for label in labels[:-1]:
            self.button(label).tap()
        self._changing(self.button(labels[-1]).tap)

    def button(self, label):
        """In the sheet if the label starts with `>`; a selector if it holds `[` or `#`."""
        within = self.page.locator("dialog[open]" if label.startswith(">") else "main")
        label = label.removeprefix(">")
        if "[" in label or "#" in label:
            return within.locator(label).first
        return within.locator("button:visible", has_text=label).first

    def _changing(self, act):
        before = self.server.get()
        act()
        eventually(lambda: self.server.get() != before)
        self.caught_up()
        self.page.wait_for_timeout(BOUNCE)

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text, use_inner_text=True)

    def pays(self, who, text):
        self.sees(f'[data-payout="{who}"] .line', text)

    def cards(self, place):
        return " ".join(card.get_attribute("data-card") for card in self.page.locator(f"{place} .card").all())
