"""Chromium, reaching the server over plain http under a name that is not localhost."""

import os
import shutil

HOST = "laptop.test"
TABLET, UPRIGHT, PHONE = (1024, 690), (768, 950), (390, 760)
SMALL_PHONE, LAPTOP, SCOREBOARD = (320, 568), (1280, 720), (1920, 1080)
# The headless shell comes first. It draws no toolbars, and so runs the tests much faster.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def executable():
    names = (os.environ.get("CHROMIUM"), *_PROGRAMS)
    return next(filter(None, map(shutil.which, filter(None, names))), None)


def launch(playwright):
    # Every other name fails to resolve, which is also what a room with no internet is like.
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(
        executable_path=executable(), args=[rules, "--no-proxy-server"]
    )


def viewport(size):
    return {"width": size[0], "height": size[1]}
