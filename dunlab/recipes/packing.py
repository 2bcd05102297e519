"""A text setting in a link: compressed, in characters that chat programs leave alone."""

import base64
import binascii
import zlib

from dunlab.core.errors import DunlabError

_PREFIX = "z-"  # No drawing has a hyphen, so plain text can stand in a link too.
_LAST_DIGITS = b"-."
_LONGEST_TEXT = 600_000


def packed(text: str) -> str:
    digits = base64.b64encode(zlib.compress(text.encode(), 9), _LAST_DIGITS)
    return text and _PREFIX + digits.decode().rstrip("=")


def unpacked(name: str, field: str) -> str:
    if not field.startswith(_PREFIX):
        return field
    unpacker = zlib.decompressobj()
    try:
        data = base64.b64decode(field.removeprefix(_PREFIX).encode() + b"==", _LAST_DIGITS)
        text = unpacker.decompress(data, _LONGEST_TEXT)
        if unpacker.eof:
            return text.decode()
        if len(text) == _LONGEST_TEXT:
            raise DunlabError(f"{name} unpacks to over {_LONGEST_TEXT:,} bytes, which is too long.")
    except (binascii.Error, zlib.error, UnicodeError):
        pass
    raise DunlabError(f"{name} is damaged or incomplete. Ask for the link again.")
