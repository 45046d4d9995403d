"""Trains a sequence model: the CNN-LSTM and, given a genome, the networks that let it scan."""

import logging
from dataclasses import asdict, replace
from functools import partial

import numpy as np
from numpy.random import Generator

from promoterkit.cnnlstm.defaults import blocks_of
from promoterkit.cnnlstm.fitting import Fitter
from promoterkit.cnnlstm.initiator import add_initiator
from promoterkit.cnnlstm.mining import Loci, Territory
from promoterkit.cnnlstm.peak_caller import find_candidates, fit_peak_caller, scan_curve, scan_figures
from promoterkit.cnnlstm.sampling import Examples, Sampler
from promoterkit.cnnlstm.settings import (
    LARGEST_EPOCH,
    SMALLEST_EPOCH,
    Settings,
    context_network,
    placer_network,
    screen_network,
    window_network,
)
from promoterkit.formats.archive import Info
from promoterkit.formats.sequence_dataset import SPLITS, TEST, TRAIN, VALIDATION, SequenceDataset
from promoterkit.formats.sequence_model import INITIATOR, Network, SequenceModel
from promoterkit.inference.candidates import CandidateFinder
from promoterkit.inference.runtime import Runner
from promoterkit.inference.screening import place_tss
from promoterkit.inference.window_scores import WindowScorer
from promoterkit.sequence.similarity import fingerprints
from promoterkit.stats import metrics
from promoterkit.stats.calibration import fit_scale, sigmoid, steady_threshold

log = logging.getLogger(__name__)

MINED_PER_TSS, FEWEST_MINED_PER_MB = 4, 250
MOST_RANDOM_CALLED = 0.03
FINE_TUNING_RATE = 0.3


