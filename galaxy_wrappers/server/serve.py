"""Start a Galaxy on loopback with enhound's tools and workflows. Run it with Galaxy's Python."""

import argparse
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import requests
import yaml
from bioblend.galaxy import GalaxyInstance

HERE = Path(__file__).resolve().parent
WRAPPERS = HERE.parent
PROGRAMS = Path(sys.executable).parent
START_SECONDS = 600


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


def configure(data: Path, environment: dict, admin_key: str) -> Path:
    """Write the server's configuration into its data folder."""
    data.mkdir(parents=True, exist_ok=True, mode=0o700)
    secret = data / "id_secret"
    if not secret.exists():
        secret.write_text(secrets.token_hex(16))
    tools = sorted(WRAPPERS.glob("enhound_*.xml"), key=lambda tool: tool.stem != "enhound_run")
    panel = [{"type": "tool", "file": str(tool)} for tool in tools]
    toolbox = [
        {"type": "tool", "file": "${model_tools_path}/sort_collection_list.xml"},
        {"type": "section", "id": "enhound", "name": "enhound", "items": panel},
    ]
    (data / "tools.yml").write_text(yaml.safe_dump({"items": toolbox}))
    (data / "trusted_html.txt").write_text("enhound_run\nenhound_report\n")
    settings = yaml.safe_load((HERE / "galaxy.yml").read_text().replace("@HERE@", str(HERE)))
    jobs = settings["galaxy"]["job_config"]
    jobs["execution"]["environments"]["enhound"] |= environment
    jobs["tools"] = [{"id": tool.stem, "environment": "enhound"} for tool in tools]
    settings["galaxy"] |= {
        "data_dir": str(data),
        "managed_config_dir": str(data),
        "tool_config_file": str(data / "tools.yml"),
        "id_secret": secret.read_text(),
        "bootstrap_admin_api_key": admin_key,
    }
    (data / "galaxy.yml").write_text(yaml.safe_dump(settings))
    return data / "galaxy.yml"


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


def add_workflows(url: str, key: str) -> None:
    workflows = GalaxyInstance(url, key).workflows
    present = {workflow["name"] for workflow in workflows.get_workflows()}
    for path in sorted(WRAPPERS.glob("workflows/*.gxwf.yml")):
        workflow = yaml.safe_load(path.read_text())
        if workflow["label"] not in present:
            workflows.import_workflow_dict(workflow)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="folder for histories and logs")
    parser.add_argument("--port", type=int, default=0, help="a free one by default")
    parser.add_argument("--enhound", type=Path, default=shutil.which("enhound"), help="the program")
    parser.add_argument("--podman", action="store_true", help="run jobs in their container")
    parser.add_argument(
        "command",
        nargs="*",
        help="run this with GALAXY_URL, GALAXY_ADMIN_KEY and GALAXY_USER_KEY set, then stop",
    )
    given = parser.parse_args()
    with socket.create_server(("127.0.0.1", given.port)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    url, admin_key = f"http://{address}", secrets.token_hex(16)
    environment = job_environment(given.enhound.absolute(), given.podman)
    config = configure(given.data.resolve(), environment, admin_key)
    log = config.with_name("galaxy.log")
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda number, _: sys.exit(128 + number))

    print(f"Starting Galaxy, which takes about a minute. Its log is {log}", flush=True)
    with ExitStack() as programs, suppress(KeyboardInterrupt):
        web = [PROGRAMS / "galaxy-web", "--bind", address]
        server = programs.enter_context(running(web, config))
        # Without a worker, each upload starts two Pythons that import all of Galaxy.
        worker = [PROGRAMS / "celery", "--app", "galaxy.celery", "worker", "--pool", "threads"]
        programs.enter_context(running([*worker, "--concurrency", "2"], config))
        wait_for(url, server, log)
        key = user_key(url, admin_key)
        if given.command:
            keys = {"GALAXY_URL": url, "GALAXY_ADMIN_KEY": admin_key, "GALAXY_USER_KEY": key}
            return subprocess.call(given.command, env=os.environ | keys)
        add_workflows(url, key)
        print(f"Open {url}/?tool_id=enhound_run (Ctrl-C stops the server)", flush=True)
        return server.wait()
    return 130


if __name__ == "__main__":
    sys.exit(main())
