"""The `enhound` command. A step is imported only when it is called."""

import os
import signal
import sys
from pathlib import Path

import click

from enhound import __version__, pipeline, steps
from enhound.cli.headings import help_all, shows_all
from enhound.steps.index import STEPS, SUMMARIES, USUAL

_SECTIONS = {"Start here": pipeline.COMMANDS, **SUMMARIES, "For Nextflow": pipeline.FAN_OUT}
_SUMMARIES = {name: text for section in _SECTIONS.values() for name, text in section.items()}
_USUAL_SECTIONS = {
    "Start here": pipeline.COMMANDS,
    "Before and after a run": {name: _SUMMARIES[name] for name in USUAL},
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        from enhound.cli.commands import on_command_line

        package = steps if cmd_name in STEPS else pipeline
        return on_command_line(steps.load(cmd_name, package.__name__))

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except KeyboardInterrupt:  # click would exit with 1, our code for bad data
            click.echo("\nAborted!", err=True)
            sys.exit(128 + signal.SIGINT)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, summaries in (_SECTIONS if shows_all(ctx) else _USUAL_SECTIONS).items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(20), text) for name, text in summaries.items()])


@click.group(
    cls=_Commands,
    params=[help_all("List every command, such as a run's single steps, and exit.")],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="enhound", message="%(prog)s %(version)s")
def enhound() -> None:
    """Find active enhancers in WGBS, ChIP-seq and open-chromatin data, link them to genes, and
    test which change between groups.
    """


def main(arguments: list[str] | None = None) -> None:
    # --threads alone decides how many cores are used, not the linear algebra library.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A scheduler ends a job with SIGTERM; unwinding removes its scratch files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    enhound(arguments, prog_name="enhound", max_content_width=100)


def launch(script: str) -> None:
    """Run the step that a script in bin/ is named after."""
    main([Path(script).stem.replace("_", "-"), *sys.argv[1:]])
