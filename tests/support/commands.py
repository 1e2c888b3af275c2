"""The `newmarket` command, called in this process."""

import io
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from companion import cli


class Outcome(NamedTuple):
    status: int
    stdout: str
    stderr: str


def command(*arguments):
    stdout, stderr = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), io.StringIO()
    with redirect_stdout(stdout), redirect_stderr(stderr):
        status = cli.run([*map(str, arguments)])
    return Outcome(status, stdout.buffer.getvalue().decode(), stderr.getvalue())


def failure(*arguments):
    """What a command says that must fail in one line, with status 1."""
    status, stdout, stderr = command(*arguments)
    assert (status, stdout, stderr.count("\n")) == (1, "", 1), stderr
    return stderr
