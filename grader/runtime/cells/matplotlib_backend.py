"""A matplotlib backend that shows figures in the running cell. Only matplotlib imports it."""

from matplotlib.backends.backend_agg import FigureCanvasAgg

from .display import on_show

FigureCanvas = FigureCanvasAgg


def show(*_: object, **__: object) -> None:
    on_show.get()()
