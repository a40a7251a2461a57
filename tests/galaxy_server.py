"""A history on a running Galaxy, through its API and its pages."""

import csv
import json
import os
import re
import time
from contextlib import contextmanager

import pytest
import requests
from playwright.sync_api import expect

URL = os.environ.get("GALAXY_URL")
needs_server = pytest.mark.skipif(not URL, reason="they need the server of `make test-galaxy`")
BUSY = {"new", "upload", "waiting", "queued", "running", "setting_metadata"}
WAIT_SECONDS = 600


def until(ask):
    deadline = time.monotonic() + WAIT_SECONDS
    while not (answer := ask()):
        assert time.monotonic() < deadline, "Galaxy did not finish"
        time.sleep(1)
    return answer


def link(item):
    kind = "hda" if item["history_content_type"] == "dataset" else "hdca"
    return {"src": kind, "id": item["id"]}


def each_of(collection):
    """A collection in place of a dataset."""
    return {"batch": True, "values": [link(collection)]}


class History:
    def __init__(self, name):
        self.session = requests.Session()
        self.session.headers["x-api-key"] = os.environ["GALAXY_USER_KEY"]
        self.id = self.post("histories", name=name)["id"]

    def _call(self, method, path, **details):
        answer = self.session.request(method, f"{URL}/api/{path}", **details)
        assert answer.ok, answer.text
        return answer

    def get(self, path, **query):
        return self._call("GET", path, params=query).json()

    def post(self, path, **body):
        return self._call("POST", path, json=body).json()

    def text(self, dataset):
        return self._call("GET", f"datasets/{dataset['id']}/display").text

    def content(self, dataset, **query):
        return self._call("GET", f"datasets/{dataset['id']}/display", params=query).content

    def item(self, name):
        """The newest visible dataset or collection of this name."""
        contents = self.get(f"histories/{self.id}/contents")
        return [each for each in contents if each["name"] == name and each["visible"]][-1]

    def elements(self, collection):
        found = self.get(f"dataset_collections/{collection['id']}")["elements"]
        return {each["element_identifier"]: each["object"] for each in found}

    def finished(self, dataset):
        def details():
            found = self.get(f"datasets/{dataset['id']}")
            return found["state"] not in BUSY and found

        return until(details)

    def upload(self, name, content, build="?"):
        element = {"src": "files", "name": name, "dbkey": build, "auto_decompress": True}
        targets = [{"destination": {"type": "hdas"}, "elements": [element | {"ext": "auto"}]}]
        form = {"history_id": self.id, "targets": json.dumps(targets)}
        sent = self._call("POST", "tools/fetch", data=form, files={"files_0|file_data": content})
        return self.finished(sent.json()["outputs"][0])

    def collect(self, name, datasets):
        elements = [{"name": n, "src": "hda", "id": each["id"]} for n, each in datasets.items()]
        details = {"type": "dataset_collection", "collection_type": "list", "name": name}
        return self.post(f"histories/{self.id}/contents", element_identifiers=elements, **details)

    def submit(self, tool, inputs):
        body = {"history_id": self.id, "tool_id": f"enhound_{tool}", "inputs": inputs}
        return self.session.post(f"{URL}/api/tools", json=body).json()

    def run(self, tool, inputs):
        return self.wait_for(self.submit(tool, inputs))

    def wait_for(self, started):
        assert "jobs" in started, started
        for job in started["jobs"]:
            until(lambda job=job: self.get(f"jobs/{job['id']}")["state"] not in BUSY)
            done = self.get(f"jobs/{job['id']}", full=True)
            assert done["state"] == "ok", done["stderr"]
        return started

    def results(self, started):
        """The elements of each collection that a job made."""
        return {each["output_name"]: self.elements(each) for each in started["output_collections"]}

    def rows(self, dataset):
        return list(csv.DictReader(self.text(dataset).splitlines(), delimiter="\t"))

    def starts(self, dataset):
        return [int(line.split()[1]) for line in self.text(dataset).splitlines()]

    def workflow(self, name):
        return next(each["id"] for each in self.get("workflows") if each["name"] == name)

    def invocation(self, id):
        """Once it has nothing more to do."""

        def settled():
            found = self.get(f"invocations/{id}")
            jobs = self.get(f"invocations/{id}/jobs_summary")["states"]
            return found["state"] not in ("new", "ready") and not BUSY & set(jobs) and found

        return until(settled)


def simulated(**design):
    history = History("example")
    design = {"genome_size": 2_000_000} | design
    history.run("simulate", {f"design|{name}": value for name, value in design.items()})
    return history


@contextmanager
def page_on(browser, history):
    with browser.new_context() as context:
        context.set_default_timeout(60_000)
        context.request.get(URL)
        assert context.request.get(f"{URL}/history/set_as_current?id={history.id}").ok
        yield context.new_page()


def choose(page, label, option):
    title = page.get_by_text(label, exact=True)
    field = page.locator(".ui-form-element, .ui-portlet-section").filter(has=title).last
    field.locator(".multiselect").first.click()
    field.get_by_role("option", name=re.compile(rf"{option}\s*$")).first.click()
    expect(field.locator(".multiselect__single").first).to_contain_text(option)


def fill(page, path, text):
    page.locator(f'input[id="{path}"]').fill(text)


def press_run(page, history):
    """Gives what the form started, once that has finished."""
    with page.expect_response(re.compile(r"/api/(tools|jobs)$")) as sent:
        page.locator("#execute").first.click()
    return history.wait_for(sent.value.json())
