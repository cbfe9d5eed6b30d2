import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import pytest

from app.accounts import create_guest
from app.bundled import bundled
from app.course import load_course
from app.course.model import ORIGINAL_COURSE
from app.learning.position import next_step, save_position
from app.learning.progress import get_progress
from tests.support.small_course import SOLUTIONS, write_exercise


def first_level(learner, course, db):
    return get_progress(learner, course, db).levels[0]


def edited(root, *replacements):
    lesson = root / "lessons/demo/01-summaries.md"
    text = lesson.read_text()
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    lesson.write_text(text)
    return load_course(root)


def test_each_topic_adds_one_exercise_that_is_not_required(course, db):
    drawn = {first_level(create_guest("bearer", db)[0], course, db).picked for _ in range(40)}
    assert drawn == {("total", "largest"), ("total", "smallest")}


def test_picks_stay_when_the_author_adds_reorders_and_retitles(small_course, course, db):
    learners = [create_guest("bearer", db)[0] for _ in range(20)]
    before = [first_level(learner, course, db).picked for learner in learners]
    write_exercise(small_course, "spread", SOLUTIONS["mean"])
    reordered = edited(small_course, ("- largest\n- smallest", "- spread\n- smallest\n- largest"))
    retitled = edited(small_course, ("## The ends", "## The extremes"))
    for changed in (reordered, retitled):
        assert [first_level(learner, changed, db).picked for learner in learners] == before


def test_a_pick_that_the_author_deletes_is_replaced(small_course, course, learner, db):
    gone = first_level(learner, course, db).picks["the-ends"]
    shutil.rmtree(small_course / "exercises" / gone)
    after = first_level(learner, edited(small_course, (f"- {gone}\n", "")), db)
    assert {gone, after.picks["the-ends"]} == {"largest", "smallest"}


def test_tabs_that_open_together_see_the_same_picks(course, db):
    with ThreadPoolExecutor(6) as tabs:
        for _ in range(8):
            learner = create_guest("bearer", db)[0]
            levels = tabs.map(first_level, [learner] * 6, [course] * 6, [db] * 6)
            assert len({level.picked for level in levels}) == 1


def test_a_level_needs_its_required_and_its_picked_exercises(course, learner, record, db):
    record("mean")
    level = first_level(learner, course, db)
    assert level.remaining == level.picked and not level.complete
    for slug in level.picked:
        record(slug)
    assert first_level(learner, course, db).complete


def test_a_new_topic_does_not_undo_a_completed_level(small_course, course, learner, record, db):
    for slug in first_level(learner, course, db).exercises:
        record(slug)
    write_exercise(small_course, "spread", SOLUTIONS["mean"])
    topic = "## Spread\n\n::: practice\n- spread\n:::\n\n## To finish"
    grown = edited(small_course, ("## To finish", topic))
    assert first_level(learner, grown, db).complete
    assert "spread" in first_level(create_guest("bearer", db)[0], grown, db).picked


@pytest.mark.parametrize("other_picks", [True, False])
def test_a_level_that_had_nothing_to_pick_stays_complete(
    small_course, other_picks, learner, record, db
):
    if other_picks:
        (small_course / "lessons/demo/02-more.md").write_text(
            "# More\n\n## Sums\n\n::: practice\n- total\n:::\n"
        )
    bare = edited(small_course, ("- total\n", ""), ("::: practice\n- largest\n- smallest\n:::", ""))
    unfinished = create_guest("bearer", db)[0]
    assert first_level(unfinished, bare, db).picked == first_level(learner, bare, db).picked == ()
    record("mean")
    grown = edited(small_course, ("::: practice\n- mean", "::: practice\n- largest\n- mean"))
    assert first_level(learner, grown, db).complete
    assert first_level(unfinished, grown, db).picked == ("largest",)


def test_a_new_level_has_picks_even_if_its_required_work_is_done(small_course, learner, record, db):
    first_level(learner, load_course(small_course), db)
    record("mean")
    (small_course / "lessons/demo/02-more.md").write_text(
        "# More\n\n## Ends\n\n::: practice\n- largest\n:::\n\n::: required\n- mean\n:::\n"
    )
    added = get_progress(learner, load_course(small_course), db).levels[1]
    assert (added.picked, added.complete) == (("largest",), False)


def test_a_pick_is_drawn_again_if_a_levels_only_pick_is_deleted(small_course, learner, record, db):
    before = edited(small_course, ("- total\n", ""))
    (gone,) = first_level(learner, before, db).picked
    record("mean")
    shutil.rmtree(small_course / "exercises" / gone)
    after = first_level(learner, edited(small_course, (f"- {gone}\n", "")), db)
    assert {gone, *after.remaining} == {"largest", "smallest"}


def test_the_best_attempt_counts_and_some_verdicts_are_no_attempt(course, learner, record, db):
    record("mean")
    record("mean", "wrong", 0.5)
    record("total", "wrong", 0.25)
    record("largest", "invalid", 0)
    record("smallest", "grader_error", 0)
    progress = get_progress(learner, course, db)
    assert (progress.solved, progress.best) == ({"mean"}, {"mean": 1, "total": 0.25})


def test_a_learner_continues_from_where_they_stopped(course, learner, record, db):
    step = next_step(learner, course, db)
    assert (step.url, step.started) == ("/learn/demo/1", False)
    save_position(learner, ORIGINAL_COURSE, "demo/1", "the-ends", db)
    assert next_step(learner, course, db).url == "/learn/demo/1#the-ends"
    save_position(learner, ORIGINAL_COURSE, "mean", None, db)
    assert next_step(learner, course, db).url == "/exercises/mean"
    record("mean")
    assert next_step(learner, course, db).url == "/exercises/total"
    for slug in first_level(learner, course, db).remaining:
        record(slug)
    assert next_step(learner, course, db) is None


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("ml/1", "ml/1-2 stats/1-3 algorithms/1-1 ml/3-6 stats/4-6"),
        ("stats/1", "stats/1-6 algorithms/1-1 ml/1-6"),
    ],
)
def test_a_learner_leaves_their_path_only_for_what_it_builds_on(
    learner, record, db, start, expected
):
    course, route = load_course(bundled()), []
    save_position(learner, ORIGINAL_COURSE, start, None, db)
    while step := next_step(learner, course, db):
        level = next(
            x for x in get_progress(learner, course, db).levels if x.lesson.url == step.url
        )
        route.append(level.lesson)
        save_position(learner, ORIGINAL_COURSE, level.lesson.key, None, db)
        for slug in level.remaining:
            record(slug)
    stretches = (list(lessons) for _, lessons in groupby(route, lambda lesson: lesson.path))
    assert " ".join(f"{x[0].key}-{x[-1].level}" for x in stretches) == expected
    assert len(route) == len(course.lessons)
