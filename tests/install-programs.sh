#!/bin/sh
# Installs what the tests need besides Python packages: a browser.
set -eu

if [ -n "${CHROMIUM:-}" ] || command -v chromium || command -v chromium-browser || command -v google-chrome; then
    exit 0
fi
as_root=$([ "$(id -u)" = 0 ] || echo sudo)
if command -v apt-get >/dev/null && $as_root apt-get update -qq &&
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null; then
    exit 0
fi
.venv/bin/playwright install chromium
