"""Exits with 0 if some pixels have some colours.

pixels.py FILE X,Y=RRGGBB...     FILE is a picture, or - for the display
"""

import sys

from PIL import Image, ImageGrab


def main() -> int:
    path, *wanted = sys.argv[1:]
    picture = (ImageGrab.grab() if path == "-" else Image.open(path)).convert("RGB")
    faults = 0
    for claim in wanted:
        place, color = claim.split("=")
        x, y = map(int, place.split(","))
        found = picture.crop((x, y, x + 1, y + 1)).tobytes()
        if any(abs(a - b) > 3 for a, b in zip(found, bytes.fromhex(color), strict=True)):
            print(f"{place} is {found.hex()}, not {color}")
            faults += 1
    return faults


sys.exit(main())
