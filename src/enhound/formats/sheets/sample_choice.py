"""Choosing one sample among those that a sheet or a table lists."""

from enhound.base.errors import SAMPLES_SHOWN, UsageError, require_samples
from enhound.formats.sheets.samplesheet import Row, samples_of


def chosen_sample(sample: str | None, sheet: list[Row]) -> str:
    """The sample asked for, which need not be named if the sheet lists no other."""
    listed = [name for name in samples_of(sheet) if name]
    if not sample and len(listed) > 1:
        names = ", ".join(listed[:SAMPLES_SHOWN])
        raise UsageError(f"There are several samples ({names}): choose one with --sample.")
    if sample and listed:
        require_samples([sample], listed)
    return sample or next(iter(listed), "")


def rows_of(sample: str | None, sheet: list[Row]) -> list[Row]:
    """The chosen sample's rows, and those that are for all samples."""
    chosen = chosen_sample(sample, sheet)
    return [row for row in sheet if row.sample in ("", chosen)]
