"""The rules of blackjack: pure and strict. A move is legal, or refused with a reason and without effect."""
