"""Rebuilds every network, the chips' too, from generated scenes. Drawing them needs no PyTorch."""