class Training:
    def __init__(
        self, dataset: SequenceDataset, settings: Settings, fitter: Fitter, init: SequenceModel | None
    ) -> None:
        self.dataset, self.settings, self.fitter, self.init = dataset, settings, fitter, init
        self.train, self.validation = Sampler(dataset, TRAIN), Sampler(dataset, VALIDATION)
        size = settings.epoch_size or int(np.clip(4 * len(self.train.promoters), SMALLEST_EPOCH, LARGEST_EPOCH))
        self.epoch_size = size + -size % settings.batch_size
        self.validation_size = int(np.clip(4 * len(self.validation.promoters), SMALLEST_EPOCH, LARGEST_EPOCH // 4))
        self.networks: dict[str, Network] = {}

    def run(self) -> SequenceModel:
        info, settings = self.dataset.info, self.settings
        territories = self._territories()
        if territories:
            self.train.territory, self.validation.territory = territories[:2]
            self._fit_scan_networks()
        history = self._fit_window(
            window_network(settings, info["window"], info["tss_offset"], blocks_of(self.dataset))
        )
        seen = fingerprints(self.dataset.windows[self.dataset.labels & (self.dataset.split != TEST)])
        description = {
            "organism": info["organism"],
            "negatives": info["kinds"][1:] + ["mined"] * bool(territories),
            "settings": asdict(settings),
            "seed": self.fitter.seed,
            "counts": info["counts"],
            "split": info["split"],
            "history": history,
        }
        model = SequenceModel(description, self.networks, np.union1d(seen, self.init.seen if self.init else seen))
        if territories and settings.initiator:
            windows, rows = self.dataset.windows, self.dataset.split == VALIDATION
            add_initiator(model.window, windows[self.train.promoters], windows[rows], self.dataset.labels[rows])
        self._set_window_threshold(model)
        if territories:
            self._set_scan(model, territories)
        return model

    def _territories(self) -> list[Territory]:
        if self.dataset.background is None or self.settings.recipe == "paper":
            return []
        territories = [Territory(self.dataset.background, split, self.fitter.threads) for split in range(len(SPLITS))]
        if not all(len(territory.tss.position) for territory in territories[:TEST]):
            log.warning("The genome has no TSS to train or to validate scans on, so this model will not scan")
            return []
        return territories

    def _start(self, name: str, fresh: Network) -> tuple[Network, Settings]:
        if self.init and name in self.init.networks:
            return self.init.networks[name], replace(
                self.settings, learning_rate=self.settings.learning_rate * FINE_TUNING_RATE
            )
        return fresh, self.settings

    def _fit_pairs(
        self, stage: str, network: Network, settings: Settings, size: int, shift: int
    ) -> tuple[Network, list[Info]]:
        validation = self._validation_examples(network, settings, self.fitter.rng(stage))
        draw = partial(self.train.pairs, network, size, settings=replace(settings, shift=shift))
        return self.fitter.fit(stage, network, draw, validation, settings)

    def _fit_readings(self, network: Network, settings: Settings) -> tuple[Network, list[Info]]:
        rng, draw = self.fitter.rng("CNN-LSTM"), partial(self.train.readings, network, self.epoch_size)
        validation = self._validation_examples(network, settings, rng)
        readings = self.validation.readings(network, self.validation_size, rng)
        return self.fitter.fit("CNN-LSTM", network, draw, validation, settings, readings)

    def _validation_examples(self, network: Network, settings: Settings, rng: Generator) -> Examples:
        # A large split is sampled, or validation would take longer than the epoch.
        if self.validation.territory or np.sum(self.dataset.split == VALIDATION) > LARGEST_EPOCH:
            plain = replace(settings, shift=0, mutation=0, masking=0, crossover=0, inversion=0)
            return self.validation.pairs(network, self.validation_size, rng, plain)
        return self.validation.fixed(rng)

    def _fit_window(self, fresh: Network) -> list[Info]:
        network, settings = self._start("window", fresh)
        if settings.recipe == "paper":
            validation = self.validation.fixed(self.fitter.rng("CNN-LSTM"))
            self.networks["window"], history = self.fitter.fit(
                "CNN-LSTM", network, self.train.fixed, validation, settings
            )
        elif network.predicts_bases and (blocks := blocks_of(self.dataset)):
            network = replace(network, layers=[network.layers[0] | blocks])  # a starting model's may differ
            self.networks["window"], history = self._fit_readings(network, settings)
        else:
            self.networks["window"], history = self._fit_pairs(
                "CNN-LSTM", network, settings, self.epoch_size, settings.shift
            )
        return history

    def _fit_scan_networks(self) -> None:
        third = -(-self.settings.epochs // 3)
        screen, settings = self._start("screen", screen_network(self.settings))
        for number in range(1, settings.mining_rounds + 2):
            round_settings = replace(settings, epochs=third)
            screen, _ = self._fit_pairs(
                f"Screen {number}", screen, round_settings, 2 * self.epoch_size, settings.screen_shift
            )
            for sampler in (self.train, self.validation):
                assert sampler.territory
                territory = sampler.territory
                count = max(MINED_PER_TSS * len(territory.tss.position), int(FEWEST_MINED_PER_MB * territory.megabases))
                sampler.mined.append(territory.false_calls(Runner(screen), count))
            log.info("Mined %s false calls", f"{len(self.train.mined[-1].position):,}")
        placer, settings = self._start("placer", placer_network())
        validation = self.validation.misplaced_pairs(placer, self.validation_size, self.fitter.rng("Placer"))
        placer, _ = self.fitter.fit(
            "Placer",
            placer,
            lambda rng: self.train.misplaced_pairs(placer, self.epoch_size, rng),
            validation,
            replace(settings, epochs=third),
        )
        # The later networks will be asked about placed TSSs, so their false calls must be placed too.
        for sampler in (self.train, self.validation):
            assert sampler.territory
            loci = Loci.joined(sampler.mined[-2:])
            placed, _ = place_tss(Runner(placer), sampler.territory.bases, loci.position, loci.strand.astype(int))
            sampler.mined = [Loci(placed, loci.strand)]
        context, settings = self._start("context", context_network(self.settings))
        context, _ = self._fit_pairs(
            "Context", context, replace(settings, epochs=2 * third), self.epoch_size, settings.screen_shift
        )
        self.networks |= {"screen": screen, "placer": placer, "context": context}

    def _set_window_threshold(self, model: SequenceModel) -> None:
        """The presets keep the paper's 0.5. Otherwise scores are calibrated and the threshold suits real DNA."""
        dataset, scorer, threshold = self.dataset, WindowScorer(model, self.fitter.threads), 0.5
        rows = {split: dataset.split == split for split in (VALIDATION, TEST)}
        logits = {split: scorer.logits(dataset.windows[chosen]) for split, chosen in rows.items()}
        slope, bias = 1.0, 0.0
        if self.settings.recipe != "paper":
            labels = dataset.labels[rows[VALIDATION]]
            slope, bias = fit_scale(logits[VALIDATION], labels)
            head, weights = len(model.window.layers), model.window.weights
            weights |= {name: weights[name] * slope for name in (f"{head}.kernel", INITIATOR) if name in weights}
            weights[f"{head}.bias"] = weights[f"{head}.bias"] * slope + bias
            scores = sigmoid(logits[VALIDATION] * slope + bias)
            thresholds, counts = metrics.sweep(labels, scores)
            threshold = steady_threshold(thresholds, counts.mcc)
            random = np.array(dataset.info["kinds"])[dataset.kind[rows[VALIDATION]]] == "random"
            if random.any():
                threshold = max(threshold, float(np.quantile(scores[random], 1 - MOST_RANDOM_CALLED)))
        model.info["thresholds"] = {"window": round(threshold, 4)}
        model.info["held_out"] = {
            SPLITS[split]: metrics.summary(
                dataset.labels[chosen], sigmoid(logits[split] * slope + bias), round(threshold, 4)
            )
            for split, chosen in rows.items()
        }

    def _set_scan(self, model: SequenceModel, territories: list[Territory]) -> None:
        finder = CandidateFinder(model.networks)
        fitted = fit_peak_caller(finder, territories[VALIDATION])
        if not fitted:
            log.warning("The screen found no promoter to calibrate on, so this model will not scan; train for longer")
            model.networks = {"window": model.window}
            return
        scan, threshold, model.info["held_out"]["scan_validation"] = fitted
        model.info["scan"], model.info["thresholds"]["scan"] = scan, threshold
        test = territories[TEST]
        if len(test.tss.position):
            curve = scan_curve(scan, find_candidates(finder, test, scan["gate"]), test)
            model.info["held_out"]["scan_test"] = scan_figures(curve, threshold, test)
