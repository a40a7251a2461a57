"""A history on a running Galaxy, through its API."""

import json
import time

import requests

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
    def __init__(self, url, key, name):
        self.url, self.session = url, requests.Session()
        self.session.headers["x-api-key"] = key
        self.id = self.post("histories", name=name)["id"]

    def _call(self, method, path, **details):
        answer = self.session.request(method, f"{self.url}/api/{path}", **details)
        assert answer.ok, answer.text
        return answer

    def get(self, path, **query):
        return self._call("GET", path, params=query).json()

    def post(self, path, **body):
        return self._call("POST", path, json=body).json()

    def text(self, dataset):
        return self._call("GET", f"datasets/{dataset['id']}/display").text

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
        return self.session.post(f"{self.url}/api/tools", json=body).json()

    def run(self, tool, inputs):
        started = self.submit(tool, inputs)
        assert "jobs" in started, started
        for job in started["jobs"]:
            until(lambda job=job: self.get(f"jobs/{job['id']}")["state"] not in BUSY)
            done = self.get(f"jobs/{job['id']}", full=True)
            assert done["state"] == "ok", done["stderr"]
        return started

    def workflow(self, name):
        return next(each["id"] for each in self.get("workflows") if each["name"] == name)

    def invocation(self, id):
        """Once it has nothing more to do."""

        def settled():
            found = self.get(f"invocations/{id}")
            jobs = self.get(f"invocations/{id}/jobs_summary")["states"]
            return found["state"] not in ("new", "ready") and not BUSY & set(jobs) and found

        return until(settled)
