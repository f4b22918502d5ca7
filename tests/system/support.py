"""Runs the real program as a user would, in a home and an environment of the test's own."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
FIXTURE = CHECKOUT / "tests/fixture"
PROGRAM = Path(os.environ.get("TEST_PROGRAM", CHECKOUT / ".build/default/legacy-torch"))
ON_A_TERMINAL = [
    sys.executable,
    "-c",
    "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))",
]


def git(folder, *arguments):
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "init.defaultBranch=main"]
    environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", "HOME": str(folder)}
    command = ["git", *settings, *map(str, arguments)]
    return subprocess.run(
        command, cwd=folder, env=environment, check=True, capture_output=True, text=True
    ).stdout.strip()


def commit(folder, files=None, submodules=None):
    """Commits the folder with these further files, and submodules given as path: (URL, commit). Returns the commit."""
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init", "--quiet")
    files = dict(files or {})
    if submodules:
        entries = (f'[submodule "{path}"]\n\tpath = {path}\n\turl = {url}\n' for path, (url, _) in submodules.items())
        files[".gitmodules"] = "".join(entries)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    git(folder, "add", "--all")
    for path, (_, pinned) in (submodules or {}).items():
        git(folder, "update-index", "--add", "--cacheinfo", f"160000,{pinned},{path}")
    git(folder, "commit", "--quiet", "--message", "test")
    return git(folder, "rev-parse", "HEAD")


def locked_environment(name):
    """The prefix that holds toolchains/dev/NAME.lock, installed on first use."""
    command = ["bash", "-c", 'source ci/environment.sh && locked_environment "$0"', name]
    return Path(subprocess.run(command, cwd=CHECKOUT, stdout=subprocess.PIPE, text=True, check=True).stdout.strip())


def require_tool(present, name):
    """For the tools that `.ci/run` installs. There, a test that lacks one fails."""
    if not present:
        (pytest.fail if os.environ.get("TEST_REQUIRE_TOOLS") else pytest.skip)(f"{name} is not installed")


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


def proc_text(pid, name):
    """None if the process has ended, which any may between being listed and being read."""
    try:
        return Path(f"/proc/{pid}/{name}").read_bytes().decode(errors="replace")
    except OSError:
        return None


def processes_mentioning(*words):
    commands = {int(entry.name): proc_text(entry.name, "cmdline") for entry in Path("/proc").glob("[0-9]*")}
    return [pid for pid, text in commands.items() if text is not None and all(str(word) in text for word in words)]


class User:
    """Somebody with an empty home, no loaded modules, and no mirror that a test has not set up."""

    def __init__(self, folder):
        self.folder = folder
        self.home = folder / "home"
        self.environment = {
            "PATH": "/usr/bin:/bin",
            "HOME": str(folder),
            "XDG_CONFIG_DIRS": str(folder / "site"),
            "LEGACY_TORCH_HOME": str(self.home),
            # A plan for the real PyTorch must not depend on this machine's disk.
            "LEGACY_TORCH_FREE_DISK": "1000G",
            "LEGACY_TORCH_MIRRORS": ",",
            "LEGACY_TORCH_SNAPSHOT": "none",
            "LEGACY_TORCH_RETRY_PAUSE": "0.01",
        }
        self.started = []
        self.patience = 60
        folder.mkdir(exist_ok=True)

    def share_toolchains(self, toolchains):
        self.home.mkdir(exist_ok=True)
        (self.home / "toolchains").symlink_to(toolchains)

    def start(self, *arguments, wrapper=(), **variables):
        process = subprocess.Popen(
            [*wrapper, PROGRAM, *map(str, arguments)],
            cwd=self.folder,
            env={**self.environment, **{name: str(value) for name, value in variables.items()}},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        self.started.append(process)
        return process

    def finish(self, process, expect=0, given=None):
        output, errors = (text.decode(errors="replace") for text in process.communicate(given, timeout=self.patience))
        assert process.returncode == expect, f"exit {process.returncode}\n{output}\n{errors}"
        return subprocess.CompletedProcess(process.args, process.returncode, output, errors)

    def run(self, *arguments, expect=0, given=None, **options):
        return self.finish(self.start(*arguments, **options), expect, given)

    def turn_cudnn_off(self, recipe):
        text = f"extends: {recipe}\nfeatures: {{cudnn: {{enabled: false, note: It is slower.}}}}\n"
        self.write(f"site/legacy-torch/recipes/{recipe}.yaml", text)

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def stop_everything(self):
        for process in self.started:
            if process.poll() is None:
                process.kill()
                process.communicate()

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path


class Pebble(User):
    """A user who has the fixture in a repository, a recipe for it, and the real toolchains."""

    def __init__(self, folder, toolchains=None):
        super().__init__(folder)
        self.patience = 900
        self.catalogue = shutil.copytree(FIXTURE / "catalogue", folder / "catalogue")
        self.environment["LEGACY_TORCH_CATALOGUE"] = str(self.catalogue)
        self.repository = shutil.copytree(FIXTURE / "project", folder / "git/project")
        self.tiny = commit(shutil.copytree(FIXTURE / "tiny", folder / "git/tiny"))
        self.commit = commit(self.repository, submodules={"third_party/tiny": ("../tiny", self.tiny)})
        self.gate = folder / "gate.h"
        self.recipe()
        if toolchains:
            self.share_toolchains(toolchains)

    def recipe(self, **overrides):
        source = {
            "kind": "git",
            "url": f"file://{self.repository}",
            "commit": self.commit,
            "licences": ["LICENSE", "third_party/*/LICENSE"],
        }
        recipe = {"extends": "releases/pebble-1.0", "arch": "3.5", "routes": {"git": {"sources": {"pebble": source}}}}
        (self.catalogue / "recipes/pebble.yaml").write_text(json.dumps({**recipe, **overrides}, indent=1))

    def build(self, *arguments, **options):
        return self.run("build", "--recipe", "pebble", "--python", "3.8", *arguments, **options)

    def built_wheel(self, *arguments):
        return Path(json.loads(self.build("--json", *arguments).stdout)["wheels"][0])

    def wheel_named(self, version):
        (wheel,) = self.home.glob(f"builds/*/wheels/pebble-{version}-*.whl")
        return wheel

    def start_build(self, *arguments, **options):
        return self.start("build", "--recipe", "pebble", "--python", "3.8", *arguments, **options)

    def close_gate(self, **overrides):
        os.mkfifo(self.gate)
        self.recipe(environment={"PEBBLE_GATE": str(self.gate)}, **overrides)

    def compiler_at_gate(self, other_than=None):
        return wait_until(
            lambda: [pid for pid in processes_mentioning("cc1plus", "gate.cpp") if self.owns(pid) and pid != other_than]
        )[0]

    def kill_compiler_at_gate(self, other_than=None, open_gate=False):
        pid = self.compiler_at_gate(other_than)
        if open_gate:
            self.open_gate()
        os.kill(pid, signal.SIGKILL)
        return pid

    def open_gate(self):
        """For later compilers. One that waits at the pipe stays there."""
        self.write("open.h", "").replace(self.gate)

    def let_compiler_through(self):
        with open(self.gate, "w"):
            self.open_gate()

    def owns(self, pid):
        try:
            return Path(f"/proc/{pid}/cwd").readlink().is_relative_to(self.home)
        except OSError:
            return False

    def leftovers(self):
        return [pid for pid in processes_mentioning() if self.owns(pid)]

    @property
    def build_folder(self):
        (folder,) = (self.home / "builds").iterdir()
        return folder

    @property
    def source(self):
        return self.build_folder / "work/source"

    @property
    def wheel(self):
        (wheel,) = self.build_folder.glob("wheels/*.whl")
        return wheel

    def units(self, *results):
        """The source names of the steps that ended with one of these results, in order."""
        rows = (line.split("\t") for line in (self.build_folder / "units.tsv").read_text().splitlines())
        return [Path(row[0]).stem for row in rows if row[4] in results]


def stages_of(result):
    return [line[4:] for line in result.stderr.splitlines() if line.startswith("==> ")]
