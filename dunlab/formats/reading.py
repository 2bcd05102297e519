"""What every reader of a file needs: its text, and the limits on what is read."""

from dunlab.errors import DunlabError, quoted


def check_file_size(size: int, most: int) -> None:
    if size > most:
        limit = f"{most // 1_000_000} MB" if most >= 1_000_000 else f"{most // 1000} kB"
        raise DunlabError(f"The file is larger than {limit}, the most that dunlab reads.")


def decoded(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise DunlabError(
            "The file is not UTF-8 text. If it is text, save it again with the encoding UTF-8."
        )
    return text


def check_version(version: object, newest: int) -> None:
    if type(version) is not int or version < 1:
        raise DunlabError(f"version must be a whole number such as 1, not {quoted(version)}.")
    if version > newest:
        raise DunlabError(
            f"This file is from a newer dunlab (format {quoted(version)}; this one reads up to "
            f"{newest}). Update dunlab to open it."
        )
