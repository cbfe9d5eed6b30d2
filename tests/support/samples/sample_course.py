"""A course with the exercise that `etude new exercise` writes for each kind, named for the kind."""

from app.authoring.samples import EXERCISES
from tests.support.courses import LESSON, write


def write_sample_course(root):
    practice = "".join(f"- {kind}\n" for kind in EXERCISES)
    files = {
        f"exercises/{kind}/{name}": text.replace("TITLE", kind.capitalize())
        for kind, sample in EXERCISES.items()
        for name, text in sample.items()
    }
    return write(root, {LESSON: f"# Kinds\n## All\n::: practice\n{practice}:::\n", **files})
