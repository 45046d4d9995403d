"""Scores models on datasets, leaving out what a model has seen, and gathers the figures of the report."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from promoterkit.errors import DataError
from promoterkit.formats.archive import read_info
from promoterkit.formats.files import sha256
from promoterkit.formats.sequence_dataset import SPLITS, VALIDATION
from promoterkit.report.classification import assess
from promoterkit.report.comparison import Entry, fold_groups, own_settings, ranked, summarise_folds
from promoterkit.report.trials import TRIALS, Rows
from promoterkit.stats.intervals import share
from promoterkit.stats.metrics import confusion

FEW = 30


def assess_models(
    paths: Mapping[str, Path],
    datasets: Sequence[Path],
    split: str,
    threshold: float | None,
    must_pick: bool,
    seed: int,
    threads: int,
) -> dict[str, Any]:
    """`datasets` has one path for all models, or one for each."""
    checksums = {path: sha256(path) for path in set(datasets)}
    sharing: dict[str, tuple[Path, dict[str, Any]]] = {}
    for number, (label, path) in enumerate(paths.items()):
        dataset = datasets[number % len(datasets)]
        kind, needed = read_info(path, "model")["kind"], read_info(dataset, "dataset")["kind"]
        if kind != needed:
            raise DataError(f"{path}: a {kind} model cannot score the {needed} dataset {dataset}; give it a {kind} one")
        sharing.setdefault(checksums[dataset], (dataset, {}))[1][label] = TRIALS[kind].load_model(path)

    by_label: dict[str, Entry] = {}
    notes = [] if split == "test" else [f"The {split} split guides training, so these are not held-out figures."]
    for checksum, (dataset, models) in sharing.items():
        contest = _Contest(dataset, checksum, models, threads, notes)
        by_label |= contest.entries(split, threshold, seed)
        if len(paths) > 1:
            for label, mcc in contest.validation_mcc(threshold).items():
                by_label[label]["validation_mcc"] = mcc
    entries = [by_label[label] for label in paths]
    groups = fold_groups(entries)
    in_order = ranked(groups)
    same_data = len({entry["data_sha256"] for entry in entries}) == 1
    can_pick = in_order[0]["validation_mcc"] is not None
    if must_pick and len(entries) > 1 and not can_pick:
        raise DataError(f"{datasets[0]}: its validation split lacks promoters or negatives; encode more data")
    if must_pick and not same_data:
        notes.append("The models were validated on different data, so the best may only have had the easiest.")
    for rank, entry in enumerate(in_order, 1):
        entry |= {"rank": rank, "own_settings": own_settings(entry, entries)}
    return {
        "split": split,
        "best": in_order[0]["label"] if can_pick and (same_data or must_pick) else None,
        "folds": summarise_folds(groups),
        "models": entries,
        "notes": list(dict.fromkeys(notes)),
    }


class _Contest:
    """The models that share a dataset. All are scored on the same rows, so that their figures compare."""

    def __init__(self, path: Path, checksum: str, models: dict[str, Any], threads: int, notes: list[str]) -> None:
        self.trial = TRIALS[read_info(path, "dataset")["kind"]](path)
        self.checksum, self.models, self.threads, self.notes = checksum, models, threads, notes
        self.strangers = [label for label, model in models.items() if checksum != model.info["data"]["dataset"]]
        for model in models.values():
            self.trial.check(model)
        if self.trial.info.get("split") == "at random":
            notes.append("A random split puts related sequences on both sides, which flatters the figures.")

    def entries(self, split: str, threshold: float | None, seed: int) -> dict[str, Entry]:
        whole = np.flatnonzero(self.trial.split == SPLITS.index(split))
        if not len(whole):
            raise DataError(
                f"{self.trial.path}: its {split} split is empty; choose another --split, or encode more data"
            )
        rows, doubts = self._held_out(whole) if split == "test" else (whole, {})
        entries = {}
        for label, model in self.models.items():
            entries[label] = entry = {"label": label, "split": split, "left_out": len(whole) - len(rows)}
            entry |= {"own_dataset": label not in self.strangers, "held_out": split == "test" and label not in doubts}
            entry |= self._entry(model, rows, threshold, seed)
            self._remark(entry)
        return entries

    def validation_mcc(self, threshold: float | None) -> dict[str, float | None]:
        """A model from elsewhere would gain from rows it was trained on, so they go, unless that is all there is."""
        rows = np.flatnonzero(self.trial.split == VALIDATION)
        unseen = rows
        for label in self.strangers:
            unseen = unseen[~self.trial.seen(self.models[label], unseen)]
        rows = unseen if self.trial.labels[unseen].sum() >= FEW else rows
        labels = self.trial.labels[rows]
        if labels.all() or not labels.any():
            return {}
        return {
            label: float(
                confusion(labels, self.trial.scores(model, rows, self.threads) >= _threshold(model, threshold)).mcc
            )
            for label, model in self.models.items()
        }

    def _held_out(self, rows: Rows) -> tuple[Rows, dict[str, str]]:
        """The rows that no model has seen, and for each model why they may still not be held out."""
        labels, kept, doubts = self.trial.labels[rows], np.ones(len(rows), bool), {}
        for label, model in self.models.items():
            seen = self.trial.seen(model, rows)  # on its own dataset too, as it may have started from another model
            count = (
                f"has seen {np.sum(seen & labels):,} of the {labels.sum():,} test promoters in training or validation"
            )
            if seen.any() and labels[kept & ~seen].any():
                kept &= ~seen
                self.notes.append(f"{label} {count}. They are left out, with the negatives made from them.")
            elif seen.any():
                doubts[label] = f"{count}, and none would be left without them"
            elif label in self.strangers and (doubt := self.trial.doubt(model)):
                doubts[label] = doubt
        self.notes += [f"Do not take the figures of {label} as held out: it {why}." for label, why in doubts.items()]
        return rows[kept], doubts

    def _entry(self, model: Any, rows: Rows, threshold: float | None, seed: int) -> Entry:
        trial, threshold = self.trial, _threshold(model, threshold)
        scores = trial.scores(model, rows, self.threads)
        false_calls = {}
        for kind, members in trial.kinds_of_negative(rows).items():
            called, windows = int(np.sum(scores[members] >= threshold)), int(members.sum())
            false_calls[kind] = {"windows": windows, "called": called, **share(called, windows)}
        return {
            "kind": trial.info["kind"],
            "organism": model.info.get("organism"),
            "threshold": threshold,
            **assess(trial.labels[rows], scores, threshold, trial.groups[rows], seed),
            "false_calls": false_calls,
            "validation_mcc": None,
            "dataset_sha256": self.checksum,
            "trained_on_sha256": model.info["data"]["dataset"],
            "data_sha256": trial.data_sha256,
            "settings": model.info["settings"],
            **{key: model.info.get(key, []) for key in ("history", "fitness", "stages")},
            "tss_profile": trial.info.get("tss_profile"),
        }

    def _remark(self, entry: Entry) -> None:
        for name in ("promoters", "negatives"):
            if not entry[name]:
                self.notes.append(f"{entry['label']} is scored on no {name}, so most figures are undefined.")
            elif entry[name] < FEW:
                self.notes.append(f"{entry['label']} is scored on only {entry[name]} {name}; its figures are rough.")


def _threshold(model: Any, given: float | None) -> float:
    return model.info["thresholds"]["window"] if given is None else given
