"""Generates made-up answers to the bundled notebook, which wait to be marked in the demo."""

import random
from dataclasses import replace

from grader.exercise import Exercise
from grader.notebook.script import read_script, write_script

SLUG = "does-the-advert-work"

OTHER_ANSWERS = {
    "crude": [
        'ran = days["advert"] == 1\ncrude = days["hires"][ran].mean() - days["hires"][~ran].mean()',
        'means = log.groupby("advert")["hires"].mean()\ncrude = means[1] - means[0]',
    ],
    "chart": [
        'plot(["crude", "adjusted"], [crude, adjusted], kind="bar")',
        'plot(days["day"], days["hires"], xlabel="day", ylabel="hires")',
        "# Your chart here.",
    ],
    "advice": [
        "Keep it. Days with the advert have 37 more hires, which is far more than 15.",
        "Stop it. The advert does nothing, and the weather explains everything.",
        "Stop it. It ran on sunny days, and allowing for that it brings only about 7 hires.",
        "Use the adjusted figure, $7.3 \\pm 2 \\times 2.2$. Even the top of that is below 15.",
        "_Write your answer here._",
    ],
}
"""What a made-up learner may write in place of the solution, by the key of the cell."""


def generate_notebook(exercise: Exercise, rng: random.Random) -> str:
    return write_script(
        replace(cell, source=rng.choice([cell.source, *OTHER_ANSWERS.get(cell.key or "", ())]))
        for cell in read_script(exercise.solution)
    )
