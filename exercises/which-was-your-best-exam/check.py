from statistics import fmean

from grader import check

EXAMS = ["art", "maths", "French", "physics", "history"]


def results(rng, standings):
    """Your marks and everyone's. The higher your standing in an exam, the higher your z-score."""
    exams = rng.sample(EXAMS, len(standings))
    # Every class is these steps, stretched and shifted, which leaves z-scores as they are.
    steps = [0, 1, 2, 3, 4, 9, 10, 11, 12, 14, 14]
    marks, everyone = [], {}
    for exam, standing in zip(exams, standings):
        # Marks above the mean look best in a wide class, and marks below it in a narrow one.
        # Your best exam gets the other kind, so that only dividing by the spread finds it.
        narrow = (standing == max(standings)) == (steps[standing] > fmean(steps))
        mark, stretch = (rng.randint(30, 44), 1) if narrow else (rng.randint(45, 58), 3)
        everyone[exam] = [mark + stretch * (step - steps[standing]) for step in steps]
        rng.shuffle(everyone[exam])
        marks.append((exam, mark))
    return dict(reversed(marks)), everyone


@check("Finds the exam with the highest z-score", weight=2)
def typical(code, rng):
    return code.best_exam(*results(rng, rng.sample(range(5, 10), rng.size(2, 5))))


@check("Finds the best when every mark is below average", cases=6)
def below_average(code, rng):
    # In turn: any, a single exam, and two z-scores below −1, each way round.
    standings = [rng.sample(range(5), rng.size(2, 5)), [3], [0, 1], [1, 0]][rng.case % 4]
    return code.best_exam(*results(rng, standings))
