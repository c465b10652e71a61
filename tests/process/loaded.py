"""What a server loads and works out before it first touches its journal."""

import web.app
import web.cli
import web.server  # noqa: F401
from kiosk.formats.rules_file import preset
from kiosk.game.edges import edges

edges(preset("france"))
