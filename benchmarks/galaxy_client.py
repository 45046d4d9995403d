"""Runs a workload in the Galaxy that `.ci/services/galaxy` started, by filling in the tool's form."""

import json
import os
import sys
import time
import uuid
from functools import cache
from pathlib import Path

import requests

from common import ROOT
from workloads import Workload

sys.path.append(str(ROOT / "generators"))
from controls import Genome, Model, control_of
from form import MODE, Form

DATATYPES = {".fa": "fasta", ".yaml": "yaml", ".bed": "bed", ".npz": "npz", ".vcf": "vcf", ".bedgraph": "bedgraph"}


@cache
def _user_key() -> str:
    admin, name = Path(os.environ["GALAXY_FOLDER"], "admin-key").read_text().strip(), uuid.uuid4().hex
    user = _call("POST", "users", admin, json={"username": name, "email": f"{name}@example.org", "password": name})
    return _call("POST", f"users/{user['id']}/api_key", admin)


@cache
def _history() -> str:
    return _call("POST", "histories", json={"name": "timing"})["id"]


def _call(method: str, path: str, key: str = "", **content):
    address = f"{os.environ['GALAXY_URL']}/api/{path}"
    response = requests.request(method, address, headers={"x-api-key": key or _user_key()}, timeout=600, **content)
    if not response.ok:
        raise SystemExit(f"{address}: {response.text}")
    return response.json()


def _wait(started: dict) -> None:
    job = started["jobs"][0]["id"]
    while (state := _call("GET", f"jobs/{job}")["state"]) in ("new", "queued", "running"):
        time.sleep(0.25)
    if state != "ok":
        raise SystemExit(_call("GET", f"jobs/{job}?full=true"))


@cache
def _uploaded(path: Path) -> dict[str, str]:
    targets = [{"destination": {"type": "hdas"}, "elements": [{"src": "files", "ext": DATATYPES[path.suffix]}]}]
    with path.open("rb") as file:
        form = {"history_id": _history(), "targets": json.dumps(targets)}
        started = _call("POST", "tools/fetch", data=form, files={"files_0|file_data": file})
    _wait(started)
    return {"src": "hda", "id": started["outputs"][0]["id"]}


def in_galaxy(load: Workload) -> float:
    """Seconds from submitting the form until the outputs are ready. The inputs are in the history beforehand."""
    form, inputs = Form(load.tool), {f"{MODE}|choice": load.mode} if load.mode else {}
    fields = {field.name: field for group in form.groups if group.mode in ("", load.mode) for field in group.inputs}
    for name, value in load.options.items():
        place = "|".join(fields[name].path)
        if isinstance(control_of(fields[name]), Genome | Model):
            inputs |= {f"{place}|source": "history", f"{place}|history": _uploaded(value)}
        elif isinstance(value, list):
            inputs[place] = {"values": list(map(_uploaded, value))}
        else:
            inputs[place] = _uploaded(value) if isinstance(value, Path) else value
    request = {"tool_id": form.id, "history_id": _history(), "inputs": inputs}
    start = time.perf_counter()
    _wait(_call("POST", "tools", json=request))
    return time.perf_counter() - start
