"""The API's OpenAPI description. It names the public fields only; a reply may hold more."""

from functools import cache
from typing import Any

import msgspec

from kiosk.pit.queries import feed
from kiosk.pit.sync.messages import Answer, Head, Report
from web.api.tables import LONGEST_TEXT, Press
from web.api.tray import PostedSlip

Json = dict[str, Any]

_TEXT: Json = {"type": "string"}
_AMOUNT: Json = {"type": ["string", "null"], "pattern": r"^-?[0-9]+\.[0-9]{2}$", "description": "null if not recorded"}
_CARD: Json = {"type": "string", "pattern": r"^([A2-9TJQK][SHDC]|\?\?)$"}
_WATCHERS = "pit, surveillance"
_REFUSALS = {
    400: "Malformed",
    401: "No good token",
    403: "The wrong role or table; or, with `needs`, a key that a supervisor must approve",
    404: "No such table here",
    409: "Not allowed as the table stands",
    413: "Too large",
    429: "Too many wrong PINs",
    503: "The journal cannot be read or written",
}


def _object(**fields: Json) -> Json:
    return {"type": "object", "required": list(fields), "properties": fields}


def _each(schema: Json, *names: str) -> dict[str, Json]:
    return dict.fromkeys(names, schema)


def _list(items: Json) -> Json:
    return {"type": "array", "items": items}


def _by_name(values: Json) -> Json:
    return {"type": "object", "additionalProperties": values}


def _ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _json(schema: Json) -> Json:
    return {"application/json": {"schema": schema}}


def _plain(example: str) -> Json:
    return {"text/plain": {"schema": _TEXT, "example": example}}


def _operation(summary: str, roles: str, reply: Json, refusals: list[int], body: Json | None = None) -> Json:
    responses = {
        str(status): {"description": _REFUSALS[status], "content": _json(_ref("Refusal"))}
        for status in sorted([401, 403, 404, 503, *refusals])
    }
    return {
        "summary": summary,
        "description": f"Roles: {roles}.",
        **({"requestBody": {"required": True, "content": body}} if body else {}),
        "responses": {"200": {"description": "Done, and on disk" if body else "Found", "content": _json(reply)}}
        | responses,
    }


def _text(summary: str, form: str) -> Json:
    operation = _operation(summary, _WATCHERS, _TEXT, [400, 409])
    operation["responses"]["200"]["content"] = {form: {}}
    return operation


def _query(name: str, meaning: str, schema: Json) -> Json:
    return {"name": name, "in": "query", "description": meaning, "schema": schema}


def _counting(most: int) -> Json:
    return {"type": "integer", "minimum": 1, "maximum": most}


def _schemas() -> Json:
    _, schemas = msgspec.json.schema_components(
        [Press, PostedSlip, Report, Answer, Head], ref_template=_ref("{name}")["$ref"]
    )
    standing: dict[str, Json] = {
        "state": _TEXT | {"description": "What a key quotes to show what it was made on"},
        "check": _list(_TEXT) | {"description": "The reasons for doubt"},
        "last_round": {"oneOf": [_ref("Round"), {"type": "null"}]},
    }
    return schemas | {
        "Refusal": _object(error=_TEXT),
        "Round": _object(
            round={"type": "integer"},
            net=_by_name(_AMOUNT),
            stakes=_by_name(_AMOUNT),
            hands=_by_name(_list(_list(_CARD))),
            reasons=_by_name(_list(_object(bet=_TEXT, reason=_TEXT, amount=_AMOUNT))),
            currency=_TEXT,
            void={"type": "boolean"},
            outcome={"enum": ["sure", "presumed", "void"]},
            late=_list(_TEXT) | {"description": "Bettors with a stake first recorded after the first card"},
            changed=_list(_TEXT) | {"description": "Bettors with a stake changed or withdrawn after the first card"},
        ),
        "TableCard": _object(
            card={"type": "integer"},
            currency=_TEXT,
            **_each(_AMOUNT, "opener", "fills", "credits", "drop", "closer", "win", "unexplained"),
            **_each({"type": ["number", "null"]}, "hold_percent", "recorded_percent"),
            slips=_list(_object(slip={"type": "integer"}, kind=_TEXT, time=_TEXT, signed=_list(_TEXT))),
        ),
        "Rating": _object(
            **_each(_TEXT, "player", "currency", "first", "last"),
            **_each({"type": "integer"}, "seconds", "hands", "unrecorded"),
            **_each(_AMOUNT, "staked", "side_staked", "average_bet", "net", "theoretical_win"),
        ),
        "Standing": _object(**standing),
        "Table": _object(**standing, recording={"type": "boolean"}),
    }


