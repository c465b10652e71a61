"""Changes to people and tokens, from a page or the command line. Each goes into the pit's log."""

from collections.abc import Collection

from kiosk.formats.config import Config
from kiosk.journal.database import Database
from kiosk.people.roles import Identity, token_table
from kiosk.people.staff import Person, Staff
from kiosk.people.tokens import Tokens
from kiosk.phrase import Illegal, Phrase, say
from kiosk.pit import notes
from kiosk.pit.sync import kiosks
from kiosk.pit.sync.kiosks import Behind, Listed

# Logs hold these from the first release, so they keep their translations.
_EARLIER = (
    say("Changed number {number}: {what}"),
    say("Removed number {number}"),
    say("Made a token: {what}"),
    say("Revoked token {number}"),
)


class Personnel:
    def __init__(self, config: Config, database: Database, by: Identity) -> None:
        self._config, self._database, self._by = config, database, by
        self._staff, self._tokens = Staff(database), Tokens(database)

    def add(self, name: str, role: str, pin: str | None, badge: str | None, number: int | None = None) -> int:
        number = self._staff.add(name, role, pin, badge, number)
        self._note(say("Added {name} ({role}) as number {number}", name=name, role=role, number=number))
        return number

    def change(
        self, number: int, role: str | None, pin: str | None, badge: str | None, name: str | None, *, no_badge: bool
    ) -> None:
        before = self.person(number)
        self._staff.change(number, role, pin, badge, name, no_badge=no_badge)
        changed = [new for new, old in ((name, before.name), (role, before.role)) if new and new != old]
        if what := ", ".join(changed + ["PIN"] * bool(pin) + ["badge"] * bool(badge)):
            self._note(say("Changed {name} (number {number}): {what}", name=before.name, number=number, what=what))
        if no_badge and before.badge:
            self._note(say("Took the badge of {name} (number {number}) away", name=before.name, number=number))

    def remove(self, number: int, revoke: Collection[str] = ()) -> None:
        """`revoke` holds the keys of tokens that the person made."""
        name = self.person(number).name
        self._staff.remove(number)
        self._note(say("Removed {name} (number {number})", name=name, number=number))
        for each in self.made_by(number):
            if each.key in revoke:
                self._revoke(each)

    def reset(self) -> None:
        self._staff.reset()
        self._note(say("Took every PIN and badge away"))

    def person(self, number: int) -> Person:
        for person in self._staff.roster().people:
            if person.number == number and person.active:
                return person
        raise Illegal("nobody has the number {number}", number=number)

    def issue(self, role: str, table: str | None) -> str:
        table = token_table(self._config, role, table)
        number, token = self._tokens.make(role, table, self._by)
        self._note(say("Made token {number}: {what}", number=number, what=_what(role, table)))
        return token

    def tokens(self) -> list[Listed]:
        with self._database.reading() as connection:
            far = kiosks.tokens(connection)
        return [Listed(token, []) for token in self._tokens.issued()] + far

    def made_by(self, number: int) -> list[Listed]:
        return [each for each in self.tokens() if each.token.maker == number and not each.revoking]

    def revoke(self, key: str) -> None:
        if not (found := next((each for each in self.tokens() if each.key == key), None)):
            raise Illegal("no token has the number {number}", number=key.partition("@")[0])
        if not found.revoking:
            self._revoke(found)

    def behind(self) -> list[Behind]:
        """The kiosks that hold an old list of people."""
        expected = {token.table for token in self._tokens.issued() if token.role == "table" and token.table}
        with self._database.reading() as connection:
            return kiosks.behind(connection, expected, {table.name for table in self._config.tables})

    def _revoke(self, listed: Listed) -> None:
        number, what = listed.token.number, _what(listed.token.role, listed.token.table)
        if not listed.tables:
            self._tokens.revoke(number)
            self._note(say("Revoked token {number}: {what}", number=number, what=what))
            return
        with notes.noting(self._database, self._by.name) as notebook:
            for table in listed.tables:  # one of them may have been taken out of use
                kiosks.give(notebook.connection, table, self._by.name, revoke={number: listed.token.made})
            where = ", ".join(listed.tables)
            text = say("Ordered token {number} revoked at {table}: {what}", number=number, table=where, what=what)
            notebook.note("staff", text)

    def _note(self, text: Phrase) -> None:
        notes.note(self._database, self._by.name, "staff", text)


def _what(role: str, table: str | None) -> str:
    return f"{role} {table}" if table else role
