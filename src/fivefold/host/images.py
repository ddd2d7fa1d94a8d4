"""A picture file's pixels. In a browser the page decodes the picture, and this is not used."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from fivefold.errors import InputError
from fivefold.formats.pictures.grid import Pixels
from fivefold.formats.pictures.reading import MOST_PIXELS, TOO_LARGE
from fivefold.formats.text import File
from fivefold.notes import Note

MAX_IMAGE_BYTES = 32 * 2**20
KINDS = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")


def pixels_of(file: File) -> Pixels:
    """Its height, by its width, by red, green and blue, the right way up."""
    if len(file.content) > MAX_IMAGE_BYTES:
        raise InputError(f"{file} is larger than the limit of {MAX_IMAGE_BYTES // 2**20} MB.")
    if file.content[4:11] in (b"ftyphei", b"ftyphev", b"ftypmif") and b"avif" not in file.content[:40]:
        raise InputError(Note("picture_heic", name=file.name))
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow remarks on large pictures and odd metadata.
            image = Image.open(io.BytesIO(file.content), formats=KINDS)
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            return np.asarray((ImageOps.exif_transpose(image) or image).convert("RGB"))
    except Image.DecompressionBombError:
        raise InputError(TOO_LARGE) from None
    except UnidentifiedImageError:
        raise InputError(Note("picture_unknown", name=file.name)) from None
    except Exception as error:  # Pillow's decoders have no common error.
        raise InputError(Note("picture_damaged", name=file.name)) from error
