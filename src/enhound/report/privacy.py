"""A report is mailed, so it names files without the server's folders."""

import re
from collections.abc import Callable
from functools import partial

from enhound.formats.results.run_record import Run

_PLAIN = r"""[^\s/"(]"""  # a character that neither ends a path in a sentence nor parts it


def _is_location(text: object) -> bool:
    return isinstance(text, str) and bool(re.match(r"/|\w+://", text))


def bare_name(file: str | dict[str, str]) -> str:
    if isinstance(file, dict):  # a contrast and its file
        return " ".join(map(bare_name, file.values()))
    return file.rpartition("/")[2] if _is_location(file) else file


def folder_remover(run: Run) -> Callable[[str], str]:
    """Messages name a file as it was typed, which need not be as run.json has it."""
    files = [*(each.get("file") for each in run.inputs), *run.unused, *run.options.values()]
    paths = [str(file).split("/") for file in files if _is_location(file)]
    odd = {part for path in paths for part in path[:-1] if not re.fullmatch(f"{_PLAIN}*", part)}
    folders = rf"(?:(?:{_either(odd)}|{_PLAIN}*)/)+"
    before_known = rf"{folders}(?={_either({path[-1] for path in paths})})"
    return partial(re.compile(rf"""(?<![^\s"(])(?:{before_known}|/{folders})""").sub, "")


def _either(texts: set[str]) -> str:
    return "|".join(map(re.escape, sorted(filter(None, texts), key=len, reverse=True))) or "(?!)"
