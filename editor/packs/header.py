"""The 16 bytes that start a pack: what it is, its version, and a checksum of the rest."""

import struct
import zlib

SUFFIX = ".mfx"
MAGIC = b"\x89MFX\r\n\x1a\n"
VERSION = 2
HEADER_SIZE = 16


def with_header(body: bytes) -> bytes:
    return MAGIC + struct.pack("<II", VERSION, zlib.crc32(body)) + body


def version_of(content: bytes) -> int:
    return int.from_bytes(content[len(MAGIC) : HEADER_SIZE - 4], "little")


def is_whole_pack(content: bytes) -> bool:
    """Whether it is a pack, of any version, that its checksum still fits."""
    checksum = zlib.crc32(content[HEADER_SIZE:]).to_bytes(4, "little")
    return content.startswith(MAGIC) and content[HEADER_SIZE - 4 : HEADER_SIZE] == checksum
