"""Bytes and frames to readings. Nothing here knows blackjack: a card is a code such as `4S`."""
