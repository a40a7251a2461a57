"""Start a Galaxy on loopback with enhound's tools and workflows. Run it with Galaxy's Python."""

import argparse
import filecmp
import os
import secrets
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import requests
import yaml
from bioblend.galaxy import GalaxyInstance

HERE = Path(__file__).resolve().parent
WRAPPERS = HERE.parent
PROGRAMS = Path(sys.executable).parent
START_SECONDS = 600
DATABASES = ("universe", "control", "tasks", "results")
LOCK_SECONDS = 300  # SQLite's own 5 are too few while jobs keep the cores busy


def job_environment(enhound: Path, podman: bool) -> dict:
    """Jobs run in the wrappers' container, or else find `enhound` on their path."""
    if not podman:
        return {"env": [{"name": "PATH", "value": f"{enhound.parent}:$PATH"}]}
    return {
        # Galaxy starts jobs with a clean environment.
        "env": [{"name": "CONTAINERS_CONF", "value": os.environ.get("CONTAINERS_CONF", "")}],
        "require_container": True,
        "docker_enabled": True,
        "docker_cmd": "podman",
        "docker_sudo": False,
        "docker_net": "none",
        "docker_run_extra_arguments": "--pull=never --userns=keep-id"
        if os.getuid()
        else "--pull=never",
    }


def configure(data: Path, environment: dict, admin_key: str, testing: bool) -> Path:
    """Write the server's configuration into its data folder."""
    data.mkdir(parents=True, exist_ok=True, mode=0o700)
    secret = data / "id_secret"
    if not secret.exists():
        secret.write_text(secrets.token_hex(16))
    (data / "integrated_tool_panel.xml").unlink(missing_ok=True)  # it would keep an old order
    (data / "trusted_html.txt").write_text("enhound_run\nenhound_report\n")
    genomes = data / "tool-data/all_fasta.loc"
    if not genomes.exists():
        genomes.parent.mkdir(exist_ok=True)
        shutil.copyfile(WRAPPERS / "tool-data/all_fasta.loc.sample", genomes)
    text = (HERE / "galaxy.yml").read_text().replace("@HERE@", str(HERE))
    for name in DATABASES:
        address = f"sqlite:///{data}/{name}.sqlite?isolation_level=IMMEDIATE&timeout={LOCK_SECONDS}"
        text = text.replace(f"@SQLITE:{name}@", address)
    settings = yaml.safe_load(text)
    jobs = settings["galaxy"]["job_config"]
    jobs["execution"]["environments"]["enhound"] |= environment
    tools = sorted(WRAPPERS.glob("enhound_*.xml"))
    jobs["tools"] = [{"id": tool.stem, "environment": "enhound"} for tool in tools]
    settings["galaxy"] |= {
        "data_dir": str(data),
        "managed_config_dir": str(data),
        "tool_data_path": str(genomes.parent),
        "id_secret": secret.read_text(),
        "bootstrap_admin_api_key": admin_key,
    }
    if testing:  # the tool tests have a build of their own
        tables = WRAPPERS / "tool_data_table_conf.xml.test"
        settings["galaxy"]["tool_data_table_config_path"] = str(tables)
    (data / "galaxy.yml").write_text(yaml.safe_dump(settings))
    return data / "galaxy.yml"


@contextmanager
def write_ahead(database: Path) -> Iterator[None]:
    """Readers no longer block writers. An open connection spares Galaxy's from tidying the log."""
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA schema_version")
        yield


@contextmanager
def running(command: list, config: Path) -> Iterator[subprocess.Popen]:
    """One of Galaxy's programs, stopped at the end with all that it started."""
    environment = os.environ | {
        "GALAXY_CONFIG_FILE": str(config),
        "VIRTUAL_ENV": sys.prefix,
        "PYTHONDONTWRITEBYTECODE": "",  # or each of its processes would compile Galaxy anew
        "PATH": f"{PROGRAMS}:{os.environ['PATH']}",
    }
    with open(config.with_name("galaxy.log"), "a") as log:
        process = subprocess.Popen(
            command, cwd=config.parent, env=environment, stdout=log, stderr=log, process_group=0
        )
    try:
        yield process
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def wait_for(url: str, server: subprocess.Popen, log: Path) -> None:
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(requests.RequestException):
            return requests.get(f"{url}/api/version", timeout=30).raise_for_status()
        time.sleep(1)
    sys.exit(f"Galaxy did not start. {log} ends:\n{log.read_text()[-3000:]}")


def user_key(url: str, admin_key: str) -> str:
    """The API key of the server's one user, whom the first visit creates."""
    requests.get(url, timeout=120).raise_for_status()
    users = GalaxyInstance(url, admin_key).users
    return users.get_or_create_user_apikey(users.get_users()[0]["id"])


def add_workflows(url: str, key: str, data: Path) -> None:
    """One whose file has changed gets a new version. Otherwise the user's edits stand."""
    workflows = GalaxyInstance(url, key).workflows
    present = {workflow["name"]: workflow["id"] for workflow in workflows.get_workflows()}
    for path in sorted(WRAPPERS.glob("workflows/*.gxwf.yml")):
        workflow, loaded = yaml.safe_load(path.read_text()), data / path.name
        if workflow["label"] not in present:
            workflows.import_workflow_dict(workflow)
        elif not (loaded.exists() and filecmp.cmp(path, loaded, shallow=False)):
            workflows.update_workflow(present[workflow["label"]], workflow=workflow)
        shutil.copyfile(path, loaded)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder for histories and logs")
    parser.add_argument("--port", type=int, default=0, help="a free one by default")
    parser.add_argument("--enhound", type=Path, default=shutil.which("enhound"), help="the program")
    parser.add_argument("--podman", action="store_true", help="run jobs in their container")
    parser.add_argument(
        "command",
        nargs="*",
        help="run this with GALAXY_URL, _DATA, _ADMIN_KEY, _USER_KEY and _PODMAN set, then stop",
    )
    given = parser.parse_args()
    with socket.create_server(("127.0.0.1", given.port)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    url, admin_key = f"http://{address}", secrets.token_hex(16)
    environment = job_environment(given.enhound.absolute(), given.podman)
    config = configure(given.data.resolve(), environment, admin_key, bool(given.command))
    log = config.with_name("galaxy.log")
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda number, _: sys.exit(128 + number))

    print(f"Starting Galaxy, which takes about a minute. Its log is {log}", flush=True)
    with ExitStack() as programs, suppress(KeyboardInterrupt):
        for name in DATABASES:
            programs.enter_context(write_ahead(config.with_name(f"{name}.sqlite")))
        web = [PROGRAMS / "galaxy-web", "--bind", address]
        server = programs.enter_context(running(web, config))
        # Without a worker, each upload starts two Pythons that import all of Galaxy.
        worker = [PROGRAMS / "celery", "--app", "galaxy.celery", "worker", "--pool", "threads"]
        programs.enter_context(running([*worker, "--concurrency", "2"], config))
        wait_for(url, server, log)
        key = user_key(url, admin_key)
        add_workflows(url, key, config.parent)
        if given.command:
            keys = {"GALAXY_URL": url, "GALAXY_ADMIN_KEY": admin_key, "GALAXY_USER_KEY": key}
            keys["GALAXY_DATA"] = str(config.parent)
            keys["GALAXY_PODMAN"] = "1" if given.podman else ""
            return subprocess.call(given.command, env=os.environ | keys)
        print(f"Open {url}/?tool_id=enhound_run (Ctrl-C stops the server)", flush=True)
        return server.wait()
    return 130


if __name__ == "__main__":
    sys.exit(main())
