"""Matplotlib's SVG at a third of its size, since the report holds every figure."""

import base64
import io
import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
from PIL import Image

# Text is measured in the first, which comes with matplotlib, so that every machine draws the same.
FONTS = ["DejaVu Sans", "Helvetica"]
_SHOWN_IN = "Arial,sans-serif"
_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_PNG = "data:image/png;base64,"
_FAMILY = re.compile(rf"'{FONTS[0]}'[^;]*")
_DECIMALS = re.compile(r"(?<=\.\d\d)\d+")
_CONTROL = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")  # which XML cannot hold


def compacted(svg: bytes) -> bytes:
    root = ElementTree.fromstring(_CONTROL.sub(b" ", svg))
    for element in root.iter():
        element.tag, element.tail = element.tag.removeprefix(f"{{{_SVG}}}"), None
        if element.tag not in ("text", "tspan", "style"):
            element.text = None
        element.attrib = dict(_attributes(element))
    _ungroup(root)
    root.attrib |= {"xmlns": _SVG, "xmlns:xlink": _XLINK}
    return ElementTree.tostring(root, "utf-8")


def _attributes(element: Element) -> Iterator[tuple[str, str]]:
    for name, value in element.attrib.items():
        if name == "d":
            yield name, re.sub(r" ?([A-Za-z]) ?", r"\1", " ".join(_DECIMALS.sub("", value).split()))
        elif name == "style":
            yield name, re.sub(r"([:;]) ", r"\1", _FAMILY.sub(_SHOWN_IN, value))
        elif name == f"{{{_XLINK}}}href":
            yield "xlink:href", _with_palette(value) if value.startswith(_PNG) else value
        elif element.tag in ("text", "use"):
            if not value.startswith("rotate(-0 "):
                yield name, _DECIMALS.sub("", value)
        elif (element.tag, name) != ("g", "id"):
            yield name, value


def _ungroup(parent: Element) -> None:
    kept: list[Element] = []
    for child in parent:
        _ungroup(child)
        kept += list(child) if child.tag == "g" and not child.attrib else [child]
    parent[:] = kept


def _with_palette(address: str) -> str:
    """The very same picture, if it has few enough colours."""
    image = Image.open(io.BytesIO(base64.b64decode(address.removeprefix(_PNG)))).convert("RGBA")
    if not (counted := image.getcolors(256)):
        return address
    palette = np.sort(np.array([colour for _, colour in counted], np.uint8).view("<u4").ravel())
    small = Image.fromarray(
        palette.searchsorted(np.asarray(image).view("<u4")[..., 0]).astype("u1")
    )
    small.putpalette(palette.tobytes(), "RGBA")
    small.save(packed := io.BytesIO(), "PNG")
    return _PNG + base64.b64encode(packed.getvalue()).decode()
