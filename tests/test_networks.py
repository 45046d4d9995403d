from dataclasses import replace

import numpy as np
import pytest

from promoterkit.cnnlstm.defaults import AGAINST_BLOCKS, PREDICTING_BASES
from promoterkit.cnnlstm.settings import (
    PAPER_PRESETS,
    Settings,
    context_network,
    placer_network,
    screen_network,
    window_network,
)
from promoterkit.inference.runtime import Runner

SMALL = Settings(filters=8, lstm_units=5, dense_units=6)
NETWORKS = {
    **{name: window_network(settings, 300, 249) for name, settings in PAPER_PRESETS.items()},
    "default": window_network(Settings(), 300, 249),
    "against blocks": window_network(AGAINST_BLOCKS, 300, 249),
    "next-base": window_network(PREDICTING_BASES, 300, 249, {"blocks": 20, "replaced": 12}),
    **{
        f"next-base, pool {pool}": window_network(
            replace(SMALL, architecture="next-base", kernels=(1, 6), pool=pool), 71, 20, {"blocks": 9, "replaced": 4}
        )
        for pool in (1, 4)
    },
    **{
        f"{architecture}, {recipe}": window_network(
            replace(SMALL, architecture=architecture, recipe=recipe, kernels=(4, 7)), 71, 20
        )
        for architecture in ("cnn", "lstm", "bilstm")
        for recipe in ("default", "paper")
    },
    "screen": screen_network(SMALL),
    "context": context_network(SMALL),
    "placer": placer_network(),
}


@pytest.mark.parametrize("name", NETWORKS)
def test_keras_and_onnx_agree(twins, name):
    rng, network = np.random.default_rng(1), NETWORKS[name]
    model = twins.build(network)
    for variable in model.weights:  # fresh biases and normalisations are all alike, which would hide mistakes
        variable.assign(variable.numpy() * rng.uniform(1, 2, variable.shape) + rng.normal(0, 0.05, variable.shape))
    runner = Runner(replace(network, weights=twins.weights_of(model)))
    row = rng.choice(5, network.length + 6 * network.stride, p=[0.24] * 4 + [0.04]).astype(np.uint8)
    windows = np.lib.stride_tricks.sliding_window_view(row, network.length)[:: network.stride].copy()
    expected = np.ravel(model(windows))
    assert expected.std() > 2e-4
    assert np.allclose(runner(windows), expected, rtol=2e-5, atol=1e-5)
    assert np.array_equal(runner(np.tile(windows, (9, 1))), np.tile([runner(each[None])[0] for each in windows], 9))
    if network.slides:
        assert np.allclose(runner.slide(row[None])[0], expected, rtol=2e-5, atol=1e-5)


@pytest.mark.parametrize("preset, widths", [("paper-tata", [27, 14]), ("paper-nontata", [27, 14, 7])])
def test_the_presets_are_the_papers(twins, preset, widths):
    model, settings = twins.build(NETWORKS[preset]), PAPER_PRESETS[preset]

    def layers(kind, attribute):
        return [getattr(layer, attribute) for layer in model.layers if type(layer).__name__ == kind]

    assert sorted(layers("Conv1D", "kernel_size")) == [(width,) for width in sorted(widths)]
    assert layers("MaxPooling1D", "pool_size") == [(6,)] * len(widths)
    assert sorted(layers("LSTM", "go_backwards")) == [False, True]
    assert layers("Dense", "units") == [128, 1]
    assert layers("Dropout", "rate") == [0.5] * 3
    convolutions, lstm = sum((4 * width + 1) * 32 for width in widths), 2 * 4 * 32 * (32 * len(widths) + 32 + 1)
    assert model.count_params() == convolutions + lstm + (50 * 64 + 1) * 128 + 129
    assert (settings.learning_rate, settings.batch_size, settings.epochs, settings.patience) == (0.001, 32, 50, 8)
