"""The container of datasets and models: an `.npz` of plain arrays and one JSON description. No pickle."""

import json
import math
import tokenize
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from promoterkit import __version__
from promoterkit.errors import DataError

Role = Literal["model", "dataset", "checkpoint", "scan piece"]
Info = dict[str, Any]
Arrays = dict[str, NDArray[Any]]

FORMAT_VERSION = 2
LARGEST_UNPACKED = {"model": 1 << 30, "dataset": 16 << 30, "checkpoint": 4 << 30, "scan piece": 16 << 30}
LARGEST_DESCRIPTION = 64 << 20
DESCRIPTION = "promoterkit.json"
MADE_BY = {
    "model": "train-cnnlstm or train-anngga",
    "dataset": "encode",
    "checkpoint": "train-cnnlstm",
    "scan piece": "scan --piece",
}
DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
DAMAGED_CONTENT = (LookupError, ValueError, TypeError, SyntaxError, tokenize.TokenError)


def write_archive(path: Path, role: Role, info: Info, arrays: Mapping[str, NDArray[Any]], version: int = 1) -> None:
    """`info` must have a `kind`, and `version` is the first that can hold it. The same content gives the same bytes."""
    description = {**info, "role": role, "format_version": version, "promoterkit": __version__}
    with zipfile.ZipFile(path, "w") as archive:
        # Galaxy takes a zip for an npz only if its first member is an array.
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                np.lib.format.write_array(member, np.asarray(array), allow_pickle=False)
        archive.writestr(zipfile.ZipInfo(DESCRIPTION), json.dumps(description, indent=1))


def read_info(path: Path, role: Role) -> Info:
    """The description alone. Its `kind` is `sequence` or `signal`."""
    with _opened(path, role) as (_, info):
        return info


@contextmanager
def read_archive(path: Path, role: Role, kind: str) -> Iterator[tuple[Info, Arrays]]:
    """Build the object inside the `with`, so that a missing or misshapen part is reported as damage."""
    with _opened(path, role) as (archive, info):
        if info["kind"] != kind:
            raise DataError(f"{path}: this is a {info['kind']} {role}, but a {kind} {role} is needed here")
        members = [member for member in archive.infolist() if member.filename.endswith(".npy")]
        yield info, {member.filename.removesuffix(".npy"): _read_array(archive, member) for member in members}


@contextmanager
def _opened(path: Path, role: Role) -> Iterator[tuple[zipfile.ZipFile, Info]]:
    # Outside the try, since a file that may not be read is not a damaged one.
    file = Path(path).open("rb")  # noqa: SIM115
    try:
        with file, zipfile.ZipFile(file) as archive:
            size = sum(member.file_size for member in archive.infolist())
            if size > LARGEST_UNPACKED[role] or archive.getinfo(DESCRIPTION).file_size > LARGEST_DESCRIPTION:
                limit = LARGEST_UNPACKED[role] >> 30
                raise DataError(f"{path}: unpacks to more than a {role} may hold ({limit} GB); make a smaller one")
            info = json.loads(archive.read(DESCRIPTION))
            if info["format_version"] > FORMAT_VERSION:
                raise DataError(f"{path}: written by a newer promoterkit ({info['promoterkit']}); upgrade this one")
            if info["role"] != role:
                raise DataError(f"{path}: this is a {info['role']}, not a {role}; {MADE_BY[role]} makes one")
            yield archive, info
    except DAMAGED_ZIP + DAMAGED_CONTENT:
        raise DataError(
            f"{path}: not a promoterkit {role}, or empty or cut short; copy it again or make one with {MADE_BY[role]}"
        ) from None


def _read_array(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> NDArray[Any]:
    with archive.open(member) as stream:
        np.lib.format.read_magic(stream)
        shape, _, dtype = np.lib.format.read_array_header_1_0(stream)
        if stream.tell() + math.prod(shape) * dtype.itemsize != member.file_size:
            raise ValueError
        stream.seek(0)
        return np.lib.format.read_array(stream, allow_pickle=False)
