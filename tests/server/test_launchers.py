"""The launchers, in an unpacked download. Stand-ins for curl and uv keep them off the network."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import launch
from scripts.renew_versions import PYTHONS
from tests.support.server import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the data folder is found by XDG")

# `run` lends the libraries of this Python, and `pip install` lays out a wheel.
UV = f"""#!/bin/sh
echo "$*" >> "$HOME/uv.log"
[ "$UV_SYSTEM_CERTS" = 1 ] || exit 2
if [ "$1" = run ]; then
    [ -e "$HOME/no python" ] && exit 2
    until [ "$1" = python ]; do shift; done; shift
    PYTHONPATH='{sysconfig.get_path("purelib")}' exec '{sys.executable}' "$@"
fi
[ -e "$HOME/offline" ] && echo "error: Failed to fetch" >&2 && exit 2
until [ "$1" = --target ]; do shift; done
mkdir "$2" && cp -R companion "$2" && cp -R templates static "$2/companion"
"""
CURL = """#!/bin/sh
[ -e "$HOME/offline" ] && exit 6
[ -e "$HOME/inspected" ] && exit 60
echo "$*" > "$HOME/curl.log"
echo 'mkdir -p "$UV_INSTALL_DIR" && cp "$HOME/uv" "$UV_INSTALL_DIR"'
"""


class Laptop:
    def __init__(self, home):
        self.home = home
        (home / "bin").mkdir()
        for tool in ("sh", "cp", "mkdir", "dirname", "sed"):
            (home / "bin" / tool).symlink_to(shutil.which(tool))
        for name, script in {"uv": UV, "bin/curl": CURL}.items():
            (home / name).write_text(script)
            (home / name).chmod(0o700)

    def download(self, name):
        folder = self.home / name
        for part in ("companion", "templates", "static"):
            shutil.copytree(ROOT / part, folder / part)
        others = ("launch.py", "pyproject.toml", launch.VERSIONS)
        for file in (*ROOT.glob("Start on *"), *(ROOT / name for name in others)):
            shutil.copy(file, folder)
        return folder

    def start(self, launcher, *arguments, typing=""):
        environment = {"HOME": str(self.home), "PATH": str(self.home / "bin")}
        options = {"capture_output": True, "encoding": "utf-8", "timeout": 60}
        return subprocess.run([launcher, *arguments], input=typing, env=environment, **options)

    def installs(self):
        return (self.home / "uv.log").read_text().count("pip install")


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path)


@pytest.fixture
def launcher(laptop):
    return laptop.download("Zoë’s card (night) & more") / "Start on Linux.sh"


def test_it_sets_up_once_then_works_offline_and_a_newer_download_finds_the_data(laptop, launcher):
    first = laptop.start(launcher, "key", typing="Yes\n")
    key = (laptop.home / ".local/share/newmarket-companion/banker.key").read_text()
    assert (first.returncode, first.stdout) == (0, key)

    (laptop.home / "offline").touch()
    moved = launcher.parent.rename(laptop.home / "Desktop")
    (moved / "static" / "icons" / ".DS_Store").write_text("left by the Finder")
    assert laptop.start(moved / "Start on Mac.command", "key").stdout == key
    assert laptop.installs() == 1

    (laptop.home / "offline").unlink()
    (moved / "templates" / "error.html").write_text("changed in a newer download")
    assert laptop.start(moved / launcher.name, "key").stdout == key
    assert laptop.installs() == 2

    assert f"/uv/{listed_versions()['uv']}/" in (laptop.home / "curl.log").read_text()
    for option in ("--constraint", "--build-constraint"):
        assert f"{option} {launch.VERSIONS}" in (laptop.home / "uv.log").read_text()


@pytest.mark.parametrize("typing", ["n\n", "\n", ""])
def test_nothing_is_installed_without_a_yes(laptop, launcher, typing):
    said = laptop.start(launcher, typing=typing).stderr
    assert said.endswith("cannot start.\nPress Enter to close this window. ")
    assert not (laptop.home / ".local").exists()


def test_each_failure_of_a_first_start_has_its_own_advice(laptop, launcher):
    def said_when(trouble):
        (laptop.home / trouble).touch()
        failed = laptop.start(launcher, "key", typing="y\n")
        (laptop.home / trouble).unlink()
        assert failed.returncode == 1
        assert failed.stderr.endswith("Press Enter to close this window. ")
        return failed.stderr

    assert "uv could not be fetched. The first start needs the internet." in said_when("offline")
    assert "could not be trusted" in said_when("inspected")
    assert "Python could not be fetched" in said_when("no python")
    assert "could not be set up. The first start needs the internet." in said_when("offline")
    assert not [*launcher.parent.glob(".cache/*")]
    alone = shutil.copy(launcher, laptop.home)
    assert "Unpack the whole ZIP" in laptop.start(alone).stderr


@pytest.mark.parametrize(
    ("from_uv", "advice"),
    [
        ("error: Failed to fetch\n  cause: invalid peer certificate: UnknownIssuer", "antivirus"),
        ("× Failed to download `flask`\n  ╰─▶ No space\n  │ left on device", "disk is full"),
        ("error: Failed to fetch\n  cause: dns error", "needs the internet"),
        ("error: failed to create directory: Permission denied (os error 13)", "Move this folder"),
        ("Failed to build `regex`\n  The build backend returned an error", "64-bit"),
        ("error: something new", "newest ZIP"),
    ],
)
def test_the_advice_fits_what_uv_said(from_uv, advice):
    assert advice in launch.advice_for(from_uv)


def test_the_install_waits_for_an_antivirus_to_let_go(tmp_path, monkeypatch):
    def held_once(*_):
        monkeypatch.undo()
        raise PermissionError

    (tmp_path / "draft").mkdir()
    monkeypatch.setattr(Path, "rename", held_once)
    launch.rename_patiently(tmp_path / "draft", tmp_path / "app")
    assert [folder.name for folder in tmp_path.iterdir()] == ["app"]


def listed_versions():
    """The list, which must have nothing but names and versions."""
    lines = (ROOT / launch.VERSIONS).read_text().splitlines()
    return dict(re.fullmatch(r"([a-z0-9-]+)==([\w.]+)", line).groups() for line in lines)


def test_the_list_has_a_version_of_all_that_the_app_and_its_build_need():
    project, listed = tomllib.loads((ROOT / "pyproject.toml").read_text()), listed_versions()
    for text in project["project"]["dependencies"] + project["build-system"]["requires"]:
        needed = Requirement(text)
        version = listed.get(canonicalize_name(needed.name), "0")
        assert version in needed.specifier and version != "0", "Run `make versions`"


def test_the_launchers_ask_for_a_python_that_the_list_was_checked_for():
    after_the_last = int(PYTHONS[-1].removeprefix("3.")) + 1
    for name in ("Start on Linux.sh", "Start on Windows.bat"):
        assert f">={PYTHONS[0]},<3.{after_the_last}" in (ROOT / name).read_text()


def test_the_windows_launcher_is_in_the_form_that_cmd_reads():
    script = (ROOT / "Start on Windows.bat").read_bytes()
    assert script.isascii() and script.count(b"\n") == script.count(b"\r\n")


def test_the_windows_launcher_hides_powershell_7s_modules_from_windows_powershell():
    script = (ROOT / "Start on Windows.bat").read_text()
    assert script.index('\nset "PSModulePath="\n') < script.index("\npowershell ")
