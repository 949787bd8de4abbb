"""PDFs of kinds that plotting tools don't save: with a placed picture, turned and cropped, and encrypted."""

import hashlib
import io
import zlib

import matplotlib
import numpy as np
from numpy.typing import NDArray
from PIL import Image

# The standard's padding for passwords.
PADDING = bytes.fromhex("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a")
IDENTIFIER = bytes(range(16))
PERMISSIONS = -44
CONTENTS = 4


def stream(entries: str, data: bytes) -> bytes:
    return f"<<{entries} /Length {len(data)}>>\nstream\n".encode() + data + b"\nendstream"


def document(page: str, contents: bytes, extra: bytes = b"null", trailer: str = "") -> bytes:
    """One page with deflated `contents`. `extra` is object 5."""
    font = "/Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>"
    picture = "/XObject <</P 5 0 R>>" if b"/Image" in extra else ""
    objects = [
        b"<</Type /Catalog /Pages 2 0 R>>",
        b"<</Type /Pages /Kids [3 0 R] /Count 1>>",
        f"<</Type /Page /Parent 2 0 R {page} /Resources <<{font} {picture}>> /Contents {CONTENTS} 0 R>>".encode(),
        stream("/Filter /FlateDecode", contents),
        extra,
    ]
    file, index = b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n", "xref\n0 6\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n".encode() + body + b"\nendobj\n"
    return file + f"{index}trailer\n<</Size 6 /Root 1 0 R {trailer}>>\nstartxref\n{len(file)}\n%%EOF\n".encode()


def with_picture(picture: Image.Image, lossy: bool) -> bytes:
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG", quality=88)
    kind, data = ("DCTDecode", jpeg.getvalue()) if lossy else ("FlateDecode", zlib.compress(picture.tobytes(), 9))
    entries = f"/Subtype /Image /Width {picture.width} /Height {picture.height} /ColorSpace /DeviceRGB"
    image = stream(f"{entries} /BitsPerComponent 8 /Interpolate true /Filter /{kind}", data)
    caption = "BT /F 9 Tf 150 380 Td (Figure 1: the rate in each of 30 cells.) Tj ET"
    contents = f"q 301.3 0 0 {301.3 * picture.height / picture.width:.3f} 147.2 400.6 cm /P Do Q {caption}"
    return document("/MediaBox [0 0 595 842]", zlib.compress(contents.encode()), image)


def heatmap(values: NDArray[np.float64]) -> str:
    """Cells and a bar from 0 to 100, within 260 by 160 points."""

    def fill(value: float, *place: float) -> str:
        colour = matplotlib.colormaps["viridis"](value / 100)[:3]
        return "{:.3f} {:.3f} {:.3f} rg {:.1f} {:.1f} {:.1f} {:.1f} re f".format(*colour, *place)

    cells = [fill(value, 20 + 28.3 * x, 110 - 30 * y, 28.3, 30) for (y, x), value in np.ndenumerate(values)]
    bar = [fill((step + 0.5) / 1.2, 205, 20 + step, 10, 1) for step in range(120)]
    heights = {value: 20 + 1.2 * value for value in range(0, 101, 25)}
    ticks = [f"215 {y} m 218 {y} l S BT /F 9 Tf 221 {y - 3.2:.1f} Td ({value}) Tj ET" for value, y in heights.items()]
    return "\n".join([*cells, *bar, "0 g 0.6 w", *ticks])


def turned_and_cropped(values: NDArray[np.float64]) -> bytes:
    """A second heatmap lies outside the crop box."""
    contents = f"0 1 -1 0 260 50 cm {heatmap(values)} 1 0 0 1 0 -200 cm {heatmap(values[::-1])}"
    return document("/MediaBox [0 0 500 400] /CropBox [100 50 260 310] /Rotate 90", zlib.compress(contents.encode()))


def rc4(key: bytes, data: bytes) -> bytes:
    state, j = list(range(256)), 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) % 256
        state[i], state[j] = state[j], state[i]
    out, j = bytearray(), 0
    for count, byte in enumerate(data, 1):
        i = count % 256
        j = (j + state[i]) % 256
        state[i], state[j] = state[j], state[i]
        out.append(byte ^ state[(state[i] + state[j]) % 256])
    return bytes(out)


def encrypted(values: NDArray[np.float64], password: bytes) -> bytes:
    """By revision 2 of the standard security handler."""
    padded = (password + PADDING)[:32]
    owner = rc4(hashlib.md5((b"owner" + PADDING)[:32]).digest()[:5], padded)
    key = hashlib.md5(padded + owner + PERMISSIONS.to_bytes(4, "little", signed=True) + IDENTIFIER).digest()[:5]
    lock = f"<</Filter /Standard /V 1 /R 2 /P {PERMISSIONS} /O <{owner.hex()}> /U <{rc4(key, PADDING).hex()}>>>"
    own_key = hashlib.md5(key + CONTENTS.to_bytes(5, "little")).digest()[:10]
    contents = rc4(own_key, zlib.compress(heatmap(values).encode()))
    trailer = f"/Encrypt 5 0 R /ID [<{IDENTIFIER.hex()}> <{IDENTIFIER.hex()}>]"
    return document("/MediaBox [0 0 260 160]", contents, lock.encode(), trailer)
