"""Etude's `plot` and `slider`, for Jupyter. A downloaded notebook begins with this cell."""

from typing import Any


def plot(
    x: Any,
    y: Any = None,
    kind: str = "line",
    label: str | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
    title: str | None = None,
    *,
    z: Any = None,
    groups: Any = None,
    style: str | None = None,
    bins: int | None = None,
    equal: bool = False,
    xscale: str = "linear",
    xlim: tuple[float, float] | None = None,
    ylim: tuple[float, float] | None = None,
) -> None:
    """Draws with matplotlib. Calls in one cell share one chart."""
    import matplotlib.pyplot as plt
    import numpy as np

    axes = plt.gca()
    if kind == "hist":
        axes.hist(list(x), bins=bins or "auto", alpha=0.7, label=label)
    elif kind == "heatmap":
        matrix = np.array(x if z is None else z)
        plt.colorbar(axes.imshow(matrix, cmap="Blues", aspect="auto"))
        if matrix.size <= 100:
            for (row, column), value in np.ndenumerate(matrix):
                axes.text(column, row, f"{value:g}", ha="center", backgroundcolor="white")
        if z is not None:
            axes.set_xticks(range(len(x)), list(x))
            axes.set_yticks(range(len(y)), list(y))
    elif kind == "regions":
        classes = np.unique(z, return_inverse=True)[1].reshape(np.shape(z))
        axes.pcolormesh(x, y, classes, cmap="tab10", vmin=0, vmax=10, alpha=0.2)
    else:
        if y is None and isinstance(x, dict):
            x, y = x.keys(), x.values()
        x = np.array(list(x))
        x, y = (np.arange(len(x)), x) if y is None else (x, np.array(list(y)))
        if kind == "line":
            if axes.collections and axes.get_aspect() == 1:
                # The line is a boundary between plotted points, so keep the points' axis limits.
                axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
            same_label = next((line for line in axes.lines if line.get_label() == label), None)
            options = {"color": same_label.get_color()} if same_label else {"label": label}
            axes.plot(x, y, "--" if style == "dashed" else "-", **options)
        elif kind == "bar":
            axes.bar(x, y, label=label)
        elif style == "ring":
            axes.scatter(x, y, s=140, facecolors="none", edgecolors="grey", label=label)
        elif style == "cross":
            axes.scatter(x, y, s=90, marker="x", color="black", label=label)
        elif groups is not None:
            groups = np.array(list(groups))
            for n, name in enumerate(np.unique(groups)):
                axes.scatter(x[groups == name], y[groups == name], c=f"C{n}", label=str(name))
        else:
            axes.scatter(x, y, label=label)

    settings = {"xlabel": xlabel, "ylabel": ylabel, "title": title, "xlim": xlim, "ylim": ylim}
    axes.set(**{name: value for name, value in settings.items() if value is not None})
    if xscale != "linear":
        axes.set_xscale(xscale)
    if equal:
        axes.set_aspect("equal")
    if axes.get_legend_handles_labels()[0]:
        axes.legend()


def slider(
    name: str, low: float, high: float, value: float | None = None, step: float | None = None
) -> float:
    """Returns the slider's starting value. To move it, change `value` and run the cell again."""
    value = low if value is None else value
    print(f"{name} = {value}  (from {low} to {high})")
    return value
