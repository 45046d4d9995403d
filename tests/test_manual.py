"""Runs the manual: every `sh` and `python` block of a page, in order, in a fresh folder that holds the examples."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from conftest import ROOT
from promoterkit.cnnlstm.settings import PAPER_PRESETS, Settings
from promoterkit.options import parameters_of

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


def script_of(page):
    script = ""
    for indent, language, indented in BLOCK.findall(page.read_text(encoding="utf-8")):
        code = re.sub(f"(?m)^{indent}", "", indented)
        script += {"sh": code, "python": f"python <<'PYTHON'\n{code}PYTHON\n"}.get(language, "")
    return script


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.+)", BLOCK.sub("", page.read_text(encoding="utf-8")))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [page for page in PAGES if script_of(page)], ids=lambda page: page.name)
def test_the_commands_run(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = ["bash", "-euxo", "pipefail", "-c", script_of(page)]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PATH": path}, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-3000:]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    text = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), f"there is no {file}"
        assert not anchor or anchor in anchors_of(target), f"{target.name} has no #{anchor}"


def test_the_table_of_settings_has_every_setting_with_its_values():
    def shown(value):
        return str(list(value)) if isinstance(value, tuple) else str(value).lower()

    table = ""
    for setting in parameters_of(Settings):
        default, *paper = (shown(getattr(preset, setting.name)) for preset in (Settings(), *PAPER_PRESETS.values()))
        paper = " or ".join(dict.fromkeys(value for value in paper if value != default))
        choices = ("true", "false") if setting.kind is bool else setting.choices
        allowed = ", ".join(choices) or f"{setting.option.minimum:g} to {setting.option.maximum:g}"
        table += f"| `{setting.name}` | {default} | {paper} | {allowed} | {setting.option.help} |\n"
    assert table in (ROOT / "docs" / "training.md").read_text(), f"docs/training.md needs these rows:\n{table}"
