"""From a model and its input to the files that `explain` writes, for either kind of model."""

import logging
import zipfile
from collections.abc import Collection, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from promoterkit import __version__
from promoterkit.errors import DataError
from promoterkit.formats.sequence_model import load_sequence_model
from promoterkit.formats.signal_model import load_signal_model
from promoterkit.formats.tables import write_table
from promoterkit.inference.aligned_windows import AlignedWindows, read_aligned, read_test_split
from promoterkit.inference.explanation import Explanation, Scale
from promoterkit.report import explanation_tables as tables
from promoterkit.sequence.similarity import seen_by

if TYPE_CHECKING:
    from promoterkit.anngga.signal import SignalFiles
    from promoterkit.report.canvas import Plot

log = logging.getLogger(__name__)

MATCHES_SHOWN = 10


class SequenceView:
    def __init__(
        self,
        model_path: Path,
        path: Path,
        negatives: Path | None,
        ids: Collection[str] | None,
        start: int,
        end: int,
        scale: Scale,
        threads: int,
    ) -> None:
        model, self.path, self.notes = load_sequence_model(model_path), path, list[str]()
        if zipfile.is_zipfile(path):
            promoters, others = read_test_split(path, model.window, ids)
        else:
            promoters, others = read_aligned(path, model.window, ids), None
        self._count_left_out(promoters, "promoters")
        if negatives:
            self._count_left_out(aligned := read_aligned(negatives, model.window), "negatives")
            others = aligned.windows
        self.negatives = others if others is not None and len(others) else None
        self.explanation = Explanation(model, promoters, start, end, scale, threads)
        first, last = self.explanation.positions[[0, -1]]
        if (first, last) != (start, end):
            self._note(f"The model's window covers only {first}..{last} of the range that was asked for.")
        if (seen := seen_by(model, promoters.windows)).any():
            which = f"{seen.sum():,} of these {len(seen):,} promoters" if len(seen) > 1 else "this promoter"
            self._note(f"The model has seen {which} in training or validation.")

    @cached_property
    def summary(self) -> dict[str, Any]:
        negatives = 0 if self.negatives is None else len(self.negatives)
        return _summary("sequence", **tables.summarise(self.explanation), negatives=negatives, notes=self.notes)

    def plots(self) -> dict[str, "Plot"]:
        from promoterkit.report.explanation_plots import sequence_plots

        return sequence_plots(self.explanation, self.negatives)

    def write_table(self, path: Path) -> None:
        tables.write_mean_table(path, self.explanation)

    def write_details(
        self, mutations: Path | None, motifs: Path | None, track: Path | None, motif_track: Path | None
    ) -> None:
        loci = self.explanation.promoters.loci
        if (track or motif_track) and not any(loci):
            raise DataError(
                f"{self.path}: a genome track needs FASTA headers with coordinates, such as >name chr1:959256:-; "
                "cut the promoters with extract-promoters, or ask for no track"
            )
        if (track or motif_track) and not all(loci):
            self._note(f"The tracks lack {loci.count(None):,} promoters whose headers have no coordinates.")
        for path, write in (
            (mutations, tables.write_mutations),
            (motifs, tables.write_motifs),
            (track, tables.write_importance_track),
            (motif_track, tables.write_motif_track),
        ):
            if path:
                write(path, self.explanation)

    def write_page(self, path: Path) -> None:
        matches = sorted(
            (match for _, match in tables.motif_rows(self.explanation)), key=lambda m: m["log_odds_change"]
        )
        _write_page(path, self, matches=matches[:MATCHES_SHOWN])

    def _count_left_out(self, windows: AlignedWindows, what: str) -> None:
        for reason, count in windows.left_out.items():
            self._note(f"Left out {count:,} {what}: {reason}.")

    def _note(self, note: str) -> None:
        log.warning("%s", note)
        self.notes.append(note)


class SignalView:
    def __init__(self, model_path: Path, files: "SignalFiles", sites: Path | None) -> None:
        from promoterkit.anngga.importance import offset_importance

        model = load_signal_model(model_path)
        offsets, importance = offset_importance(model, files, sites)
        self.summary = _summary(
            "signal",
            offsets=offsets.tolist(),
            importance=importance.tolist(),
            mirrored=model.info["mirrored"],
            notes=[],
        )

    def plots(self) -> dict[str, "Plot"]:
        from promoterkit.report.explanation_plots import offset_plot

        return {"importance": offset_plot(self.summary["offsets"], self.summary["importance"])}

    def write_table(self, path: Path) -> None:
        write_table(
            path, ("offset", "importance"), zip(self.summary["offsets"], self.summary["importance"], strict=True)
        )

    def write_page(self, path: Path) -> None:
        _write_page(path, self)


View = SequenceView | SignalView


def write_images(view: View, images: Mapping[str, tuple[Path | None, Path | None]]) -> None:
    """`images` has each plot's SVG and PNG path."""
    for name, (svg, png) in images.items():
        if svg:
            svg.write_bytes(view.plots()[name].render("svg"))
        if png:
            png.write_bytes(view.plots()[name].render("png"))


def _summary(kind: str, **figures: Any) -> dict[str, Any]:
    return {"schema": 1, "promoterkit": __version__, "kind": kind, **figures}


def _write_page(path: Path, view: View, **content: Any) -> None:
    from promoterkit.report.page import write_page

    write_page(path, "explanation.html", report=view.summary, plots=view.plots(), **content)
