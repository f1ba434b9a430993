#!/usr/bin/env python3
"""Writes crater.png and tower.vox beside this script, for crater.json."""

import math
import struct
import zlib
from pathlib import Path

FOLDER = Path(__file__).parent
SIDE = 96  # of the picture
PALETTE = [(0xC8, 0xBE, 0xAA), (0xB0, 0x40, 0x30), (0x74, 0x50, 0x2F)]
WALL, ROOF, WOOD = 1, 2, 3

Cubes = dict[tuple[int, int, int], int]


def height(x: float, y: float) -> float:
    """A ring of hills with a gap, from 0 to 1, where x and y run from -1 to 1."""
    radius, angle = math.hypot(x, y), math.atan2(y, x)
    ring = math.exp(-(((radius - 0.62) / 0.2) ** 2))
    peaks = 0.72 + 0.14 * math.sin(5 * angle) + 0.08 * math.sin(11 * angle + 6 * radius)
    gap = 1 - math.exp(-(((angle - 1.1) / 0.45) ** 2))
    return 0.05 + ring * peaks * gap + 0.2 * math.exp(-((radius / 0.24) ** 4))


def png_chunk(name: bytes, content: bytes) -> bytes:
    checksum = zlib.crc32(name + content)
    return struct.pack(">I", len(content)) + name + content + struct.pack(">I", checksum)


def crater() -> bytes:
    """In grey of 16 bits."""
    steps = [(2 * i + 1) / SIDE - 1 for i in range(SIDE)]
    rows = b"".join(
        struct.pack(f">B{SIDE}H", 0, *(round(65535 * height(x, y)) for x in steps)) for y in steps
    )
    return (
        b"\x89PNG\r\n\x1a\n"
        + png_chunk(b"IHDR", struct.pack(">2I5B", SIDE, SIDE, 16, 0, 0, 0, 0))
        + png_chunk(b"IDAT", zlib.compress(rows, 9))
        + png_chunk(b"IEND", b"")
    )


def walls() -> Cubes:
    cubes = {}
    for x in range(10):
        for y in range(10):
            for z in range(22):
                is_inside = 2 <= x < 8 and 2 <= y < 8
                is_door = 3 <= x < 7 and y < 2 and 2 <= z < 8
                is_window = (4 <= x < 6 or 4 <= y < 6) and 15 <= z < 19
                if not (is_inside or is_door or is_window):
                    cubes[x, y, z] = WOOD if z in (11, 12) else WALL
    return cubes


def roof() -> Cubes:
    return {(x, y, z): ROOF for z in range(7) for x in range(z, 14 - z) for y in range(z, 14 - z)}


def ints(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}i", *numbers)


def vox_chunk(name: bytes, content: bytes, children: bytes = b"") -> bytes:
    return name + ints(len(content), len(children)) + content + children


def model(cubes: Cubes) -> bytes:
    size = [1 + max(axis) for axis in zip(*cubes, strict=True)]
    listed = b"".join(bytes([*at, color]) for at, color in cubes.items())
    return vox_chunk(b"SIZE", ints(*size)) + vox_chunk(b"XYZI", ints(len(cubes)) + listed)


def transform(node: int, lift: int) -> bytes:
    """Its child is the next node."""
    shift = f"0 0 {lift}".encode()
    frame = ints(1, 2) + b"_t" + ints(len(shift)) + shift
    return vox_chunk(b"nTRN", ints(node, 0, node + 1, -1, -1, 1) + frame)


def tower() -> bytes:
    """Two models in a group."""
    colors = b"".join(bytes([*color, 255]) for color in PALETTE)
    chunks = [
        model(walls()),
        model(roof()),
        transform(0, 0),
        vox_chunk(b"nGRP", ints(1, 0, 2, 2, 4)),
        transform(2, 11),
        vox_chunk(b"nSHP", ints(3, 0, 1, 0, 0)),
        transform(4, 25),
        vox_chunk(b"nSHP", ints(5, 0, 1, 1, 0)),
        vox_chunk(b"RGBA", colors.ljust(1024, b"\0")),
    ]
    return b"VOX " + ints(150) + vox_chunk(b"MAIN", b"", b"".join(chunks))


(FOLDER / "crater.png").write_bytes(crater())
(FOLDER / "tower.vox").write_bytes(tower())
