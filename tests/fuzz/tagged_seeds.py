"""Writes small images with a colour profile and an orientation into a corpus: tagged_seeds.py TILE CORPUS."""
import struct
import sys

from PIL import Image, ImageCms, PngImagePlugin

tile, corpus = Image.open(sys.argv[1]).convert("RGB").resize((8, 4)), sys.argv[2]
profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
# With red and green exchanged, it does not amount to sRGB.
profile = profile.replace(b"rXYZ", b"-XYZ").replace(b"gXYZ", b"rXYZ").replace(b"-XYZ", b"gXYZ")
exif = Image.Exif()
exif[0x0112] = 6
for progressive in (False, True):
    tile.save(f"{corpus}/jpeg/{progressive}.jpg", icc_profile=profile, exif=exif, progressive=progressive)
tile.save(f"{corpus}/png/profile.png", icc_profile=profile, exif=exif)
chunks = PngImagePlugin.PngInfo()
chunks.add(b"gAMA", struct.pack(">I", 55555))
chunks.add(b"cHRM", struct.pack(">8I", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000))
tile.save(f"{corpus}/png/primaries.png", pnginfo=chunks)
