"""A TIFF a few rows at a time, from the libtiff that Pillow has loaded.

Pillow holds the whole picture, a whole strip and the file at once: 435 MB for 48 megapixels.
"""

import ctypes
from collections.abc import Iterator
from ctypes import CFUNCTYPE, c_char, c_char_p, c_int, c_int64, c_ssize_t, c_uint64, c_void_p
from typing import Any

from PIL import Image, TiffImagePlugin, _imaging
from PIL.ExifTags import Base

_LIBTIFF = ctypes.CDLL(_imaging.__file__)
HAS_ROWS = hasattr(_LIBTIFF, "TIFFReadScanline")
"""Pillow for Windows keeps libtiff's functions to itself."""
TiffImagePlugin.READ_LIBTIFF = HAS_ROWS  # So that an uncompressed one can come in rows too.

_YCBCR, _JPEG_COLOUR_MODE, _AS_RGB = 6, 65538, 1


def comes_in_rows(image: TiffImagePlugin.TiffImageFile) -> bool:
    """Whether `bands` can read it. Tiles and separate planes of colour are left to Pillow."""
    tags, compression = image.tag_v2, image.info["compression"]
    in_rows = Base.TileWidth not in tags and tags.get(Base.PlanarConfiguration, 1) == 1
    plain = tags.get(Base.PhotometricInterpretation) != _YCBCR or compression == "jpeg"
    # Only a picture that was opened for libtiff expects its order of bytes and bits.
    by_libtiff = HAS_ROWS and image.use_load_libtiff
    return by_libtiff and in_rows and plain and compression != "tiff_jpeg"


def bands(image: Any, size: tuple[int, int], rows: int) -> Iterator[Image.Image]:
    """Yield a TIFF's present page in bands from the top, unturned. OSError means damage."""
    file, (wide, high) = image.fp, size
    length = file.seek(0, 2)
    file.seek(0)
    read = CFUNCTYPE(c_ssize_t, c_void_p, c_void_p, c_ssize_t)(
        lambda _, to, count: file.readinto((c_char * count).from_address(to))
    )
    seek = CFUNCTYPE(c_int64, c_void_p, c_uint64, c_int)(
        lambda _, to, whence: file.seek(min(to, length), whence)
    )
    nothing, measure = CFUNCTYPE(c_int)(lambda: 0), CFUNCTYPE(c_int64)(lambda: length)
    _LIBTIFF.TIFFSetWarningHandler(None)
    _LIBTIFF.TIFFSetErrorHandler(None)
    _LIBTIFF.TIFFClientOpen.restype = c_void_p
    _LIBTIFF.TIFFSetField.argtypes = c_void_p, c_int  # ARM Macs pass the rest differently.
    procedures = read, nothing, seek, nothing, measure, None, None
    if not (tiff := c_void_p(_LIBTIFF.TIFFClientOpen(c_char_p(b""), b"rm", None, *procedures))):
        raise OSError
    try:
        found = _LIBTIFF.TIFFSetSubDirectory(tiff, c_uint64(image.tag_v2.offset))
        if image.info["compression"] == "jpeg":
            _LIBTIFF.TIFFSetField(tiff, _JPEG_COLOUR_MODE, _AS_RGB)
        stride = _LIBTIFF.TIFFScanlineSize(tiff)
        if not (found and 0 < stride <= 16 * wide):
            raise OSError
        data = ctypes.create_string_buffer(stride * min(rows, high))
        for top in range(0, high, rows):
            count = min(rows, high - top)
            for row in range(count):
                if (
                    _LIBTIFF.TIFFReadScanline(tiff, ctypes.byref(data, row * stride), top + row, 0)
                    < 0
                ):
                    raise OSError
            band = Image.frombytes(
                image.mode, (wide, count), data.raw, "raw", image.tile[0][3][0], stride
            )
            if image.palette:
                band.putpalette(image.palette)
            yield band
    finally:
        _LIBTIFF.TIFFClose(tiff)
