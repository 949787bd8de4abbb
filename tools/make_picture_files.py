"""Write the tiny files in crates/heatmap/tests/files: one picture, in the kinds that only other programs save."""

from pathlib import Path

from PIL import Image, PngImagePlugin

FOLDER = Path(__file__).resolve().parent.parent / "crates/heatmap/tests/files"
COLOURS = [(200, 30, 40), (20, 160, 70), (30, 60, 190), (240, 220, 90), (10, 10, 10), (250, 250, 250)]
ORIENTATION_TAG = 274


def main() -> None:
    indexed = Image.frombytes("P", (3, 2), bytes(range(6))).resize((48, 32), Image.Resampling.NEAREST)
    indexed.putpalette([level for colour in COLOURS for level in colour])
    rgb = indexed.convert("RGB")
    FOLDER.mkdir(exist_ok=True)
    indexed.save(FOLDER / "palette.png", bits=4)
    indexed.save(FOLDER / "palette.tif", compression="tiff_lzw")
    indexed.save(FOLDER / "palette.bmp")
    indexed.save(FOLDER / "interlaced.gif", interlace=True)
    rgb.save(FOLDER / "progressive.jpg", quality=95, progressive=True)
    rgb.save(FOLDER / "lossy.webp", quality=95)
    rgb.save(FOLDER / "big.tif", big_tiff=True)
    rgb.convert("CMYK").save(FOLDER / "cmyk.jpg", quality=95)
    rgb.convert("CMYK").save(FOLDER / "cmyk.tif", compression="tiff_adobe_deflate")
    exif = Image.Exif()
    exif[ORIENTATION_TAG] = 6
    for extension in ["jpg", "png", "webp", "tif"]:
        rgb.transpose(Image.Transpose.ROTATE_90).save(FOLDER / f"turned.{extension}", exif=exif)
    linear = PngImagePlugin.PngInfo()
    linear.add(b"gAMA", (100_000).to_bytes(4, "big"))
    rgb.save(FOLDER / "linear.png", pnginfo=linear)


if __name__ == "__main__":
    main()
