"""Devices that speak the real bytes. They plug in below the drivers, never above."""
