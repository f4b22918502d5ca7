"""Wheels to publish, and the tools and other users that read a cache."""

import contextlib
import hashlib
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import zipfile
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

from support import PROGRAM, User, wait_until


def sha256(path):
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def snapshot(folder):
    return {str(path.relative_to(folder)): sha256(path) for path in folder.rglob("*") if path.is_file()}


def manifest_of(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return json.loads(
            archive.read(next(name for name in archive.namelist() if name.endswith("/legacy-torch.json")))
        )


def ask_library(wheel, function):
    """What a function of the fixture's compiled code returns."""
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder, [name for name in archive.namelist() if name.startswith("pebble/lib/")])
        script = f"import ctypes; print(ctypes.CDLL('{folder}/pebble/lib/libpebble_cpu.so').{function}())"
        return int(call(sys.executable, "-c", script))


def variant(wheel, folder, *, mark="", metadata="", **changes):
    """The wheel with other facts in its manifest, and a made-up passing report. Its code stays what it was.

    `mark` becomes the package's MARK, which tells the variants apart once they are installed.
    """
    old = manifest_of(wheel)
    new = {**old, **changes}
    if "version" not in changes:
        label = ".".join("sm" + arch.replace(".", "").replace("+PTX", "ptx") for arch in new["archs"].split(","))
        new["version"] = re.sub(r"sm\d.*", label, old["version"])
    tags = ["cp{0}-cp{0}".format(facts["python"].replace(".", "")) for facts in (old, new)]
    folder.mkdir(parents=True, exist_ok=True)
    path = Path(tempfile.mkdtemp(dir=folder)) / f"{old['package']}-{new['version']}-{tags[1]}-linux_x86_64.whl"
    metadata += "".join(f"Requires-Dist: {text}\n" for text in changes.get("requirements", []))
    with zipfile.ZipFile(wheel) as source, zipfile.ZipFile(path, "w") as target:
        for member in source.infolist():
            content = source.read(member)
            if member.filename.endswith("/legacy-torch.json"):
                content = json.dumps(new).encode()
            elif member.filename.endswith(("info/METADATA", "info/RECORD", "info/WHEEL")):
                text = content.decode().replace(old["version"], new["version"]).replace(*tags)
                content = text.replace("\nVersion:", f"\n{metadata}Version:", 1).encode()
            elif member.filename == f"{old['package']}/__init__.py":
                content += f"\nMARK = {mark!r}\n".encode()
            member.filename = member.filename.replace(old["version"], new["version"])
            target.writestr(member, content, zipfile.ZIP_STORED)
    write_report(path)
    return path


def write_report(wheel, **fields):
    report = {"format": 1, "sha256": sha256(wheel), "evidence": "built", **fields}
    Path(f"{wheel}.report.json").write_text(json.dumps(report))


def write_failure(wheel, detail="error 1.0e+00 of 0.001 allowed", smoke="passed"):
    """A made-up report of a GPU on which one of the wheel's comparisons failed."""
    checks = [
        {"name": "gpu0/smoke/atomics", "result": smoke},
        {"name": "gpu0/wheel/matmul", "result": "failed", "detail": detail},
    ]
    write_report(wheel, checks=checks, gpus=[{"name": "Stand-in", "arch": "3.5"}])


def pure_wheel(folder, name, version, *requirements):
    folder.mkdir(parents=True, exist_ok=True)
    info = f"{name}-{version}.dist-info"
    lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}", "Requires-Python: >=3.6"]
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name.lower()}/__init__.py", f"VERSION = {version!r}")
        wheel.writestr(
            f"{info}/METADATA", "\n".join([*lines, *(f"Requires-Dist: {text}" for text in requirements), ""])
        )
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "".join(f"{member},,\n" for member in [*wheel.namelist(), f"{info}/RECORD"]))


