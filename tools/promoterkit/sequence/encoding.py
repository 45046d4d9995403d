"""Turns promoters and negatives into a dataset whose splits do not leak."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from promoterkit.errors import DataError
from promoterkit.formats.bases import N
from promoterkit.formats.contig_names import canonical
from promoterkit.formats.sequence_dataset import FLANK, PROMOTER, SPLITS, TEST, TRAIN, VALIDATION, SequenceDataset
from promoterkit.formats.sites import Sites
from promoterkit.sequence.annotated_genome import AnnotatedGenome
from promoterkit.sequence.background import TileSample
from promoterkit.sequence.examples import Examples, joined, read_labelled
from promoterkit.sequence.headers import places_in, tags_in
from promoterkit.sequence.locating import ClaimedPlaces, locate_promoters
from promoterkit.sequence.relatives import UNDECIDED, deal_families, keep_relatives_together, overlaps
from promoterkit.sequence.similarity import families, fingerprints, first_identical
from promoterkit.sequence.splitting import SplitPlan, SplitRule
from promoterkit.sequence.windows import cut_windows

log = logging.getLogger(__name__)

FEWEST_PROMOTERS = 20


def encode_examples(
    promoters: Examples,
    negatives: Examples,
    rule: SplitRule,
    at_random: bool = False,
    genome: AnnotatedGenome | None = None,
    background_bases: int = 0,
) -> SequenceDataset:
    if len(promoters) < FEWEST_PROMOTERS:
        raise DataError(
            f"{len(promoters)} promoters are too few to train, validate and test on; give at least {FEWEST_PROMOTERS}"
        )
    negatives = _without_promoters(negatives, promoters)
    dataset = _unsplit(promoters, negatives)
    places = places_in(promoters.descriptions + negatives.descriptions)
    on_genome = np.zeros(len(places), bool)
    sample = TileSample(background_bases, np.random.default_rng(rule.seed))
    if genome:
        _read_genome(genome, promoters, dataset, places, on_genome, sample)
    if at_random:
        dataset.split[:] = np.concatenate([rule.deal([1] * len(promoters)), rule.deal([1] * len(negatives))])
        dataset.info["split"] = "at random"
        return dataset
    split = np.full(len(places), UNDECIDED)
    _check_regions(rule, places[: len(promoters)])
    dataset.info["split"] = "families of similar sequences"
    # The genome gets a plan of its own, or promoters from elsewhere could leave none of it to validate scans on.
    for stratum in ((places.strand != 0) & ~on_genome, on_genome):
        anchors = stratum & dataset.labels
        plan = SplitPlan.balancing(places[anchors if anchors.any() else stratum], rule)
        split[stratum] = plan.assign(places[stratum])
        if anchors.any():
            dataset.info["split"] = plan.description
    dataset.background = sample.background(plan)
    dataset.split[:] = keep_relatives_together(dataset, split, rule, overlaps(dataset, places, on_genome))
    return dataset


def encode_tables(tables: Sequence[Path | None], rule: SplitRule, at_random: bool) -> SequenceDataset:
    """`tables` are for training, validation and test. Given splits stay; missing ones come out of the first table."""
    training = tables[TRAIN]
    assert training
    pairs = {TRAIN: read_labelled(training)}
    length = pairs[TRAIN][0].windows.shape[1]
    pairs |= {part: read_labelled(path, length) for part, path in enumerate(tables) if path and part != TRAIN}
    if len(pairs) == 1:
        return encode_examples(*pairs[TRAIN], rule, at_random)
    dataset = _unsplit(*(joined([pair[side] for pair in pairs.values()]) for side in (0, 1)))
    dataset.split[:] = [part for side in (0, 1) for part, pair in pairs.items() for _ in range(len(pair[side]))]
    if len(pairs) == 2:
        (missing,), rows = {VALIDATION, TEST} - set(pairs), np.flatnonzero(dataset.split == TRAIN)
        dealt = deal_families(families(dataset.windows[rows]), np.full(len(rows), UNDECIDED), rule)
        dataset.split[rows[dealt == missing]] = missing
    if leaks := int((dataset.split != dataset.split[first_identical(dataset.windows)]).sum()):
        log.warning("%s sequences also occur in another of the given splits, which flatters the figures", f"{leaks:,}")
    dataset.info["split"] = "as given"
    return dataset


def check_and_describe(dataset: SequenceDataset) -> None:
    """Every split needs both classes. Adds the counts to the dataset's description."""
    dataset.info["counts"] = counts = {}
    for part, name in enumerate(SPLITS):
        labels = dataset.labels[dataset.split == part]
        counts[name] = {"promoters": int(labels.sum()), "negatives": int((~labels).sum())}
        if missing := [side for side, count in counts[name].items() if not count]:
            raise DataError(
                f"the {name} split ({dataset.info['split']}) would have no {missing[0]}; "
                "give more varied sequences, or hold out other regions"
            )
    sizes = ", ".join(f"{name} {count['promoters']:,} + {count['negatives']:,}" for name, count in counts.items())
    log.info("Split by %s into promoters + negatives: %s", dataset.info["split"], sizes)


