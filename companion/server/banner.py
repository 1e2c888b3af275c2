"""What the app prints as it starts: where the games are, and how to sign in."""

import io
import shlex
import subprocess
import sys
from pathlib import Path

import click
import qrcode

from companion import htmx, paths
from companion.storage.keys import Keys

KEY_REPLACED = (
    "The banker's key has been replaced, because earlier versions left it in browsers' histories "
    "and in logs. Every device must sign in again."
)


def print_welcome(keys: Keys) -> None:
    """Print that the app is running. The key is printed only to a terminal, never to a log."""
    click.echo("Newmarket Companion is running. Leave this window open; Ctrl-C stops it.\n")
    if not htmx.has_spare(paths.STATIC):
        click.echo("The spare copy of htmx is missing, so with no internet the pages will be slow.")
        click.echo("The app tries to fetch it at each start, so start it once while online.\n")
    click.echo(f"Games are kept in {click.format_filename(keys.folder)}")
    if sys.stdout.isatty():
        click.echo(f"The banker's key is {keys.banker_key()}")
    else:
        click.echo(f"To see the banker's key, run: {_key_command(keys.folder)}")


def print_links(here: str, elsewhere: str | None, sign_in: str) -> None:
    """Print the sign-in link for this computer, and a link and a QR code for other devices."""
    click.echo("\nFor the next ten minutes, you can sign in without the key.")
    click.echo(f"On this computer: {here}{sign_in}")
    if not elsewhere:
        click.echo("No other device can join, as the app is not listening on a network.")
        return
    click.echo(f"On the tablet:    {elsewhere}{sign_in}")
    code, drawing = qrcode.QRCode(border=2), io.StringIO()
    code.add_data(elsewhere + sign_in)
    code.print_ascii(drawing, invert=True)
    # Some Windows consoles have no block characters. The links above still work.
    if sys.stdout.encoding.startswith("utf"):
        click.echo("\n" + drawing.getvalue())


def _key_command(folder: Path) -> str:
    """Return the command line that prints the key. It works from any folder."""
    # These are Python's own arguments, such as `-m companion` or `-S launch.py`.
    *flags, program = sys.orig_argv[1 : len(sys.orig_argv) - len(sys.argv) + 1]
    if "-m" not in flags:
        program = str(Path(program).absolute())
    words = [sys.executable, *flags, program, "key", "--data-dir", click.format_filename(folder)]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
