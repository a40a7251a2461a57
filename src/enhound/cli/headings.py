"""A command whose help lists its options under headings."""

from collections.abc import Mapping
from typing import Any

import click

MAIN, LAST = "Options", "Messages"


class HeadedCommand(click.Command):
    """Headings come in the order of their first options. An option that has none is listed last."""

    def __init__(self, name: str, headings: Mapping[click.Parameter, str], **arguments: Any):
        super().__init__(name, **arguments)
        self.headings = headings

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {MAIN: []}
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx)):
                sections.setdefault(self.headings.get(option, LAST), []).append(record)
        for heading, records in sections.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records)
