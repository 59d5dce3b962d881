"""Writes image files that Pillow cannot, from the formats' specifications."""
import struct
import zlib

DXGI = {"RGBA32F": 2, "RGBA16F": 10, "RGBA16": 11, "RGB10A2": 24, "RG11B10F": 26, "RGBA8": 28, "RGB9E5": 67, "BC1": 71,
        "BC2": 74, "BC3": 77, "BC4": 80, "BC4S": 81, "BC5": 83, "BC5S": 84, "BC6H": 95, "BC6HS": 96, "BC7": 98}


def dds(size, data, form=None, masks=None, mips=1, layers=1, depth=1, cube=False):
    """`masks` are the bits of a texel, and then those of red, green, blue and alpha."""
    pixel = struct.pack("<II4s5I", 32, 0x41, b"", *masks) if masks else struct.pack("<II4s20x", 32, 4, b"DX10")
    flags = 0x21007 | 0x800000 * (depth > 1)
    header = struct.pack("<7I44x", 124, flags, size[1], size[0], 0, depth, mips) + pixel
    extension = b"" if masks else struct.pack("<5I", DXGI[form], 4 if depth > 1 else 3, 4 * cube, layers, 0)
    return b"DDS " + header + struct.pack("<I16x", 0x1000) + extension + data


def ktx(size, rgba, order="<", upwards=False):
    note = b"KTXorientation\0S=r,T=u\0\0"
    notes = struct.pack(order + "I", len(note) - 1) + note if upwards else b""
    header = struct.pack(order + "13I", 0x04030201, 0x1401, 1, 0x1908, 0x8058, 0x1908, *size, 0, 0, 1, 1, len(notes))
    return b"\xabKTX 11\xbb\r\n\x1a\n" + header + notes + struct.pack(order + "I", len(rgba)) + rgba


def ktx2(size, rgba):
    header = struct.pack("<13I2Q", 37, 1, *size, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0)
    return b"\xabKTX 20\xbb\r\n\x1a\n" + header + struct.pack("<3Q", 104, len(rgba), len(rgba)) + rgba


def psd(picture, packed):
    rows = [band.crop((0, y, band.width, y + 1)).tobytes() for band in picture.split() for y in range(band.height)]
    if packed:
        rows = [bytes([len(row) - 1]) + row for row in rows]
        rows.insert(0, b"".join(struct.pack(">H", len(row)) for row in rows))
    header = struct.pack(">4sH6xHIIHH", b"8BPS", 1, len(picture.mode), picture.height, picture.width, 8, 3)
    return header + struct.pack(">12xH", packed) + b"".join(rows)


def exr(size, texels):
    """Of RGBA floats, without compression."""
    width, height = size
    box = struct.pack("<4i", 0, 0, width - 1, height - 1)
    channels = b"".join(name + struct.pack("<xi4xii", 2, 1, 1) for name in (b"A", b"B", b"G", b"R")) + b"\0"
    attributes = [("channels", "chlist", channels), ("compression", "compression", b"\0"), ("dataWindow", "box2i", box),
                  ("displayWindow", "box2i", box), ("lineOrder", "lineOrder", b"\0"),
                  ("pixelAspectRatio", "float", struct.pack("<f", 1)), ("screenWindowCenter", "v2f", bytes(8)),
                  ("screenWindowWidth", "float", struct.pack("<f", 1))]
    header = b"v/1\x01\x02\0\0\0%s\0" % b"".join(
        f"{name}\0{kind}\0".encode() + struct.pack("<I", len(value)) + value for name, kind, value in attributes)
    lines = [struct.pack(f"<ii{4 * width}f", y, 16 * width,
                         *(texels[y * width + x][channel] for channel in (3, 2, 1, 0) for x in range(width)))
             for y in range(height)]
    offsets = [len(header) + 8 * height + y * len(lines[0]) for y in range(height)]
    return header + struct.pack(f"<{height}Q", *offsets) + b"".join(lines)


def hdr(size, rgbe):
    return f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {size[1]} +X {size[0]}\n".encode() + rgbe


def png16(size, samples):
    """Of RGBA."""
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
    across = 4 * size[0]
    rows = b"".join(struct.pack(f">x{across}H", *samples[at:at + across]) for at in range(0, len(samples), across))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBB3x", *size, 16, 6)) +
            chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def bmp_runs(size, bits, runs):
    """Entry N of its palette is (N, 0, 9)."""
    palette = b"".join(bytes([9, 0, index, 0]) for index in range(2**bits))
    start = 54 + len(palette)
    info = struct.pack("<IiiHHII16x", 40, *size, 1, bits, 8 // bits, len(runs))
    return struct.pack("<2sI4xI", b"BM", start + len(runs), start) + info + palette + bytes(runs)