@cache
def description() -> Json:
    name = {"name": "name", "in": "path", "required": True, "schema": _TEXT, "example": "BJ-1"}
    once = {
        "name": "Idempotency-Key",
        "in": "header",
        "description": "A repeat gets the first reply, and applies nothing",
        "schema": _TEXT | {"maxLength": LONGEST_TEXT},
    }
    ready = {"description": "Whether it is", "content": _json(_object(ready={"type": "boolean"}))}
    script, key = _plain("bet 1 10\ncard TS 6H 9D\nstand\ncard KC 8C"), _plain("FLOOR") | _json(_ref("Press"))
    slip = _operation("A slip", "pit", _ref("TableCard"), [400, 409, 413], _json(_ref("PostedSlip")))
    slip["responses"]["202"] = {"description": "Kept until the table is in touch", "content": _json({"type": "object"})}
    player = {"name": "number", "in": "path", "required": True, "schema": _TEXT, "example": "12345"}
    days = [_query(each, f"The {each} gaming day", _TEXT) for each in ("first", "last")]
    paging = [_query("after", "The last cursor that was read", _TEXT), _query("limit", "Lines", _counting(feed.PAGE))]
    return {
        "openapi": "3.1.0",
        "info": {"title": "blackjack-kiosk", "version": "1"},
        "security": [{"token": []}],
        "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}, "schemas": _schemas()},
        "paths": {
            "/healthz": {
                "get": {"summary": "Ready to play", "security": [], "responses": {"200": ready, "503": ready}}
            },
            "/api/v1/tables/{name}": {
                "parameters": [name],
                "get": _operation("The live table", "dealer, pit, surveillance, display", _ref("Table"), []),
            },
            "/api/v1/tables/{name}/moves": {
                "parameters": [name, once],
                "post": _operation(
                    "Script lines, all or none", "dealer, pit", _ref("Standing"), [400, 409, 413], script
                ),
            },
            "/api/v1/tables/{name}/keys": {
                "parameters": [name, once],
                "post": _operation(
                    "One of the dealer's keys", "dealer, pit", _ref("Standing"), [400, 409, 413, 429], key
                ),
            },
            "/api/v1/tables/{name}/tray": {
                "parameters": [name],
                "get": _operation("The latest table card", _WATCHERS, _ref("TableCard"), [400])
                | {"parameters": [_query("card", "An earlier one's number", _counting(2**53))]},
                "post": slip | {"parameters": [once]},
            },
            "/api/v1/players/{number}": {
                "parameters": [player, *days],
                "get": _operation("A player's rating", _WATCHERS, _ref("Rating"), [400, 409]),
            },
            "/api/v1/feed": {"parameters": paging, "get": _text("Rounds and alerts", "application/x-ndjson")},
            "/api/v1/feed.csv": {"parameters": paging, "get": _text("A row for each bet", "text/csv")},
            "/api/v1/tables/{name}/journal": {
                "parameters": [name],
                "get": _operation("How much of a table's chain the pit holds", "table", _ref("Head"), []),
                "post": _operation("A kiosk's report", "table", _ref("Answer"), [400, 409, 413], _json(_ref("Report"))),
            },
        },
    }
