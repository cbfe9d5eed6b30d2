import pytest

from app.course import load_course
from app.course.model import ORIGINAL_COURSE
from app.db.columns import now
from app.db.tables import learners, picks
from app.db.user import User
from app.learning.checklists import get_ticks, set_tick
from app.learning.drafts import Edit, get_drafts, save_draft
from app.learning.position import get_position, save_position
from app.learning.renames import apply_renames
from tests.support.courses import exercise, write
from tests.support.drafts import conflicts
from tests.support.servers import as_guest, submit
from tests.support.small_course import SOLUTIONS


@pytest.fixture
def learner(db):
    with db.write() as connection:
        added = learners.insert().values(created_at=now()).returning(learners.c.id)
        return User(connection.execute(added).scalar_one())


@pytest.fixture
def rename(tmp_path, db):
    files = {f"lessons/ml/{level}-a.md": "# A\n## New\n" for level in (1, 2, 3)} | exercise("new")

    def apply(*steps):
        settings = "".join(f"[[renamed]]\n{step}\n" for step in steps)
        apply_renames(load_course(write(tmp_path, files | {"course.toml": settings})), db)

    return apply


def test_a_renamed_exercise_stays_solved_and_required(make_client, small_course):
    before = as_guest(make_client())
    assert submit(before, "mean", SOLUTIONS["mean"])["verdict"] == "passed"
    picked = before.get("/api/v1/progress").json()["levels"][0]["picked"]

    (small_course / "exercises/mean").rename(small_course / "exercises/average")
    lesson = small_course / "lessons/demo/01-summaries.md"
    lesson.write_bytes(lesson.read_bytes().replace(b"- mean", b"- average"))
    lesson.rename(lesson.with_name("02-summaries.md"))
    write(small_course, {"course.toml": '[[renamed]]\nmean = "average"\n"demo/1" = "demo/02"\n'})

    after = make_client().get("/api/v1/progress", headers=before.headers).json()
    assert after["solved"] == ["average"]
    assert (after["levels"][0]["level"], after["levels"][0]["picked"]) == (2, picked)


def test_levels_move_up_together_and_only_once(db, learner, rename):
    set_tick(learner, ORIGINAL_COURSE, "ml/1", "first", True, db)
    set_tick(learner, ORIGINAL_COURSE, "ml/2", "second", True, db)
    step = '"ml/1" = "ml/2"\n"ml/2" = "ml/3"'
    rename(step)
    set_tick(learner, ORIGINAL_COURSE, "ml/1", "inserted", True, db)
    rename(step)
    assert get_ticks(learner, ORIGINAL_COURSE, db) == {
        "ml/1": {"inserted"},
        "ml/2": {"first"},
        "ml/3": {"second"},
    }


def test_a_server_that_missed_some_steps_takes_them_in_order(db, learner, rename):
    set_tick(learner, ORIGINAL_COURSE, "ml/1", "skill", True, db)
    there, back = '"ml/1" = "ml/2"', '"ml/2" = "ml/1"'
    rename(there)
    rename(there, back, there, '"ml/2" = "ml/3"')
    assert get_ticks(learner, ORIGINAL_COURSE, db) == {"ml/3": {"skill"}}


def test_a_topic_keeps_its_pick_even_if_another_was_drawn_meanwhile(db, learner, rename):
    with db.write() as connection:
        connection.execute(picks.insert().values((learner.id, "", "ml/1", "old", "first-pick")))
        connection.execute(picks.insert().values((learner.id, "", "ml/2", "new", "later-pick")))
    save_position(learner, ORIGINAL_COURSE, "ml/1", "old", db)
    rename('"ml/1" = "ml/2"\n"ml/1#old" = "ml/2#new"')
    with db.read() as connection:
        assert connection.execute(picks.select()).all() == [
            (learner.id, "", "ml/2", "new", "first-pick", None)
        ]
    assert get_position(learner, ORIGINAL_COURSE, db) == ("ml/2", "new")


def test_drafts_under_both_names_are_both_kept(db, learner, rename):
    save_draft(learner, Edit(ORIGINAL_COURSE, "old", "", "earlier"), db)
    save_draft(learner, Edit(ORIGINAL_COURSE, "new", "", "later"), db)
    rename('old = "new"')
    draft = get_drafts(learner, ORIGINAL_COURSE, "new", db)[""]
    assert (draft.source, conflicts(learner, db, "new")) == ("later", ["earlier"])
