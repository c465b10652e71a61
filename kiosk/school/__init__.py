"""Blackjack with no money on it: the simulated dealer and players, and all that is built on them."""
