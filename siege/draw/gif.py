"""An animated GIF, written as it is made. Pillow's own writer keeps every frame until the last."""

from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops
from pygame import Surface

from siege.draw.picture import image_of

_UNCHANGED = 255
"""The one colour that is kept out of the palette, to be transparent."""

_LONGEST = 60_000


class Gif:
    """It loops. The colours are chosen from `samples`, and each frame holds only what differs from the one before."""

    def __init__(self, file: BinaryIO, samples: Sequence[Surface]) -> None:
        self._file = file
        sheet = Image.new("RGB", (max(each.width for each in samples), sum(each.height for each in samples)))
        for number, sample in enumerate(samples):
            sheet.paste(image_of(sample), (0, sum(each.height for each in samples[:number])))
        # An octree keeps the rare, strong colours of the figures, which a median cut gives away to the grass.
        common, vivid = (
            sheet.quantize(count, method).getpalette() or []
            for count, method in ((64, Image.Quantize.MEDIANCUT), (_UNCHANGED - 64, Image.Quantize.FASTOCTREE))
        )
        self._colours = [*common[: 3 * 64], *vivid[: 3 * (_UNCHANGED - 64)]]
        self._palette = Image.new("P", (1, 1))
        self._palette.putpalette(self._colours)
        self._last: Image.Image | None = None
        self._held: tuple[Image.Image, tuple[int, int]] | None = None
        self._milliseconds = 0

    def add(self, surface: Surface, milliseconds: int) -> None:
        image, last = image_of(surface), self._last
        box = ImageChops.difference(image, last).getbbox() if last else (0, 0, *image.size)
        if box:
            self._flush()
            if last:
                new, old = self._indexed(image.crop(box)), self._indexed(last.crop(box))
                self._held = Image.fromarray(np.where(new == old, _UNCHANGED, new)), box[:2]
            else:
                self._held = Image.fromarray(self._indexed(image)), (0, 0)
                self._start(image.size)
            self._last = image
        self._milliseconds = min(self._milliseconds + milliseconds, _LONGEST)

    def close(self) -> None:
        self._flush()
        self._file.write(b";")

    def _indexed(self, image: Image.Image) -> "np.typing.NDArray[np.uint8]":
        return np.asarray(image.quantize(palette=self._palette, dither=Image.Dither.NONE))

    def _start(self, size: tuple[int, int]) -> None:
        canvas = Image.new("P", size)
        canvas.putpalette(self._colours + [0] * (3 * 256 - len(self._colours)))
        self._file.writelines(GifImagePlugin.getheader(canvas, info={"loop": 0, "optimize": False})[0])

    def _flush(self) -> None:
        if self._held:
            blocks = GifImagePlugin.getdata(
                *self._held, duration=self._milliseconds, transparency=_UNCHANGED, disposal=1
            )
            self._file.writelines(blocks)
        self._milliseconds = 0
