"""Terrain tiles as docs/terrain-files.md lays them out, written without Gesso."""
import ctypes
import struct
from pathlib import Path

import numpy

SIDE = 256


class Checksum(ctypes.Structure):
    _fields_ = [("low", ctypes.c_uint64), ("high", ctypes.c_uint64)]


def make_record(lifts: numpy.ndarray, paints: dict[int, numpy.ndarray], version: int = 1) -> bytes:
    differences = numpy.diff(numpy.diff(lifts.astype(numpy.int64), axis=0, prepend=0), axis=1, prepend=0)
    folded = numpy.where(differences < 0, -2 * differences - 1, 2 * differences)
    planes = [folded >> shift for shift in (0, 8, 16)]
    planes += [numpy.diff(paints[key].astype(numpy.int64), axis=0, prepend=0) for key in sorted(paints)]
    head = b"GTIL" + struct.pack(f"<{3 + len(paints)}I", version, 3, len(paints), *sorted(paints))
    return head + b"".join((plane & 255).astype(numpy.uint8).tobytes() for plane in planes)


def write_tile(folder: str, record: bytes) -> str:
    """Returns its name."""
    hasher = ctypes.CDLL("libxxhash.so.0").XXH3_128bits
    hasher.restype = Checksum
    checksum = hasher(record, ctypes.c_size_t(len(record)))
    name = f"{checksum.high:016x}{checksum.low:016x}"
    room = ctypes.create_string_buffer(2 * len(record) + 99)
    size = ctypes.CDLL("libzstd.so.1").ZSTD_compress(room, ctypes.c_size_t(len(room)), record,
                                                     ctypes.c_size_t(len(record)), 1)
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, name + ".tile").write_bytes(room.raw[:size])
    return name


def make_hill(height: int) -> numpy.ndarray:
    """A pyramid about sample (100, 60)."""
    z, x = numpy.mgrid[:SIDE, :SIDE]
    return numpy.maximum(0, 40 - abs(x - 100) - abs(z - 60)) * (height // 40)
