"""Says what shows at each point of a table, by comparing its picture with that of the empty table."""

import cv2
import numpy as np

from hardware.camera.geometry import Image
from hardware.camera.reading.networks import MODEL, Network

BLOCK = 32  # the network halves a picture five times, so its sides must be multiples of this


def paired(picture: Image, empty: Image) -> Image:
    """Both as one picture of six colours, with the empty table brought to the other's exposure and white balance."""
    ratios = (picture[::8, ::8] + np.float32(4)) / (empty[::8, ::8] + np.float32(4))
    gains = np.median(ratios.reshape(-1, 3), axis=0)
    curves = (np.arange(256)[:, None, None] * gains).round().clip(0, 255).astype(np.uint8)
    return cv2.merge([picture, cv2.LUT(empty, curves)])


class Surveyor(Network):
    def __init__(self, threads: int = 2) -> None:
        super().__init__(MODEL / "surveyor.onnx", threads)

    def __call__(self, picture: Image, empty: Image) -> Image:
        """A `Ground` for every two by two pixels. In both pictures a card should be 14 to 56 pixels wide."""
        if picture.shape != empty.shape:
            raise ValueError(f"the picture is {picture.shape}, but the empty table is {empty.shape}")
        height, width = picture.shape[:2]
        padded = cv2.copyMakeBorder(paired(picture, empty), 0, -height % BLOCK, 0, -width % BLOCK, cv2.BORDER_REPLICATE)
        scores = self._run(padded[None])[0, :, : height // 2, : width // 2]
        return np.asarray(scores.argmax(axis=0), np.uint8)
