"""Rebuilds the reader's networks from generated scenes. Only `nets` and `fit` need PyTorch."""
