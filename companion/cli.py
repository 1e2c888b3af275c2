"""The `newmarket` command."""

import io
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from companion import demo, network, paths
from companion.app import create_app
from companion.backup import archive, contents, files, importing
from companion.results import exports
from companion.rules.errors import Refusal
from companion.server import banner, serving
from companion.storage import database
from companion.storage.errors import CannotWrite, NoSuchGame, StorageError
from companion.storage.games import Games
from companion.storage.keys import Keys
from companion.web.common.services import Services
from companion.wording import words

Command = Callable[..., None]
_OWN_FLAGS = ("--help", "--version")

with_data_dir = click.option(
    "--data-dir",
    "folder",
    metavar="FOLDER",
    callback=lambda _context, _option, chosen: paths.data_dir(chosen),
    help="Where the games and keys are kept. NEWMARKET_DATA_DIR does the same.",
)
with_output = click.option(
    "--output", default="-", metavar="FILE", help="[default: standard output]"
)


def _public_url(_context: click.Context, _option: click.Parameter, typed: str | None) -> str | None:
    if not typed:
        return None
    wanted = "give an address that phones can open, such as https://cards.example.org."
    try:
        url = urlsplit(typed.strip())
    except ValueError:
        raise click.BadParameter(wanted) from None
    if url.scheme not in ("http", "https") or network.is_loopback(url.hostname or "localhost"):
        raise click.BadParameter(wanted)
    return f"{url.scheme}://{url.netloc}{url.path}".rstrip("/")


def _host(context: click.Context, _option: click.Parameter, typed: str | None) -> str:
    # Anyone who could go round the proxy could claim to be at any address.
    return typed or ("127.0.0.1" if context.params["behind_proxy"] else "0.0.0.0")


def _setting(name: str, **details: Any) -> Callable[[Command], Command]:
    """Return an option that the environment can also give, as NEWMARKET_PORT does for --port."""
    variable = "NEWMARKET_" + name.removeprefix("--").replace("-", "_").upper()
    return click.option(name, envvar=variable, show_envvar=True, **details)


