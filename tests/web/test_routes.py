"""Every route, with every role and with none, by bearer token and by a browser's cookie."""

from fnmatch import fnmatch

import pytest

from kiosk.people.roles import PERSON_ROLES, TOKEN_ROLES, Identity

WATCHERS = {"pit", "surveillance"}
# The first pattern that fits a route says who may use it. A route that none fits fails the test.
# Whatever it says, surveillance may only read.
WHO = {
    "/": None,
    "/healthz": None,
    "/sign-*": None,
    "/static/*": None,
    "/api/v1/openapi.json": None,
    "/metrics": {"technician", *WATCHERS},
    "/api/v1/feed*": WATCHERS,
    "/api/v1/players/*": WATCHERS,
    "/api/v1/tables/<name>": {"dealer", "display", *WATCHERS},
    "/api/v1/tables/<name>/tray": WATCHERS,
    "/api/v1/tables/<name>/journal": {"table"},
    "/api/v1/tables/<name>/*": {"dealer", "pit"},
    "/tables/<name>/display*": {"dealer", "pit", "display"},
    "/tables/<name>/camera/zones/*": {"dealer", "pit"},
    "/tables/<name>/camera*": {"technician", "pit"},
    "/tables/<name>*": {"dealer", "pit"},
    "/devices*": {"technician", "pit"},
    "/pit/people*": {"pit"},
    "/pit/tables/<name>/rules": {"pit"},
    "/pit/review": {"surveillance"},
    "/pit*": WATCHERS,
    "/school/class*": {"instructor", "pit"},
    "/school/course*": {"instructor", "pit"},
    "/school*": {"trainee", "instructor", "dealer", "pit"},
}
VALUES = {"name": "BJ-1", "path": "menu", "zone": 1, "id": 1, "number": 999, "file": "x.jpg", "filename": "base.css"}


def routes(app):
    for rule in app.url_map.iter_rules():
        [allowed] = [roles for pattern, roles in WHO.items() if fnmatch(rule.rule, pattern)][:1]
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            yield method, rule.build(VALUES, False)[1], allowed and allowed - {"surveillance" * (method != "GET")}


@pytest.mark.parametrize("by", ["bearer", "cookie"])
def test_every_route_with_every_role_and_with_none(desk, by):
    kiosk = desk()
    tokens = {role: kiosk.site.tokens.sign_in(Identity(role, role)) for role in {*PERSON_ROLES, *TOKEN_ROLES}}
    tokens = (kiosk.tokens if by == "bearer" else tokens) | {"wrong": "bk_nonsense", None: None}
    for method, path, allowed in routes(kiosk.app):
        for role, token in tokens.items() if path != "/sign-out" else [(None, None)]:
            client, headers = kiosk.app.test_client(), {"X-Kiosk": "1"}
            if token and by == "bearer":
                headers["Authorization"] = f"Bearer {token}"
            elif token:
                client.set_cookie("kiosk_8021", token)
            if allowed is None or (
                role in allowed and not (by == "cookie" and method == "POST" and path.endswith(("/moves", "/tray")))
            ):
                expected = {200, 302, 400, 404, 409}
            else:
                expected = {401} if role in (None, "wrong") else {403}
            with client.open(path, method=method, headers=headers) as reply:
                assert reply.status_code in expected, (method, path, role)
                assert "default-src 'self'" in reply.headers["Content-Security-Policy"]


def test_no_route_takes_a_post_that_another_site_could_send(desk):
    kiosk = desk()
    browser = kiosk.app.test_client()
    browser.set_cookie("kiosk_8021", kiosk.site.tokens.sign_in(Identity("Supervisor 1", "pit")))
    for method, path, _ in routes(kiosk.app):
        if method != "GET":
            assert browser.open(path, method=method, data="{}", content_type="text/plain").status_code == 403, path
        assert "Access-Control-Allow-Origin" not in browser.options(path).headers
