"""Implements `slider()`: a number that the user can drag, which runs the cell again."""

import math
from collections.abc import Callable, Mapping
from numbers import Integral, Real

from ..schemas import Event

MAX_SLIDERS = 12
DEFAULT_STEPS = 100


class Sliders:
    """The sliders of one run of a cell. `positions` holds the values that the user has chosen."""

    def __init__(self, send: Callable[[Event], None], positions: Mapping[str, float]) -> None:
        self._send, self._positions = send, positions
        self._values: dict[str, float] = {}

    def slider(
        self,
        name: str,
        low: float,
        high: float,
        value: float | None = None,
        step: float | None = None,
    ) -> float:
        """Show a slider and return its value. The value is an int if all the numbers given are."""
        if not isinstance(name, str):
            raise TypeError('slider() takes its name first, as in slider("k", 1, 10)')
        if name in self._values:
            return self._values[name]
        if len(self._values) == MAX_SLIDERS:
            raise ValueError(f"a cell can have at most {MAX_SLIDERS} sliders")
        value = low if value is None else value
        given = [low, high, value] if step is None else [low, high, value, step]
        if not all(isinstance(n, Real) and math.isfinite(n) for n in given):
            raise TypeError("slider() needs numbers for low, high, value and step")
        if not low < high:
            raise ValueError(f"slider() needs low below high, but has {low} and {high}")
        if not low <= value <= high:
            raise ValueError(f"slider() needs a value from {low} to {high}, but has {value}")
        is_integer = all(isinstance(n, Integral) for n in given)
        if step is None:
            step = 1 if is_integer else float(f"{(high - low) / DEFAULT_STEPS:.12g}")
        if step <= 0:
            raise ValueError(f"slider() needs a step above 0, but has {step}")
        # Clamped, since the cell may have been edited after the slider was dragged.
        value = max(low, min(self._positions.get(name, value), high))
        numbers = {"low": low, "high": high, "step": step, "value": value}
        plain = {key: int(n) if is_integer else float(n) for key, n in numbers.items()}
        self._send({"type": "slider", "name": name, **plain})
        return self._values.setdefault(name, plain["value"])
