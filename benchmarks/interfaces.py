"""Times every tool through every interface. Run it as `.ci/containers-and-galaxy timing`, which starts the servers."""

import contextlib
import json
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

from common import PROMOTERKIT, ROOT, Cost, measure, parser, record
from galaxy_client import in_galaxy
from promoterkit import __version__
from promoterkit.api import TOOLS
from promoterkit.options import parameters_of
from workloads import SIZES, Workload, workloads

MODULE_INPUTS = {"records": "input", "target": "input"}


def options_of(load: Workload, scratch: Path) -> dict:
    fetching = {"mirror": os.environ["PROMOTERKIT_MIRROR"], "cache": scratch / "cache"}
    return load.options | {"output": scratch / "output"} | (fetching if load.tool.startswith("fetch-") else {})


def command_line(load: Workload, scratch: Path) -> list:
    parameters, words = {each.name: each for each in parameters_of(TOOLS[load.tool])}, [load.tool]
    for name, value in options_of(load, scratch).items():
        for item in value if isinstance(value, list) else [value]:
            words.append(item if parameters[name].positional else f"{parameters[name].flag}={item}")
    return words


def image_of(tool: str) -> str:
    return f"promoterkit-{tool}:{__version__}"


def image_megabytes(tool: str) -> int:
    return round(int(subprocess.check_output(["docker", "inspect", "--format={{.Size}}", image_of(tool)])) / 1e6)


def by_command(load: Workload, scratch: Path) -> Cost:
    return measure(PROMOTERKIT, *command_line(load, scratch))


def by_python(load: Workload, scratch: Path) -> float:
    start = time.perf_counter()
    TOOLS[load.tool](**options_of(load, scratch))
    return time.perf_counter() - start


def by_container(load: Workload, scratch: Path) -> float:
    docker = ["docker", "run", "--rm", "--network", "host" if load.tool.startswith("fetch-") else "none"]
    docker += [f"--volume={folder}:{folder}" for folder in (scratch.parent, ROOT.resolve())]
    return measure(*docker, image_of(load.tool), "promoterkit", *command_line(load, scratch)).seconds


def by_nextflow(load: Workload, scratch: Path) -> float:
    """A whole run of a workflow that holds only the tool's module."""
    module = ROOT / "modules" / f"{load.tool}.nf"
    options = {name: value for name, value in options_of(load, scratch).items() if name not in ("output", "cache")}
    declared = re.findall(r"(val|path)\((\w+)", module.read_text().partition("output:")[0].partition("input:")[2])
    values = {"meta": "[folder: 'out', report: 'report', method: 'sequence']"}
    for kind, name in declared:
        if name not in ("meta", "options"):
            given = json.dumps(options.pop(MODULE_INPUTS.get(name, name), []), default=str)
            values[name] = f"[{given}].flatten().collect {{ name -> file(name) }}" if kind == "path" else given
    values["options"] = f"[{json.dumps(options)[1:-1] or ':'}]"
    process = load.tool.upper().replace("-", "_")
    (scratch / "timed.nf").write_text(
        f"include {{ {process} }} from '{module}'\n"
        f"workflow {{ {process}(channel.of([{', '.join(values[name] for _, name in declared)}])) }}\n"
    )
    with contextlib.chdir(scratch):
        return measure(ROOT / "scripts/nextflow/nextflow", "-c", ROOT / "nextflow.config", "run", "timed.nf").seconds


def by_galaxy(load: Workload, _: Path) -> float:
    return in_galaxy(load)


def timed(interface, load: Workload, folder: Path):
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        os.sync()  # or the last run's writes would slow this one
        return interface(load, Path(scratch))


def main() -> None:
    options = parser(__doc__)
    options.add_argument("names", nargs="*", help="rows of the table; by default all")
    options.add_argument("--sizes", nargs="+", choices=list(SIZES), default=list(SIZES))
    arguments = options.parse_args()
    record("interfaces", {"image_megabytes": {tool: image_megabytes(tool) for tool in TOOLS}})
    mirror = Path(os.environ["GALAXY_FOLDER"], "mirror")
    with tempfile.TemporaryDirectory() as folder:
        for size in arguments.sizes:
            for name, load in workloads(SIZES[size], arguments.data, Path(folder, size), mirror).items():
                if arguments.names and name not in arguments.names:
                    continue
                # The usual size is there to show growth, which is the same through every interface.
                others = () if size == "usual" else (by_python, by_container, by_nextflow, by_galaxy)
                for interface in (by_command, by_python, by_container) if size == "small" else ():
                    timed(interface, load, Path(folder))  # loads the libraries
                cost = timed(by_command, load, Path(folder))
                figures = {"input": load.input, "megabytes": cost.megabytes, "by_command": cost.seconds}
                figures |= {each.__name__: round(timed(each, load, Path(folder)), 3) for each in others}
                record("interfaces", {f"{name}: {size}": figures})


if __name__ == "__main__":
    main()
