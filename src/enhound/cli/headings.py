"""A command whose help lists the usual options under headings, and the rest on request."""

from collections.abc import Collection, Mapping
from typing import Any

import click

MAIN, LAST = "Options", "Messages"


def _show_all(ctx: click.Context, option: click.Parameter, given: bool) -> None:
    if given and not ctx.resilient_parsing:
        ctx.meta[__name__] = True
        click.echo(ctx.get_help())
        ctx.exit()


def shows_all(ctx: click.Context) -> bool:
    return __name__ in ctx.meta


def help_all(help: str) -> click.Option:
    return click.Option(
        ["--help-all"],
        is_flag=True,
        is_eager=True,
        expose_value=False,
        callback=_show_all,
        help=help,
    )


class HeadedCommand(click.Command):
    """Headings come in the order of their first options. An option that has none is listed last."""

    def __init__(
        self,
        name: str,
        headings: Mapping[click.Parameter, str],
        advanced: Collection[click.Parameter],
        **arguments: Any,
    ):
        super().__init__(name, **arguments)
        self.headings, self.advanced = headings, advanced
        self.params.append(help_all(f"List {len(advanced)} more options too, and exit."))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {MAIN: []}
        for option in self.get_params(ctx):
            if option in self.advanced and not shows_all(ctx):
                continue
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx)):
                sections.setdefault(self.headings.get(option, LAST), []).append(record)
        for heading, records in sections.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records)
