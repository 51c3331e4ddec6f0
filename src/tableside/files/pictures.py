"""From an upload to a picture that is safe to serve: checked, upright, shrunk and re-encoded."""

import warnings
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from threading import Lock
from typing import NamedTuple

from pi_heif import register_heif_opener  # type: ignore[import-untyped]
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from tableside.engine import Refused, require
from tableside.files.format import UPLOAD_LIMIT

MEGAPIXEL_LIMIT = 65  # a "64 megapixel" camera makes a little more
_HUNGRY_LIMIT = 50  # for the kinds whose decoders take 16 bytes a pixel
TABLE_PICTURES_LIMIT = 150 * 1024 * 1024  # a third more in an export
PICTURE_COUNT_LIMIT = 2000
LARGEST, PORTRAIT, _PREVIEW = 2560, 1024, 640  # pixels along the longer side
_PREVIEW_BYTES = 30_000

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
_WANTED = "Use a JPEG, PNG, HEIC, WebP, GIF or AVIF."
_decoding = Lock()  # the largest picture takes hundreds of MB to decode, so one at a time

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


class Encoded(NamedTuple):
    """As WebP, with no metadata."""

    whole: bytes
    preview: bytes
    width: int
    height: int


def encode_picture(data: bytes, longest: int, *, keep_clean: bool = False) -> Encoded:
    """The bytes decide what kind it is. `keep_clean` spares our own a second loss."""
    require(data, "The picture is empty.")
    require(len(data) <= UPLOAD_LIMIT, f"A picture may be at most {UPLOAD_LIMIT >> 20} MB.")
    too_large = f"A picture may have at most {MEGAPIXEL_LIMIT} megapixels."
    with _decoding, refusing_bad_pictures(data, too_large):
        opened = Image.open(BytesIO(data), formats=FORMATS)
        _check_size(opened)
        clean = keep_clean and _is_clean(opened, longest)
        image = shrunk(opened, longest)
        whole, (width, height) = data if clean else _webp(image, 82), image.size
        return Encoded(whole, _preview(image), width, height)


@contextmanager
def refusing_bad_pictures(data: bytes, too_large: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="PIL")  # the host can do nothing about them
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            yield
    except (Refused, MemoryError):
        raise
    except UnidentifiedImageError:
        raise Refused(f"{_what_it_is(data)} {_WANTED}") from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refused(too_large) from None
    except Exception:  # decoders fail in many ways
        raise Refused("This picture is damaged or cut off.") from None


def from_export(text: str, longest: int) -> Encoded:
    try:
        return encode_picture(b64decode(text, validate=True), longest, keep_clean=True)
    except ValueError:
        raise Refused("Its data in the file is damaged.") from None


def _check_size(image: Image.Image) -> None:
    width, height = image.size
    most = _HUNGRY_LIMIT if image.format in ("WEBP", "AVIF") else MEGAPIXEL_LIMIT
    limit = f"A picture of this kind may have at most {most} megapixels"
    require(width * height <= most * 10**6, f"{limit}, and this one is {width:,} by {height:,}.")


def _what_it_is(data: bytes) -> str:
    if b"<svg" in data[:4096].lower():
        return "An SVG can hold scripts, so it is not taken."
    return "This is a PDF." if data.startswith(b"%PDF") else "This is no picture, or a damaged one."


def _is_clean(image: Image.Image, longest: int) -> bool:
    tagged = image.info.keys() & {"exif", "xmp", "icc_profile"}
    still = not getattr(image, "is_animated", False)
    return image.format == "WEBP" and max(image.size) <= longest and still and not tagged


def shrunk(
    image: Image.Image, longest: int, way: Image.Resampling = Image.Resampling.BICUBIC
) -> Image.Image:
    """And upright, in RGB or RGBA."""
    image.draft(None, (longest, longest))  # a JPEG can be decoded at a fraction of its size
    image.load()
    profile, orientation = image.info.get("icc_profile"), _orientation(image)
    if image.mode.startswith("I"):  # 16 bits, which a plain conversion would clip to white
        image = image.point(lambda value: value / 256).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode != mode and (mode == "RGBA" or image.mode not in ("CMYK", "L")):
        image = image.convert(mode)
    image.thumbnail((longest, longest), way)
    if profile:  # it is about to be dropped, and it describes the inks or greys, not their RGB
        with suppress(ImageCms.PyCMSError, OSError):
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
            )
    image = image if image.mode == mode else image.convert(mode)
    image.info.clear()
    image.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    return image


def is_sideways(image: Image.Image) -> bool:
    """Whether turning it upright swaps its width and its height."""
    return _orientation(image) in (5, 6, 7, 8)


def _orientation(image: Image.Image) -> int:
    """The one tag that matters. Damage to the others must not cost the picture."""
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:
        return 1


def _preview(image: Image.Image, longest: int = _PREVIEW) -> bytes:
    """Light enough to load with the page, however busy the picture."""
    image.thumbnail((longest, longest))
    data = _webp(image, 60)
    return data if len(data) <= _PREVIEW_BYTES else _preview(image, longest * 4 // 5)


def _webp(image: Image.Image, quality: int) -> bytes:
    image.save(saved := BytesIO(), "WEBP", quality=quality, method=3)
    return saved.getvalue()
