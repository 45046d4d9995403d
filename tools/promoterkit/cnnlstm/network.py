"""A network as a Keras model, and its weights back as plain arrays."""

from typing import Any

import keras
import numpy as np
from keras import layers

from promoterkit.cnnlstm.next_base_network import NextBaseReader
from promoterkit.formats.archive import Arrays
from promoterkit.formats.next_base import Layout
from promoterkit.formats.sequence_model import NEXT_BASE, NORM_EPSILON, Layer, Network

PLAIN_HEAD = {"1.kernel": np.ones((1, 1), np.float32), "1.bias": np.zeros(1, np.float32)}


def build(network: Network) -> keras.Model:
    """Takes base codes of shape (rows, length) and gives logits of shape (rows, 1). Loads the weights, if any."""
    bases, top = _bases(network)
    kinds = {"conv": _conv, "span": _span, "lstm": _lstm, "dense": _dense, NEXT_BASE: _next_base}
    for number, layer in enumerate(network.layers):
        top = kinds[layer["kind"]](top, str(number), layer)
        top = layers.Dropout(layer["dropout"])(top) if layer["dropout"] else top
    logits = layers.Dense(1, dtype="float32", name=str(len(network.layers)))(layers.Flatten()(top))
    return _loaded(keras.Model(bases, logits), network)


def build_reader(network: Network) -> keras.Model:
    """A next-base network for one reading of one strand. It gives each base's gain, and lacks `PLAIN_HEAD`."""
    bases, one_hot = _bases(network)
    strand, as_negative = (keras.Input((), dtype="int32") for _ in range(2))
    gains = _reader("0", network.layers[0], network.length).gains(one_hot, strand, as_negative)
    return _loaded(keras.Model((bases, strand, as_negative), gains), network)


def weights_of(model: keras.Model) -> Arrays:
    return {name: np.array(variable.numpy()) for name, variable in _variables(model).items()}


def _variables(model: keras.Model) -> dict[str, Any]:
    return {f"{layer.name}.{variable.name}": variable for layer in model.layers for variable in layer.weights}


def _bases(network: Network) -> tuple[Any, Any]:
    bases = keras.Input((network.length,), dtype="uint8")
    return bases, keras.ops.one_hot(keras.ops.cast(bases, "int32"), 4)


def _loaded(model: keras.Model, network: Network) -> keras.Model:
    for name, variable in _variables(model).items() if network.weights else ():
        variable.assign(network.weights[name])
    return model


def _norm(name: str) -> layers.Layer:
    return layers.BatchNormalization(momentum=0.9, epsilon=NORM_EPSILON, scale=False, name=f"{name}.norm")


def _conv(source: Any, name: str, layer: Layer) -> Any:
    branches, padding = [], "same" if layer["same"] else "valid"
    for branch, width in enumerate(layer["widths"]):
        own = f"{name}.{branch}"
        top = layers.Conv1D(layer["filters"], width, padding=padding, use_bias=not layer["norm"], name=own)(source)
        # Max pooling commutes with ReLU and with a rising scale, so it goes first and leaves them less to do.
        if layer["pool"] > 1 and not layer["average"]:
            top = layers.MaxPooling1D(layer["pool"])(top)
        top = layers.ReLU()(_norm(own)(top) if layer["norm"] else top)
        branches.append(layers.AveragePooling1D(layer["pool"])(top) if layer["average"] else top)
    return layers.Concatenate()(branches) if len(branches) > 1 else branches[0]


class Span(layers.Layer):
    """A depthwise convolution as wide as its input. As a product and a sum it trains far faster on a CPU."""

    def build(self, shape: tuple[int, int, int]) -> None:
        start = keras.initializers.RandomNormal(1 / shape[1], 1 / shape[1])
        self.kernel = self.add_weight(shape=shape[1:], initializer=start, name="kernel")

    def call(self, top: Any) -> Any:
        return keras.ops.sum(top * self.kernel, axis=1, keepdims=True)


def _span(top: Any, name: str, _: Layer) -> Any:
    return layers.ReLU()(_norm(name)(Span(name=name)(top)))


def _lstm(top: Any, name: str, layer: Layer) -> Any:
    def one_way(way: str) -> Any:
        backward = way == "backward"
        return layers.LSTM(layer["units"], return_sequences=True, go_backwards=backward, name=f"{name}.{way}")(top)

    if not layer["both"]:
        return one_way("forward")
    return layers.Concatenate()([one_way("forward"), keras.ops.flip(one_way("backward"), axis=1)])


def _dense(top: Any, name: str, layer: Layer) -> Any:
    units = layers.Dense(layer["units"], name=name)(layers.Flatten()(top))
    if layer["means"]:
        means = layers.GlobalAveragePooling1D()(top)
        both = [units, layers.Dense(layer["units"], use_bias=False, name=f"{name}.means")(means)]
        units = keras.ops.sum(keras.ops.stack(both), axis=0)  # a plain `+` here trips TensorFlow's graph optimiser
    return layers.ReLU()(units)


def _reader(name: str, layer: Layer, length: int) -> NextBaseReader:
    return NextBaseReader(name, Layout(layer, length), _norm(name))


def _next_base(top: Any, name: str, layer: Layer) -> Any:
    return _reader(name, layer, top.shape[1]).likelihood_ratio(top)
