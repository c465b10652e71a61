"""Blackjack with nobody there: the simulated dealer and players."""
