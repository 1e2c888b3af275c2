"""The launchers, in an unpacked download. Stand-ins for curl and uv keep them off the network."""

import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support.server import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the data folder is found by XDG")

# `run` lends the libraries of this Python, and `pip install` lays out a wheel.
UV = f"""#!/bin/sh
echo "$1" >> "$HOME/uv.log"
if [ "$1" = run ]; then
    until [ "$1" = python ]; do shift; done; shift
    PYTHONPATH='{sysconfig.get_path("purelib")}' exec '{sys.executable}' "$@"
fi
[ -e "$HOME/offline" ] && exit 2
until [ "$1" = --target ]; do shift; done
mkdir "$2" && cp -R companion "$2" && cp -R templates static "$2/companion"
"""
CURL = """#!/bin/sh
[ -e "$HOME/offline" ] && exit 6
echo 'mkdir -p "$UV_INSTALL_DIR" && cp "$HOME/uv" "$UV_INSTALL_DIR"'
"""


class Laptop:
    def __init__(self, home):
        self.home = home
        (home / "bin").mkdir()
        for tool in ("sh", "cp", "mkdir", "dirname"):
            (home / "bin" / tool).symlink_to(shutil.which(tool))
        for name, script in {"uv": UV, "bin/curl": CURL}.items():
            (home / name).write_text(script)
            (home / name).chmod(0o700)

    def download(self, name):
        folder = self.home / name
        for part in ("companion", "templates", "static"):
            shutil.copytree(ROOT / part, folder / part)
        for file in (*ROOT.glob("Start on *"), ROOT / "launch.py", ROOT / "pyproject.toml"):
            shutil.copy(file, folder)
        return folder

    def start(self, launcher, *arguments, typing=""):
        environment = {"HOME": str(self.home), "PATH": str(self.home / "bin")}
        options = {"capture_output": True, "encoding": "utf-8", "timeout": 60}
        return subprocess.run([launcher, *arguments], input=typing, env=environment, **options)

    def installs(self):
        return (self.home / "uv.log").read_text().count("pip")


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path)


@pytest.fixture
def launcher(laptop):
    return laptop.download("Zoë’s card (night) & more") / "Start on Linux.sh"


def test_it_sets_up_once_then_works_offline_and_a_newer_download_finds_the_data(laptop, launcher):
    first = laptop.start(launcher, "key", typing="Yes\n")
    key = (laptop.home / ".local/share/newmarket-companion/banker.key").read_text()
    assert (first.returncode, first.stdout.endswith(key)) == (0, True)

    (laptop.home / "offline").touch()
    moved = launcher.parent.rename(laptop.home / "Desktop")
    (moved / "static" / "icons" / ".DS_Store").write_text("left by the Finder")
    assert laptop.start(moved / "Start on Mac.command", "key").stdout == key
    assert laptop.installs() == 1

    (laptop.home / "offline").unlink()
    assert laptop.start(laptop.download("newer") / launcher.name, "key").stdout.endswith(key)
    (moved / "templates" / "error.html").write_text("changed by git pull")
    assert laptop.start(moved / launcher.name, "key").stdout.endswith(key)
    assert laptop.installs() == 3


@pytest.mark.parametrize("typing", ["n\n", "\n", ""])
def test_nothing_is_installed_without_a_yes(laptop, launcher, typing):
    said = laptop.start(launcher, typing=typing).stdout
    assert said.endswith("cannot start.\nPress Enter to close this window. ")
    assert not (laptop.home / ".local").exists()


def test_a_first_start_with_no_internet_says_so_and_can_be_tried_again(laptop, launcher):
    (laptop.home / "offline").touch()
    assert "Connect to the internet" in laptop.start(launcher, "key", typing="y\n").stdout
    shutil.copy(laptop.home / "uv", laptop.home / "bin")
    failed = laptop.start(launcher, "key")
    assert (failed.returncode, "could not be fetched" in failed.stderr) == (1, True)
    assert failed.stdout.endswith("to the internet.\nPress Enter to close this window. ")
    (laptop.home / "offline").unlink()
    assert laptop.start(launcher, "key").returncode == 0


def test_the_windows_launcher_is_in_the_form_that_cmd_reads():
    script = (ROOT / "Start on Windows.bat").read_bytes()
    assert script.isascii() and script.count(b"\n") == script.count(b"\r\n")
