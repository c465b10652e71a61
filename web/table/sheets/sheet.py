"""What a sheet is made of, and from."""

import inspect
from dataclasses import dataclass, field

from kiosk.formats.config import TableConfig
from kiosk.game.script import box_of
from kiosk.phrase import Illegal
from kiosk.table.state import State
from kiosk.views.payouts import Payout
from kiosk.views.view import BoxView, View
from web.language import Language


@dataclass(frozen=True)
class Option:
    label: str
    key: str = ""  # pressed first, if there is one
    sheet: str = ""  # opened next; without one the sheet closes
    action: str = ""  # for the page itself
    card: str = ""
    on: bool | None = None


@dataclass(frozen=True)
class Sheet:
    title: str
    options: list[Option] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    pad: str = ""  # amount, card, code, number or reason
    key: str = ""  # what the pad presses, with {} for what was entered
    payout: Payout | None = None


class Sheets:
    """A sheet's path is a method's name after `sheet_`, then its arguments."""

    def __init__(self, view: View, state: State, config: TableConfig, language: Language) -> None:
        self.view, self.state, self.config, self._ = view, state, config, language

    def open(self, path: str) -> Sheet | None:
        name, *arguments = path.split("/")
        method = getattr(self, f"sheet_{name}", None)
        if method is None or len(inspect.signature(method).parameters) != len(arguments):
            return None
        try:
            sheet: Sheet = method(*arguments)
        except (LookupError, ValueError, StopIteration, Illegal):  # what it was about has left the table
            return None
        return sheet

    def _box(self, who: str) -> BoxView:
        return next(box for box in self.view.boxes if box.box == box_of(who))

    def _place(self, box: int) -> str:
        return self._("Box {box}", box=box)

    def _toggled(self, box: int) -> str:
        return " ".join(["BOXES", *(str(each.box) for each in self.view.boxes if each.playing != (each.box == box))])
