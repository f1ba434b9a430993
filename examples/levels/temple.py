"""Paints temple.aseprite, so that the example can be made again without Aseprite.

python3 examples/levels/temple.py
"""

import math
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

Color = tuple[int, int, int, int]
Box = tuple[int, int, int, int]  # x, y, width and height
Painter = Callable[[int, int], Color]

TILE = 16
PLAN = [
    "#..............................#",
    "#..............................#",
    "#..............................#",
    "#..............................#",
    "#..............................#",
    "#..............................#",
    "#..............................#",
    "#..............................#",
    "#........................#######",
    "#.........................######",
    "#..........................#####",
    "#..........................#####",
    "#......./######.....###....#####",
    "#....../#######.....############",
    "###############.....############",
    "################################",
]
WIDTH, HEIGHT = TILE * len(PLAN[0]), TILE * len(PLAN)
CANVAS: Box = (0, 0, WIDTH, HEIGHT)
CLEAR: Color = (0, 0, 0, 0)
HIDDEN, VISIBLE, BACKGROUND = 0, 1, 9
NORMAL, SCREEN = 0, 2


def cell(column: int, row: int) -> str:
    return PLAN[row][column] if row >= 0 else "#"


def sky(x: int, y: int) -> Color:
    if math.hypot(x - 120, y - 56) < 20:
        return (255, 236, 190, 255)
    if y > 168 + 14 * math.sin(x / 37) + 6 * math.sin(x / 13):
        return (70, 58, 104, 255)
    if y > 132 + 22 * math.sin(x / 61 + 2) + 5 * math.sin(x / 17):
        return (112, 78, 126, 255)
    band = y // 16
    return (84 + 16 * band, 72 + 9 * band, 140 - band, 255)


def brick(x: int, y: int) -> Color:
    if y % 8 == 7 or (x + 8 * (y // 8)) % 16 == 15:
        return (84, 66, 62, 255)
    return (176, 142, 106, 255) if y % 8 == 0 else (146, 112, 86, 255)


def tile(x: int, y: int) -> Color:
    """The tileset, from the top: nothing, bricks, bricks under moss, and a ramp."""
    number, y = divmod(y, TILE)
    depth = {0: -1, 1: TILE, 2: y, 3: x + y - TILE + 1}[number]
    if depth < 0:
        return CLEAR
    return (104, 160, 78, 255) if depth < 3 + x % 3 // 2 else brick(x, y)


def tile_number(column: int, row: int) -> int:
    if cell(column, row) == "#":
        return 2 if cell(column, row - 1) == "." else 1
    return 3 if cell(column, row) == "/" else 0


def solid(x: int, y: int) -> Color:
    return (255, 0, 80, tile(x % TILE, tile_number(x // TILE, y // TILE) * TILE + y % TILE)[3])


def lava(x: int, y: int) -> Color:
    return (255, 208, 84, 255) if y < 3 + x // 6 % 2 else (232, 84, 43, 255)


def glow(x: int, y: int) -> Color:
    return (255, 120, 40, max(0, 5 - int(math.hypot(x - 72, 1.4 * (y - 52)) / 14)) * 24)


def plank(x: int, y: int) -> Color:
    return (96, 60, 40, 255) if y == 4 or x % 12 == 11 else (190, 130, 70, 255)


def crate(x: int, y: int) -> Color:
    is_frame = min(x, y, 17 - x, 17 - y) < 2 or abs(x - y) < 2
    return (110, 68, 38, 255) if is_frame else (206, 150, 84, 255)


def gems(x: int, y: int) -> Color:
    if abs(x % 24 - 5) + abs(y - 5) > 5:
        return CLEAR
    return (200, 255, 250, 255) if x % 24 < 5 and y < 5 else (60, 200, 210, 255)


def gate(x: int, y: int) -> Color:
    reach = math.hypot(x - 11.5, max(12 - y, 0))
    return CLEAR if reach > 12 else (222, 200, 150, 255) if reach > 9 else (30, 24, 48, 255)


def chunk(kind: int, body: bytes) -> bytes:
    return struct.pack("<IH", len(body) + 6, kind) + body


def string(text: str) -> bytes:
    return struct.pack("<H", len(text)) + text.encode()


def packed(width: int, height: int, paint: Painter) -> bytes:
    colors = (paint(x, y) for y in range(height) for x in range(width))
    return zlib.compress(bytes(part for color in colors for part in color), 9)


def tileset() -> bytes:
    pixels = packed(TILE, 4 * TILE, tile)
    heading = struct.pack("<IIIHHh14x", 0, 6, 4, TILE, TILE, 1) + string("Bricks")
    return chunk(0x2023, heading + struct.pack("<I", len(pixels)) + pixels)


def image_cel(box: Box, paint: Painter) -> bytes:
    return struct.pack("<hhBH7xHH", *box[:2], 255, 2, *box[2:]) + packed(*box[2:], paint)


def tilemap_cel() -> bytes:
    columns, rows = len(PLAN[0]), len(PLAN)
    masks = (0x1FFFFFFF, 1 << 31, 1 << 30, 1 << 29)
    heading = struct.pack("<hhBH7xHHH4I10x", 0, 0, 255, 3, columns, rows, 32, *masks)
    return heading + packed(columns, rows, lambda x, y: (tile_number(x, y), 0, 0, 0))


def layer(name: str, flags: int, mode: int) -> bytes:
    is_tilemap = name.startswith("Bricks")
    heading = struct.pack("<HH6xHB3x", flags, 2 * is_tilemap, mode, 255 if flags else 100)
    return chunk(0x2004, heading + string(name) + bytes(4 * is_tilemap))


def slice_of(name: str, box: Box) -> bytes:
    return chunk(0x2022, struct.pack("<I8x", 1) + string(name) + struct.pack("<I4i", 0, *box))


def main() -> None:
    layers = [
        ("Sky", BACKGROUND, NORMAL, image_cel(CANVAS, sky)),
        ("Gate", VISIBLE, NORMAL, image_cel((452, 92, 24, 36), gate)),
        ("Bricks material=ground", VISIBLE, NORMAL, tilemap_cel()),
        ("Glow", VISIBLE, SCREEN, image_cel((208, 168, 144, 88), glow)),
        ("pool material=lava", VISIBLE, NORMAL, image_cel((240, 216, 80, 24), lava)),
        ("bridge oneway", VISIBLE, NORMAL, image_cel((256, 160, 48, 5), plank)),
        ("ledge oneway", VISIBLE, NORMAL, image_cel((336, 140, 36, 5), plank)),
        ("crate dynamic", VISIBLE, NORMAL, image_cel((184, 174, 18, 18), crate)),
        ("Gems entity=gem", VISIBLE, NORMAL, image_cel((251, 126, 59, 11), gems)),
        ("Collision", HIDDEN, NORMAL, image_cel(CANVAS, solid)),
    ]
    chunks = [tileset(), *(layer(name, flags, mode) for name, flags, mode, _ in layers)]
    chunks += [slice_of("start", (44, 196, 16, 24)), slice_of("goal", (452, 96, 24, 32))]
    chunks += [chunk(0x2005, struct.pack("<H", i) + row[3]) for i, row in enumerate(layers)]
    body = b"".join(chunks)
    frame = struct.pack("<IHHH2xI", len(body) + 16, 0xF1FA, len(chunks), 100, len(chunks)) + body
    header = struct.pack("<IHHHHHI110x", len(frame) + 128, 0xA5E0, 1, WIDTH, HEIGHT, 32, 1)
    Path(__file__).with_suffix(".aseprite").write_bytes(header + frame)


if __name__ == "__main__":
    main()
