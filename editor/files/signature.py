"""Signs an output with a checksum of itself, so that a later run can tell that it is ours.

The signature is inside the file, where it survives a copy or a checkout and no reader minds it. It
no longer fits once the file is edited, and an edited file is somebody's work.

| File | Signature |
|---|---|
| PNG, APNG | A last `tEXt` chunk, `Software` |
| GIF | A last comment block |
| WebP | A last chunk, `MTFX` |
| Pack | Nothing is added, since its header has a checksum |
| Text | A last line of 32 spaces and tabs, one for each bit, as JSON has no comments |
"""

import re
import zlib

from ..packs.header import is_whole_pack

_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"
_LABEL_BYTES = len(b"motefx 0123abcd")
_BLANKS = bytes.maketrans(b"01", b" \t")


def signed(content: bytes) -> bytes:
    """The content with a signature added, if its format has room for one."""
    checksum = zlib.crc32(content)
    label = b"motefx %08x" % checksum
    if content.startswith(b"\x89PNG"):
        chunk = b"tEXtSoftware\0" + label
        chunk = (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
        return content.removesuffix(_PNG_END) + chunk + _PNG_END
    if content.startswith(b"GIF89a"):
        return content[:-1] + b"!\xfe" + bytes([len(label)]) + label + b"\0;"
    if _is_webp(content):
        return _riff(content[8:] + b"MTFX" + len(label).to_bytes(4, "little") + label + b"\0")
    if _is_text(content):
        return content + f"{checksum:032b}\n".encode().translate(_BLANKS)
    return content


def is_signed(content: bytes) -> bool:
    """Whether motefx wrote these bytes, and nothing but their line ends has changed since."""
    if is_whole_pack(content):
        return True
    if _is_text(content):
        content = content.replace(b"\r\n", b"\n")  # as git checks text out on Windows
    plain = _unsigned(content)
    return plain != content and signed(plain) == content


def is_same(old: bytes, new: bytes) -> bool:
    """Whether replacing `old` loses nothing. Tools that tidy text may have cut its signature."""
    if _is_text(old):
        return old.replace(b"\r\n", b"\n").rstrip() == new.rstrip()
    return old == new


def _unsigned(content: bytes) -> bytes:
    """The content without the bytes that a signature would take up."""
    if content.startswith(b"\x89PNG"):
        chunk = len(b"sizetEXtSoftware\0") + _LABEL_BYTES + len(b"hash")
        return content[: -chunk - len(_PNG_END)] + _PNG_END
    if content.startswith(b"GIF89a"):
        return content[: -len(b"!\xfe\x0f") - _LABEL_BYTES - len(b"\0;")] + b";"
    if _is_webp(content):
        return _riff(content[8 : -len(b"MTFXsize") - _LABEL_BYTES - 1])
    return content[:-33] if re.fullmatch(rb"[ \t]{32}\n", content[-33:]) else content


def _is_webp(content: bytes) -> bool:
    return content.startswith(b"RIFF") and content[8:12] == b"WEBP"


def _is_text(content: bytes) -> bool:
    return content.startswith((b"{", b"<", b"[gd_resource"))


def _riff(body: bytes) -> bytes:
    return b"RIFF" + len(body).to_bytes(4, "little") + body
