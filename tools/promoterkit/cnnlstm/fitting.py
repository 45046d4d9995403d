"""Fits one network, epoch by epoch, and keeps its best epoch."""

import logging
import time
import zlib
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from numpy.random import Generator

from promoterkit.cnnlstm.checkpoint import Checkpoint
from promoterkit.cnnlstm.network import PLAIN_HEAD, build, build_reader, weights_of
from promoterkit.cnnlstm.next_base_network import next_base_loss
from promoterkit.cnnlstm.readings import Readings
from promoterkit.cnnlstm.sampling import Examples
from promoterkit.cnnlstm.settings import Settings
from promoterkit.errors import DataError
from promoterkit.formats.archive import Info
from promoterkit.formats.sequence_model import Network
from promoterkit.inference.runtime import Runner
from promoterkit.resources import ordered_map
from promoterkit.stats import metrics
from promoterkit.stats.calibration import fit_scale

log = logging.getLogger(__name__)

WARM_UP = 0.03
STEPS_A_CALL = 8


class Fitter:
    def __init__(self, checkpoint: Checkpoint, seed: int, threads: int) -> None:
        self.checkpoint, self.seed, self.threads = checkpoint, seed, threads

    def rng(self, stage: str, epoch: int = 0) -> Generator:
        """Seeded by the place in training, so that a resumed run draws what an unbroken one would."""
        return np.random.default_rng([self.seed, zlib.crc32(stage.encode()), epoch])

    def fit(
        self,
        stage: str,
        network: Network,
        draw: Callable[[Generator], Examples | Readings],
        validation: Examples,
        settings: Settings,
        readings: Readings | None = None,
    ) -> tuple[Network, list[Info]]:
        """Given validation `readings`, `draw` gives readings too, and the network learns to predict bases."""
        saved = self.checkpoint.stages.get(stage, {"history": [], "done": False})
        history, best = saved["history"], self.checkpoint.get(stage, "best")
        model, done, started = None, saved["done"], time.perf_counter() - (history[-1]["seconds"] if history else 0)
        while not done:
            epoch = len(history) + 1
            batches = _batches(draw(self.rng(stage, epoch)), settings.batch_size)
            model = model or self._compiled(stage, network, settings, len(batches), bool(readings))
            fitted = model.fit(batches, shuffle=False, verbose=0)
            loss, weights = float(fitted.history["loss"][0]), weights_of(model) | (PLAIN_HEAD if readings else {})
            if not (np.isfinite(loss) and all(np.isfinite(array).all() for array in weights.values())):
                self.checkpoint.remove()
                raise DataError(f"the loss became NaN in epoch {epoch}; lower `learning_rate` in the settings")
            figures = self._validate(replace(network, weights=weights), validation, settings)
            if readings:
                figures["validation_loss"] = model.evaluate(_batches(readings, settings.batch_size), verbose=0)
            history.append(
                {"epoch": epoch, "loss": loss, **figures, "seconds": round(time.perf_counter() - started, 2)}
            )
            log.info(
                "%s: epoch %d/%d, loss %.4f; validation loss %.4f, MCC %.3f",
                stage, epoch, settings.epochs, loss, figures["validation_loss"], figures["validation_mcc"],
            )  # fmt: skip
            stale = epoch - _best_epoch(history, by_loss=bool(readings) or settings.recipe == "paper")
            best, done = best if stale else weights, epoch == settings.epochs or 0 < settings.patience <= stale
            state = {} if done else {str(at): np.array(variable.numpy()) for at, variable in enumerate(_state(model))}
            self.checkpoint.save(stage, {"history": history, "done": done}, best=best, state=state)
        return replace(network, weights=best), history

    def _compiled(
        self, stage: str, network: Network, settings: Settings, steps_an_epoch: int, reads: bool
    ) -> keras.Model:
        keras.utils.set_random_seed(int(self.rng(stage).integers(2**31)))
        model = build_reader(network) if reads else build(network)
        if settings.recipe == "paper":
            optimizer = keras.optimizers.Adam(settings.learning_rate)
        else:
            steps = steps_an_epoch * settings.epochs
            warm_up = max(1, round(WARM_UP * steps))
            rate = keras.optimizers.schedules.CosineDecay(
                0.0, max(1, steps - warm_up), 0.01, warmup_target=settings.learning_rate, warmup_steps=warm_up
            )
            optimizer = keras.optimizers.AdamW(rate, weight_decay=settings.weight_decay)
        loss = next_base_loss if reads else keras.losses.BinaryCrossentropy(from_logits=True)
        model.compile(optimizer, loss, steps_per_execution=STEPS_A_CALL)
        model.optimizer.build(model.trainable_variables)
        if state := self.checkpoint.get(stage, "state"):
            for at, variable in enumerate(_state(model)):
                variable.assign(state[str(at)])
        return model

    def _validate(self, network: Network, validation: Examples, settings: Settings) -> dict[str, float]:
        windows, labels = validation
        logits = np.concatenate(list(ordered_map(Runner(network), np.array_split(windows, self.threads), self.threads)))
        if settings.recipe != "paper":  # its noisy examples skew the logits, and the finished model is calibrated too
            slope, bias = fit_scale(logits, labels)
            logits = logits * slope + bias
        figures = metrics.summary(labels, logits, 0)
        loss = float(np.logaddexp(0, np.where(labels, -logits, logits)).mean())
        return {"validation_loss": loss, "validation_mcc": figures["mcc"], "validation_auroc": figures["auroc"]}


def _batches(examples: Examples | Readings, size: int) -> tf.data.Dataset:
    (inputs, targets), options = examples, tf.data.Options()
    options.autotune.enabled = False  # on one processor, its thread idles for up to half of an epoch before it ends
    return tf.data.Dataset.from_tensor_slices((inputs, targets.astype(np.float32))).batch(size).with_options(options)


def _state(model: keras.Model) -> list[Any]:
    return [*model.variables, *model.optimizer.variables]


def _best_epoch(history: list[Info], by_loss: bool) -> int:
    """A classifier that is calibrated afterwards is judged by the order of its scores alone."""
    if by_loss:
        return min(history, key=lambda row: row["validation_loss"])["epoch"]
    return max(history, key=lambda row: (row["validation_auroc"], -row["validation_loss"]))["epoch"]
