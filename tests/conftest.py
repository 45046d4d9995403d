import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from promoterkit.cli import main
from promoterkit.cnnlstm import device
from promoterkit.formats.sequence_model import load_sequence_model

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def need(available, reason):
    """Skips where something is missing, but fails in CI, which must provide it."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared" / "data"
    need(folder.is_dir(), "needs the reference data in ../shared/data")
    return folder


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(capfd, tmp_path, monkeypatch):
    """Runs `promoterkit ARGS` in a scratch folder, and expects success unless `code` says otherwise."""
    monkeypatch.chdir(tmp_path)

    def run(*args, code=0):
        result = Result(main([str(arg) for arg in args]), *capfd.readouterr())
        assert result.code == code, result.err
        return result

    return run


@pytest.fixture
def refused(run, tmp_path):
    """Runs a command that must fail with one error line and leave no file behind. Returns that line."""

    def refused(*args, code=1):
        before = set(tmp_path.rglob("*"))
        *_, last = lines = run(*args, code=code).err.splitlines()
        assert [line for line in lines if "error:" in line] == [last]
        assert set(tmp_path.rglob("*")) == before
        return last

    return refused


@pytest.fixture
def train(run):
    """Trains `m.npz` with settings given as YAML. Returns the model and the messages."""

    def train(dataset, settings, *options):
        Path("settings.yaml").write_text(settings)
        result = run("train-cnnlstm", dataset, "--settings", "settings.yaml", "--threads", 1, *options, "-o", "m.npz")
        return load_sequence_model(Path("m.npz")), result.err

    return train


@pytest.fixture(scope="session")
def twins():
    """The module that builds Keras models, which may be imported only once the device is started."""
    device.start(1)
    from promoterkit.cnnlstm import network

    return network
