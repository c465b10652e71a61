"""The tray, the gaming day, ratings and the review of a player, with no I/O."""
