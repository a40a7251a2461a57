"""Data frames from Python, given where a command takes a table's file."""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from enhound.base.errors import SCRATCH, InputError
from enhound.base.options import Input, Rows
from enhound.steps.shared.parameters import Parameter

_FILE_COLUMNS = ("file", "control", "path", "bw_file")
_SCRATCH_FILE = re.compile(rf"\S*{SCRATCH}\w+/(\w+)_data_frame\.tsv")


@contextmanager
def frames_as_files(
    given: Mapping[str, Any], declared: Iterable[Parameter]
) -> Iterator[dict[str, Any]]:
    """Each frame is written to a scratch file, so that it meets the same reader and checks."""
    with ExitStack() as stack:

        def saved(value: Any, parameter: Parameter) -> Any:
            if isinstance(value, list | tuple):
                return [saved(each, parameter) for each in value]
            if not isinstance(value, pd.DataFrame):
                return value
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix=SCRATCH))
            path = Path(folder, f"{parameter.keyword}_data_frame.tsv")
            table = _with_whole_paths(value) if isinstance(parameter.spec, Rows) else value
            is_named = not all(isinstance(name, int) for name in table.columns)
            table.to_csv(path, sep="\t", index=any(table.index.names), header=is_named)
            return path

        inputs = [p for p in declared if isinstance(p.spec, Input) and p.keyword in given]
        try:
            yield dict(given) | {each.keyword: saved(given[each.keyword], each) for each in inputs}
        except InputError as error:
            error.args = (_SCRATCH_FILE.sub(r"the data frame \1", str(error)),)
            raise


def _with_whole_paths(sheet: pd.DataFrame) -> pd.DataFrame:
    """A frame has no folder, so its paths start from the current one."""

    def whole(cell: Any) -> Any:
        is_path = cell not in ("", "NA", "-", ".") and "://" not in str(cell)
        return os.path.abspath(os.path.expanduser(cell)) if is_path else cell

    names = [name for name in sheet.columns if str(name).casefold() in _FILE_COLUMNS]
    return sheet.assign(**{name: sheet[name].map(whole, na_action="ignore") for name in names})
