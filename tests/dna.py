"""DNA for the tests of the sequence tools: made up, or from the bundled example."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np

from conftest import ROOT
from promoterkit.formats.bases import to_letters
from promoterkit.formats.fasta import read_fasta

GENOME, GENES = ROOT / "examples" / "arabidopsis.fa.gz", ROOT / "examples" / "arabidopsis.gff3.gz"
MODEL, DATASET = (ROOT / "tests" / "data" / f"sequence_{role}_v1.npz" for role in ("model", "dataset"))
NEXT_BASE_MODEL = MODEL.with_name("next_base_model_v2.npz")
COMMAND = [sys.executable, "-m", "promoterkit"]


@cache
def example_dna():
    return to_letters(next(read_fasta(GENOME)).bases)


def random_dna(length, seed):
    return to_letters(np.random.default_rng(seed).integers(0, 4, length, np.uint8))


def mirrored(letters):
    return letters.translate(str.maketrans("ACGT", "TGCA"))[::-1]


def window_at(letters, position, strand):
    """-249..+50 around a 0-based position, worked out without the package."""
    return (
        letters[position - 249 : position + 51] if strand == "+" else mirrored(letters[position - 50 : position + 250])
    )


def save_fasta(path, records):
    pairs = records.items() if isinstance(records, dict) else records
    Path(path).write_text("".join(f">{header}\n{letters}\n" for header, letters in pairs))
    return path


def save_bed(path, sites):
    rows = (f"{contig}\t{at}\t{at + 1}\tp{number}\t0\t{strand}\n" for number, (contig, at, strand) in enumerate(sites))
    Path(path).write_text("".join(rows))
    return path


def records_in(path):
    """Each record's id, description and letters."""
    return [(record.id, record.description, to_letters(record.bases)) for record in read_fasta(Path(path))]


def rows_in(text):
    return [line.split("\t") for line in text.splitlines() if not line.startswith("#")]


def run_watched(*args, home):
    """Runs the command in a process of its own. Returns its messages, its modules and the processors it kept busy."""
    script = (
        "import sys, time\n"
        "from promoterkit.cli import main\n"
        "clock, work = time.perf_counter(), time.process_time()\n"
        "assert main(sys.argv[1:]) == 0\n"
        "print((time.process_time() - work) / (time.perf_counter() - clock), *sys.modules)\n"
    )
    home.mkdir(exist_ok=True)
    done = subprocess.run([sys.executable, "-c", script, *map(str, args)], env={"HOME": home}, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert list(home.rglob("*")) == []
    busy, *modules = done.stdout.decode().split()
    return done.stderr.decode(), modules, float(busy)
