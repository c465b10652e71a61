"""`kiosk demo`."""