class Publisher(User):
    """Has the toolchains, and a stand-in for the Python index whose `gravel` plays NumPy."""

    def __init__(self, folder, wheel, toolchains, cache=None):
        super().__init__(folder)
        self.patience = 300
        self.original = wheel
        self.cache = cache or folder / "the cache"
        self.index = folder / "index"
        self.share_toolchains(toolchains)
        pure_wheel(self.index, "gravel", "1.0", "Sand.Grain")
        pure_wheel(self.index, "gravel", "2.0")
        pure_wheel(self.index, "Sand_Grain", "1.0")
        self.settings = {"LEGACY_TORCH_CACHE": str(self.cache), "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(self.index)}
        self.environment.update(self.settings)

    @classmethod
    def of_real_wheel(cls, folder, toolchains):
        """For REAL_WHEEL, with the machine's own Python index, and the toolchains of REAL_HOME if that is set."""
        home = Path(os.environ.get("REAL_HOME", toolchains.parent))
        publisher = cls(folder, Path(os.environ["REAL_WHEEL"]).resolve(), home / "toolchains")
        own = {name: value for name, value in publisher.environment.items() if name.startswith("LEGACY_TORCH_")}
        publisher.environment, publisher.patience = {**os.environ, **own}, 3600
        return publisher

    def variant(self, **changes):
        return variant(self.original, self.folder / "wheels", **changes)

    def publish(self, wheel=None, **changes):
        return self.json("cache", "publish", wheel or self.variant(**changes))

    def listed(self):
        return self.json("cache", "list")["wheels"]

    def assert_clean(self):
        result = self.json("cache", "verify")
        assert (result["faults"], result["mended"]) == ([], [])


def call(*command, expect=0, **variables):
    """With no settings of this machine's, so with no index but those that the test names."""
    environment = {"PATH": "/usr/bin:/bin", "PIP_DISABLE_PIP_VERSION_CHECK": "1", "PIP_NO_CACHE_DIR": "1", **variables}
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert result.returncode == expect, result.stdout + result.stderr
    return (result.stdout + result.stderr if expect else result.stdout).strip()


def make_venv(python_prefix, folder):
    """It borrows the interpreter's pip, since ensurepip takes seconds."""
    call(python_prefix / "bin/python", "-m", "venv", "--without-pip", folder)
    packages = next(folder.glob("lib/python*/site-packages"))
    (packages / "pip").symlink_to(python_prefix / packages.relative_to(folder) / "pip")
    return folder


def evaluate(venv, expression, package="pebble", **variables):
    return call(venv / "bin/python", "-c", f"import {package}; print({expression})", **variables)


def read_url(url):
    with build_opener(ProxyHandler({})).open(url) as answer:
        return answer.read()


def links_of(folder_url):
    """The attributes of an index page's links by their text, with absolute addresses."""
    links = {}

    class Parser(HTMLParser):
        attributes = None

        def handle_starttag(self, tag, attrs):
            assert tag in {"html", "head", "meta", "title", "body", "a", "br"}
            self.attributes = dict(attrs) if tag == "a" else None

        def handle_data(self, data):
            if self.attributes:
                links[data] = {**self.attributes, "href": urljoin(folder_url + "/", self.attributes["href"])}
            self.attributes = None

    Parser().feed(read_url(folder_url + "/index.html").decode())
    return links


@contextlib.contextmanager
def nginx(clients, root):
    """Serves the folder on loopback, below a path of its own. Yields its URL and the access log."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        account = "user root root;" if os.geteuid() == 0 else ""
        (folder / "nginx.conf").write_text(f"""
            {account} daemon off; master_process off; pid {folder}/pid; events {{}}
            http {{
                {" ".join(f"{kind}_temp_path {folder};" for kind in kinds)}
                access_log {folder}/access.log;
                types {{ text/html html; }}
                server {{ listen 127.0.0.1:{port}; location /torch/ {{ alias "{root}/"; }} }}
            }}""")
        program = shutil.which("nginx", path=f"{clients}/sbin:{clients}/bin")
        with subprocess.Popen([program, "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]) as server:
            try:
                wait_until(lambda: (folder / "pid").exists() or server.poll() is not None, seconds=30)
                assert server.poll() is None
                yield f"http://127.0.0.1:{port}/torch", folder / "access.log"
            finally:
                server.terminate()


class Machine:
    """A folder that every user can enter, with a copy of the program. The tests' own may lie in a private home."""

    def __init__(self, folder, patchelf):
        self.folder = folder
        self.program = Path(shutil.copy(PROGRAM, folder))
        (folder / "lib").mkdir()
        for library in re.findall(r"=> (/\S+)", call("ldd", PROGRAM)):
            if not library.startswith(("/lib", "/usr/lib")):
                shutil.copy(library, folder / "lib")
        call(patchelf, "--force-rpath", "--set-rpath", "$ORIGIN/lib", self.program)
        call("chmod", "-R", "a+rX", folder)

    def share(self, prefix):
        copy = self.folder / prefix.name
        if subprocess.run(["cp", "-al", prefix, copy], capture_output=True, check=False).returncode:
            call("cp", "-aT", "--remove-destination", prefix, copy)
        return copy

    def account(self, number, groups=()):
        """Runs commands as that user, with a private umask, in a network namespace that has no interface up."""
        home = self.folder / f"home-{number}"
        home.mkdir(mode=0o700)
        os.chown(home, number, number)
        membership = f"--groups={','.join(map(str, groups))}" if groups else "--clear-groups"
        become = ["unshare", "--net", "setpriv", f"--reuid={number}", f"--regid={number}", membership]

        def run(*command, **options):
            return call(*become, "sh", "-c", 'umask 077 && cd && exec "$@"', "sh", *command, HOME=home, **options)

        run.home = home
        return run
