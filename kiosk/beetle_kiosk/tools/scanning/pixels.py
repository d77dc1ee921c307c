"""Sums on pictures that are held as arrays of levels from 0 to 1."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

Levels = NDArray[np.float32]
"""Rows, columns and perhaps channels."""
Mask = NDArray[np.bool_]


def levels(image: Image.Image) -> Levels:
    return np.asarray(image, np.float32) / np.float32(255)


def picture(values: Levels) -> Image.Image:
    return Image.fromarray((values.clip(0, 1) * 255 + 0.5).astype(np.uint8))


def warped(image: Image.Image, matrix: NDArray[np.float64], size: tuple[int, int]) -> Image.Image:
    """The matrix takes each point of the result to a point of the image."""
    eight = (matrix / matrix[2, 2]).flatten()[:8].tolist()
    return image.transform(size, Image.Transform.PERSPECTIVE, eight, Image.Resampling.BILINEAR)


def near(mask: Image.Image, pixels: float) -> Mask:
    """A mask of all that is within about that many pixels of the given one."""
    solid = mask.point(lambda level: 255 * (level > 60))
    return np.asarray(solid.filter(ImageFilter.BoxBlur(pixels))) > 0


def spread(colours: Levels, known: Mask | Levels) -> Levels:
    """The known colours as they are, flowing smoothly into everywhere else."""
    weight = known.astype(np.float32)
    high, wide = weight.shape
    if max(high, wide) == 1:
        return colours if weight.any() else np.ones_like(colours)
    half = -(-wide // 2), -(-high // 2)
    share = _resized(weight, half)
    sums = [_resized(colours[..., channel] * weight, half) for channel in range(3)]
    means = np.asarray(np.dstack(sums) / np.maximum(share, 1e-6)[..., None], np.float32)
    coarse = spread(means, (share * 3).clip(0, 1))
    smooth = np.dstack([_resized(coarse[..., channel], (wide, high)) for channel in range(3)])
    return np.asarray(smooth + (colours - smooth) * weight[..., None], np.float32)


def best_shift(wanted: Levels, found: Levels, reach: int) -> tuple[int, int, float]:
    """Where `wanted` lies in `found`, which is `reach` larger all round, and their correlation."""
    shape = tuple(-(-side // 32) * 32 for side in found.shape)  # Such sizes are much quicker.
    product = np.fft.rfft2(found, shape) * np.fft.rfft2(wanted, shape).conj()
    scores = np.fft.irfft2(product, shape)[: 2 * reach + 1, : 2 * reach + 1]
    down, across = np.ogrid[-reach : reach + 1, -reach : reach + 1]
    # Hatching fits in many places, and the nearest is the likeliest.
    leaning = scores * (1 - 0.15 * np.hypot(down, across) / reach)
    y, x = map(int, np.unravel_index(leaning.argmax(), scores.shape))
    under = found[y : y + wanted.shape[0], x : x + wanted.shape[1]][wanted != 0]
    most = float(np.linalg.norm(wanted) * np.linalg.norm(under))
    return x - reach, y - reach, float(scores[y, x]) / most if most else 0.0


def _resized(values: Levels, size: tuple[int, int]) -> Levels:
    image = Image.fromarray(np.ascontiguousarray(values, np.float32))
    return np.asarray(image.resize(size, Image.Resampling.BILINEAR))