def with_server_options(command: Command) -> Command:
    options = [
        _setting(
            "--host",
            callback=_host,
            help="The address to listen on. [default: all, or 127.0.0.1 behind a proxy]",
        ),
        _setting("--port", type=click.IntRange(0, 65535), help="[default: 8000]"),
        _setting(
            "--public-url",
            metavar="URL",
            callback=_public_url,
            help="The address to put in QR codes, behind a proxy or tunnel.",
        ),
        _setting(
            "--behind-proxy",
            is_flag=True,
            is_eager=True,  # The default for --host depends on it.
            help="Believe the nearest proxy about each visitor's address.",
        ),
        click.option("--no-browser", is_flag=True, help="Open no browser."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.group()
@click.version_option(package_name="newmarket-companion")
def newmarket() -> None:
    """The bank for a game of Newmarket. With no command, it serves the app."""


@newmarket.command()
@with_data_dir
@with_server_options
def serve(folder: Path, **options: Any) -> None:
    """Serve the app, and print the banker's sign-in link."""
    serving.serve(create_app, folder, serving.Options(**options))


@newmarket.command("demo")
@with_data_dir
@with_server_options
def serve_demo(folder: Path, **options: Any) -> None:
    """Serve some made-up games from a throwaway folder. Your own data is not touched."""
    with tempfile.TemporaryDirectory(prefix="newmarket-demo-", ignore_cleanup_errors=True) as made:
        services = _services(Path(made))
        in_play = demo.stock(services.games, services.leagues)
        serving.serve(
            lambda config: create_app({**config, "DEMO_GAME": in_play}),
            Path(made),
            serving.Options(**options),
        )


@newmarket.command()
@with_data_dir
@click.option("--new", is_flag=True, help="Replace the key, and sign every device out.")
def key(folder: Path, new: bool) -> None:
    """Print the banker's key."""
    keys = Keys(folder)
    click.echo(keys.new_banker_key() if new else keys.banker_key())


@newmarket.command("games")
@with_data_dir
def list_games(folder: Path) -> None:
    """List the games: code, date, title, players and state."""
    games = _services(folder).games
    for code, _, date, summary, removed, _ in games.listings() + games.listings(removed=True):
        state = words.progress(summary.rounds_played, summary.rounds, summary.finished)
        title, players = words.title(summary.title, date), ", ".join(summary.players)
        if removed:
            state += " (removed)"
        click.echo("  ".join([code, date.isoformat(), title, players, state]))


@newmarket.command()
@with_data_dir
@click.argument("code")
@click.option(
    "--format",
    "kind",
    type=click.Choice([*exports.MEDIA_TYPES], case_sensitive=False),
    default="csv",
)
@with_output
def export(folder: Path, code: str, kind: str, output: str) -> None:
    """Write a game's standings, or with --format json its full record."""
    games = _services(folder).games
    _write(output, exports.export(games, games.find(code), kind).content)


@newmarket.command("import")
@with_data_dir
@click.argument("file", type=click.File("rb"))
def import_file(folder: Path, file: io.BufferedIOBase) -> None:
    """Add a game from its full record, or what is missing from a backup, and print the codes."""
    report = importing.import_file(_services(folder).games, file.read())
    for code in report.codes.values():
        click.echo(code)
    click.echo(report, err=True)


@newmarket.command("backup")
@with_data_dir
@with_output
def back_up(folder: Path, output: str) -> None:
    """Write every game and league to one zip file."""
    if output == "-" and sys.stdout.isatty():
        raise click.ClickException(f"Name a file to write, as in --output {archive.file_name()}")
    if not (folder / database.FILE_NAME).exists():
        raise click.ClickException(f"There is no database in {folder}, so nothing was backed up.")
    with _games_to_back_up(folder, output) as games:
        if output != "-":
            files.check_replaceable(games, Path(output))
        backup = contents.from_database(games)
    _write(output, archive.write_backup(backup))
    for each in backup.left_out:
        click.echo(
            f"Left out {each.name}, which is damaged: start the app to restore it.", err=True
        )


@contextmanager
def _games_to_back_up(folder: Path, output: str) -> Iterator[Games]:
    """Open the folder's games or, if its disk is full, a copy of them on the output's disk."""
    with ExitStack() as stack:
        try:
            games = _services(folder).games
        except CannotWrite:
            # Even to read a database, SQLite has to make a file beside it.
            beside = None if _is_stream(output) else Path(output).parent
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=beside)))
            for file in folder.glob(f"{database.FILE_NAME}*"):
                shutil.copyfile(file, copy / file.name)
            games = Services.of(create_app({"DATA_DIR": copy})).games
            stack.callback(games.close)
        yield games


def _is_stream(output: str) -> bool:
    """Return whether this names standard output, a device or a pipe."""
    return output == "-" or (Path(output).exists() and not Path(output).is_file())


def _write(output: str, content: bytes) -> None:
    if _is_stream(output):
        with click.open_file(output, "wb") as stream:
            stream.write(content)
            stream.flush()
        return
    try:
        files.write_whole(Path(output).resolve(), content)
    except OSError as error:
        raise click.ClickException(f"Could not write {output}: {error.strerror}.") from error


def _services(folder: Path) -> Services:
    app = create_app({"DATA_DIR": folder})
    if app.config["KEY_REPLACED"]:
        click.echo(banner.KEY_REPLACED, err=True)
    return Services.of(app)


def run(arguments: list[str]) -> int:
    """Run a command and return its exit status. A failure is one sentence on standard error."""
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.encoding != "utf-8":
        sys.stdout.reconfigure(errors="replace")
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _OWN_FLAGS):
        arguments = ["serve", *arguments]
    try:
        newmarket.main(arguments, "newmarket", standalone_mode=False)
    except click.ClickException as error:
        sentence = error.format_message()
    except (Refusal, NoSuchGame, StorageError) as error:
        sentence = str(error)
    except OSError as error:
        sentence = f"Could not use {error.filename or 'the output'}: {error.strerror}."
    except click.Abort:
        sentence = "Stopped."
    else:
        return 0
    print(sentence, file=sys.stderr)
    return 1
