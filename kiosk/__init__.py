"""Replay round scripts from Python. The names here are public; every module below is internal."""

from kiosk.game.phrase import Refused
from kiosk.scripts import Mispay, Settled, replay

__all__ = ["Mispay", "Refused", "Settled", "replay"]