def _without_promoters(negatives: Examples, promoters: Examples) -> Examples:
    contradictory = np.isin(fingerprints(negatives.windows), fingerprints(promoters.windows))
    if contradictory.mean() > 0.5:
        raise DataError("most negatives are also among the promoters; give different sequences for the two classes")
    if contradictory.any():
        log.info("Left out %s negatives: the same sequence is a promoter", f"{contradictory.sum():,}")
    return negatives.where(~contradictory)


def _unsplit(promoters: Examples, negatives: Examples) -> SequenceDataset:
    kinds, kind, parents = {PROMOTER: 0}, [0] * len(promoters), []
    for tags in map(tags_in, negatives.descriptions):
        kind.append(kinds.setdefault(tags["kind"] if tags.get("kind", PROMOTER) != PROMOTER else "given", len(kinds)))
        parents.append(tags.get("parent", ""))
    parent = [-1] * len(promoters) + promoters.rows_of(parents)
    info = {"window": promoters.windows.shape[1], "tss_offset": promoters.tss_offset, "kinds": list(kinds)}
    both = joined([promoters, negatives])
    split = np.zeros(len(both), np.uint8)
    return SequenceDataset(info, both.windows, both.ids, np.array(kind, np.int32), np.array(parent), split)


def _read_genome(
    genome: AnnotatedGenome,
    promoters: Examples,
    dataset: SequenceDataset,
    places: Sites,
    on_genome: NDArray[np.bool_],
    sample: TileSample,
) -> None:
    """Fills in the promoters' context and true places, which rows lie on this genome, and the sample of it."""
    dataset.context = np.pad(promoters.windows, ((0, 0), (FLANK, FLANK)), constant_values=N)
    negatives = ClaimedPlaces(places[len(promoters) :], dataset.windows[len(promoters) :], promoters.tss_offset)
    for contig in locate_promoters(genome, promoters):
        proven = len(promoters) + negatives.proven_on(contig.record)
        on_genome[proven], places.contig[proven] = True, contig.record.id
        sample.offer(contig)
        rows, positions, strands = (
            contig.promoter_rows,
            contig.tss[contig.promoter_tss],
            contig.tss_strand[contig.promoter_tss],
        )
        offset, length = promoters.tss_offset + FLANK, dataset.context.shape[1]
        dataset.context[rows] = cut_windows(contig.record.bases, positions, strands, offset, length)
        on_genome[rows], places.contig[rows] = True, contig.record.id
        places.position[rows], places.strand[rows] = positions, strands
        del contig


def _check_regions(rule: SplitRule, promoters: Sites) -> None:
    contigs = {canonical(name) for name in set(promoters.contig)}
    for region in (*rule.test_regions, *rule.validation_regions):
        if canonical(region.contig) not in contigs:
            raise DataError(f"no promoter lies on {region.contig}, which was to be held out; check the region's name")
