"""The manual's recipe for an https address, run on loopback ports with a real nginx."""

import http.client
import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import closing, contextmanager, suppress
from http.cookies import SimpleCookie

from tests.support.apps import prepare
from tests.support.needs import missing
from tests.support.server import NEWMARKET, ROOT, wait_until

RECIPE = (ROOT / "docs" / "server.md").read_text("utf-8")
NAME = "cards.example.org"


class Site:
    def __init__(self, folder):
        self.folder = folder
        self.data = prepare(folder / "data")
        self.certificate = folder / "fullchain.pem"
        self.http_port, self.https_port, self.app_port = free_ports(3)

    @contextmanager
    def running(self):
        for program in ("nginx", "openssl"):
            if not shutil.which(program):
                missing(f"{program} is not installed")
        self._make_certificate()
        (self.folder / "nginx.conf").write_text(self._nginx_settings())
        nginx = ["nginx", "-p", self.folder, "-c", "nginx.conf", "-e", "nginx.log"]
        app = [*NEWMARKET, *re.search(r"ExecStart=\S+ (.*)", RECIPE)[1].split()]
        with process(app, env=self._environment()), process(nginx):
            wait_until(lambda: is_open(self.app_port) and is_open(self.https_port))
            yield self

    def _make_certificate(self):
        request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
        files = f"-keyout privkey.pem -out {self.certificate.name}"
        command = f"{request} {files} -subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
        subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True)

    def _environment(self):
        given = dict(re.findall(r"^Environment=(\w+)=(.*)", RECIPE, re.MULTILINE))
        ours = {"NEWMARKET_PORT": str(self.app_port), "NEWMARKET_DATA_DIR": str(self.data)}
        return os.environ | given | ours

    def _nginx_settings(self):
        """The recipe, with only its ports and its certificate's folder changed."""
        sites = re.search(r"```nginx\n(.*?)```", RECIPE, re.DOTALL)[1]
        sites = re.sub(r" *listen \[::\].*\n", "", sites)
        for written, used in {
            "listen 80": f"listen 127.0.0.1:{self.http_port}",
            "listen 443": f"listen 127.0.0.1:{self.https_port}",
            "127.0.0.1:8000": f"127.0.0.1:{self.app_port}",
            f"/etc/letsencrypt/live/{NAME}/": "",
        }.items():
            assert written in sites
            sites = sites.replace(written, used)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};\n" for kind in kinds)
        one_process = "daemon off; master_process off; pid nginx.pid; events {}"
        return f"{one_process}\nhttp {{\naccess_log access.log;\n{scratch}{sites}}}"


class Device:
    """A browser with no script, which reaches the site from a loopback address of its own."""

    def __init__(self, site, address="127.0.0.1"):
        self.site, self.address = site, address
        self.cookies = SimpleCookie()

    def open(self, path, body=None, **headers):
        """The reply, with its body still to be read."""
        plain = socket.create_connection(("127.0.0.1", self.site.https_port), 20, (self.address, 0))
        trust = ssl.create_default_context(cafile=self.site.certificate)
        connection = http.client.HTTPConnection(NAME)
        connection.sock = trust.wrap_socket(plain, server_hostname=NAME)
        cookies = "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= {"Cookie": cookies, "Referer": f"https://{NAME}/", "Connection": "close"}
        connection.request("GET" if body is None else "POST", path, body, headers)
        reply = connection.getresponse()
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return reply

    def fetch(self, path, body=None, **headers):
        with self.open(path, body, **headers) as reply:
            reply.text = reply.read().decode()
        return reply


def free_ports(count):
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


def is_open(port):
    with suppress(OSError), closing(socket.create_connection(("127.0.0.1", port))):
        return True
    return False


@contextmanager
def process(command, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as running:
        try:
            yield
        finally:
            running.terminate()
