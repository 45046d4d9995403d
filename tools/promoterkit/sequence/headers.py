"""What promoter and negative FASTA headers say: `>NAME [assembly:]chr1:959256:- key=value ...`, counted from 1."""

import re
from collections.abc import Iterable
from sys import intern
from typing import NamedTuple

from promoterkit.formats.sites import STRAND_OF, STRAND_SIGN, Sites

LOCUS = re.compile(r"(?:^|\s)(?:[^\s:=]+:)?(\S+):(\d{1,12}):([+-])(?=\s|$)")
TAG = re.compile(r"(?:^|\s)(kind|parent|window)=(\S+)")
WINDOW = re.compile(r"(?:window=|range +)(-?\d+)(?:\.\.| +to +)\+?-?\d+")


class Locus(NamedTuple):
    """The base at the window's TSS index, 0-based."""

    contig: str
    position: int
    strand: int


def describe(locus: Locus | None, **tags: object) -> str:
    words = [f"{locus.contig}:{locus.position + 1}:{STRAND_SIGN[locus.strand]}"] if locus else []
    return " ".join(words + [f"{key}={value}" for key, value in tags.items() if value is not None])


def one_word(name: str) -> str:
    return "_".join(name.split())


def locus_in(description: str) -> Locus | None:
    found = LOCUS.search(description)
    return Locus(intern(found[1]), int(found[2]) - 1, STRAND_OF[found[3]]) if found else None


def places_in(descriptions: Iterable[str]) -> Sites:
    """One for each header. The strand is 0 where it gives no place."""
    return Sites.from_rows((*(locus_in(description) or ("", 0, 0)), "", 0.0) for description in descriptions)


def tags_in(description: str) -> dict[str, str]:
    return dict(TAG.findall(description))


def tss_offset_in(description: str, length: int) -> int:
    """From our `window=` tag or EPD's `range`. Otherwise the window is taken to end at +50, as EPD's usual ones do."""
    found = WINDOW.search(description)
    offset = -int(found[1]) if found else length - 51
    return offset if 0 <= offset < length else length // 2
