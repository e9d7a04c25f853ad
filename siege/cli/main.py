"""The `siege` command. Each command imports what is heavy only when it runs."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from siege.cli.campaign import campaign
from siege.cli.check import check
from siege.cli.edit import edit
from siege.cli.learn import learn
from siege.cli.odds import fight, pursuit, war
from siege.cli.picture import picture
from siege.cli.play import open_window, play
from siege.cli.rules import rules
from siege.cli.simulate import simulate
from siege.cli.terminal import NO, UNUSABLE, say
from siege.reading import Illegal, InputError

app = typer.Typer(add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]})
odds = typer.Typer(help="Exact odds, with the working shown.")
odds.command()(fight)
odds.command()(pursuit)
odds.command()(war)
for command in (play, campaign, check, edit, learn, rules, simulate, picture):
    app.command()(command)
app.add_typer(odds, name="odds")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"siege {version('siege')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def menu(
    context: typer.Context,
    _: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_show_version)] = False,
) -> None:
    """The siege of Rome as a miniatures game. With no command, opens the window at its main menu."""
    if context.invoked_subcommand is None:
        open_window()


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Starting NumPy's threads, which nothing here uses, and sweeping the new modules for garbage slow every command.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        sys.exit(typer.main.get_command(app).main(arguments, prog_name="siege", standalone_mode=False) or 0)
    except InputError as error:
        say(f"siege: {error}", error=True)
        sys.exit(NO if isinstance(error, Illegal) else UNUSABLE)
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        command = context.command_path if context else "siege"
        say(f"{command}: {error.format_message()} (see {command} --help)", error=True)
    sys.exit(UNUSABLE)
