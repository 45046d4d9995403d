"""The figures of a report on models, drawn from the report's own numbers."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from promoterkit.report.canvas import BLUE, GREY, PALE, VERMILION, Plot, Series, add_legend, printable, unit_square
from promoterkit.stats.metrics import ratio

Entry = dict[str, Any]
Drawn = Sequence[tuple[Entry, Series]]
MOST_CONFUSIONS = 3
FEWEST_IN_BIN = 10


def performance_plots(drawn: Drawn) -> list[Plot]:
    plots = []
    if both := [(entry, series) for entry, series in drawn if entry["promoters"] and entry["negatives"]]:
        plots += [
            Plot("ROC curve", "A dot marks the threshold; the dotted line is chance.", partial(_roc, both)),
            Plot("Precision and recall", "Precision falls where promoters are rarer than here.", partial(_pr, both)),
            Plot(
                "Calibration",
                f"On the dotted line, a score is the chance of a promoter. Hollow: under {FEWEST_IN_BIN} cases.",
                partial(_calibration, both),
            ),
        ]
    plots += [
        Plot("Confusion matrix", f"{entry['label']}, with each row's shares.", partial(_confusion, entry))
        for entry, _ in drawn[:MOST_CONFUSIONS]
    ]
    if len(drawn) == 1:
        entry = drawn[0][0]
        plots.append(Plot("Scores", "The dotted line is the threshold.", partial(_scores, entry)))
        if entry["false_calls"]:
            plots.append(Plot("False calls", "By kind of negative, with 95% intervals.", partial(_false_calls, entry)))
    return plots


def training_plots(drawn: Drawn) -> list[Plot]:
    sequence = [each for each in drawn if each[0]["kind"] == "sequence"]
    signal = [each for each in drawn if each[0]["kind"] == "signal"]
    losses = "Solid: validation. Dashed: training."
    plots = [
        _lines("Learning curve", losses, sequence, "history", "epoch", ("validation_loss", "loss"), "Epoch", "Loss"),
        _lines(
            "Validation MCC", "After each epoch.", sequence, "history", "epoch", ("validation_mcc",), "Epoch", "MCC"
        ),
        _lines(
            "Levenberg-Marquardt",
            losses,
            signal,
            "history",
            "epoch",
            ("validation_loss", "loss"),
            "Step",
            "Mean squared error",
        ),
        _lines(
            "Fitness by generation",
            "Solid: the best individual. Dashed: the population's mean. Fitness is not a held-out figure.",
            signal,
            "fitness",
            "generation",
            ("best", "mean"),
            "Generation",
            "Fitness",
        ),
    ]
    if signal:
        plots.append(Plot("Mean signal around TSSs", "In the dataset, read 5' to 3'.", partial(_profile, signal)))
    return [plot for plot in plots if plot]


def _lines(
    title: str, caption: str, drawn: Drawn, key: str, x: str, ys: Iterable[str], x_label: str, y_label: str
) -> Plot | None:
    def draw(figure: Figure) -> None:
        axes = figure.add_subplot(xlabel=x_label, ylabel=y_label)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, nbins=6, min_n_ticks=1))
        for entry, series in drawn:
            steps = [row[x] for row in entry[key]]
            for y, dashes in zip(ys, ("-", "--"), strict=False):
                values = np.array([row.get(y) for row in entry[key]], float)
                axes.plot(steps, values, dashes, marker="." if len(steps) < 15 else "", **series.style)
        add_legend(figure, [series for _, series in drawn])

    return Plot(title, caption, draw) if any(entry[key] for entry, _ in drawn) else None


def _roc(drawn: Drawn, figure: Figure) -> None:
    axes = unit_square(figure, "False-call rate (1 \N{MINUS SIGN} specificity)", "Recall")
    axes.plot([0, 1], [0, 1], ":", color=PALE)
    for entry, series in drawn:
        curve, metrics = entry["curve"], entry["metrics"]
        axes.plot([0, *curve["false_call_rate"]], [0, *curve["recall"]], **series.style)
        axes.plot(1 - metrics["specificity"]["value"], metrics["recall"]["value"], "o", ms=5, **series.style)
    add_legend(figure, [series for _, series in drawn])


def _pr(drawn: Drawn, figure: Figure) -> None:
    axes = unit_square(figure, "Recall", "Precision")
    for entry, series in drawn:
        curve, metrics = entry["curve"], entry["metrics"]
        axes.plot([0, *curve["recall"]], [curve["precision"][0], *curve["precision"]], ds="steps-pre", **series.style)
        axes.plot(metrics["recall"]["value"], metrics["precision"]["value"] or np.nan, "o", ms=5, **series.style)
    add_legend(figure, [series for _, series in drawn])


def _calibration(drawn: Drawn, figure: Figure) -> None:
    axes = unit_square(figure, "Mean score", "Share of promoters")
    axes.plot([0, 1], [0, 1], ":", color=PALE)
    for entry, series in drawn:
        bins = entry["calibration"]["bins"]
        scores = [each["score"] for each in bins]
        value, low, high = ([each["promoter_share"][part] for each in bins] for part in ("value", "low", "high"))
        full = np.array([each["windows"] >= FEWEST_IN_BIN for each in bins])
        axes.plot(np.compress(full, scores), np.compress(full, value), marker="o", ms=4, **series.style)
        axes.plot(np.compress(~full, scores), np.compress(~full, value), "o", ms=4, mfc="white", **series.style)
        if len(drawn) == 1:
            axes.vlines(scores, low, high, alpha=0.4, **series.style)
    add_legend(figure, [series for _, series in drawn])


def _confusion(entry: Entry, figure: Figure) -> None:
    names = [["true_positive", "false_negative"], ["false_positive", "true_negative"]]
    counts = np.array([[entry["confusion"][name] for name in row] for row in names])
    shares = ratio(counts, counts.sum(1, keepdims=True))
    axes = figure.add_subplot(xlabel="Called", ylabel="Truth")
    axes.pcolormesh(shares, cmap=LinearSegmentedColormap.from_list("", ["#F4F7F9", BLUE]), vmin=0, vmax=1, ec="w")
    for (row, column), count in np.ndenumerate(counts):
        colour = "white" if shares[row, column] > 0.6 else "black"
        text = f"{count:,}\n{shares[row, column]:.1%}"
        axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", size=12, color=colour)
    axes.set_xticks([0.5, 1.5], ["promoter", "other"])
    axes.set_yticks([0.5, 1.5], ["promoter", "other"], rotation=90, va="center")
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _scores(entry: Entry, figure: Figure) -> None:
    axes = figure.add_subplot(xlabel="Score", ylabel="Count", xlim=(0, 1))
    for name, colour, side in (("negatives", VERMILION, -1), ("promoters", BLUE, 1)):
        counts = entry["calibration"][name]
        middles = (np.arange(len(counts)) + 0.5) / len(counts)
        axes.bar(middles, counts, side * 0.42 / len(counts), align="edge", color=colour, label=name)
    axes.axvline(entry["threshold"], ls=":", color=GREY, lw=1)
    axes.margins(y=0.2)
    axes.legend(loc="upper center", ncols=2, frameon=True, edgecolor="none", framealpha=1)


def _false_calls(entry: Entry, figure: Figure) -> None:
    kinds = entry["false_calls"]
    value, low, high = ([100 * each[part] for each in kinds.values()] for part in ("value", "low", "high"))
    axes = figure.add_subplot(xlabel="Called a promoter (%)", ylim=(max(len(kinds), 3) - 0.5, -0.5))
    axes.barh(range(len(kinds)), value, 0.6, color=VERMILION, tick_label=[printable(kind)[:20] for kind in kinds])
    axes.hlines(range(len(kinds)), low, high, color="black", lw=1)


def _profile(drawn: Drawn, figure: Figure) -> None:
    axes = figure.add_subplot(xlabel="Distance from the TSS (bp)", ylabel="Signal (standard deviations)")
    axes.axvline(0, ls=":", color=GREY, lw=1)
    for entry, series in drawn:
        axes.plot(entry["tss_profile"]["offset"], np.array(entry["tss_profile"]["mean"], float), **series.style)
    add_legend(figure, [series for _, series in drawn])
