"""The command line. A command's module is imported only when that command runs."""

import importlib
import io
import keyword
import pkgutil
import sys

import click

from game.cli import commands
from game.errors import UserError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(found.name.rstrip("_") for found in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = f"{cmd_name}_" if keyword.iskeyword(cmd_name) else cmd_name
        command: click.Command = importlib.import_module(f"{commands.__name__}.{module}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except UserError as error:
            click.echo(str(error), err=True)
            ctx.exit(1)


@click.group(cls=_Commands, invoke_without_command=True)
@click.version_option(package_name="twoburn")
@click.pass_context
def twoburn(context: click.Context) -> None:
    """An arcade game of real orbital flight. With no command, it opens the game."""
    if context.invoked_subcommand is None:
        importlib.import_module("game.app.platform.kernels").start_early()
        importlib.import_module("game.app.launch").launch()


def main() -> None:
    """The entry point of `twoburn` and `python main.py`."""
    for stream in (sys.stdout, sys.stderr):
        # A legacy console cannot print every author's script.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    twoburn()
