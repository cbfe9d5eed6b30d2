from app.db.tables import gradings
from app.teaching.reports.statistics import common_mistakes, get_exercise_statistics
from app.teaching.rosters.roster import withdraw
from tests.support.classes import enrol, make_class
from tests.support.marking import in_days, send
from tests.support.users import add_user


def attempts(db, class_, name, *scores, **details):
    row = enrol(db, class_, learner := add_user(db, name=name))
    return row, learner, [send(db, learner, "mean", score, **details) for score in scores]


def tally_of(db, class_):
    with db.read() as connection:
        return get_exercise_statistics(class_, ["mean"], connection)[0]


def test_attempts_count_as_far_as_the_first_pass(db):
    class_ = make_class(db)
    attempts(db, class_, "Ada", 1, 0, 1)
    attempts(db, class_, "Ben", 0, None, 0.5, 1)
    attempts(db, class_, "Cy", *[0] * 8, 1)
    attempts(db, class_, "Di", 0)
    attempts(db, class_, "Ed", 0, 0, verdict="invalid")
    attempts(db, make_class(db, "Spring"), "Flo", 0)
    enrol(db, class_, name="Not joined")
    tally = tally_of(db, class_)
    assert (tally.size, len(tally.efforts), tally.pass_rate) == (6, 4, 0.75)
    assert (tally.attempts_to_pass, tally.usual_attempts) == ([1, 0, 1, 0, 0, 1], 3)


def test_stuck_means_three_attempts_lately_and_no_pass(db):
    class_ = make_class(db)
    attempts(db, class_, "Ada", 0, 0, 0)
    attempts(db, class_, "Ben", 0, 0, 0.5, 0)
    attempts(db, class_, "Just begun", 0, 0)
    attempts(db, class_, "Got there", 0, 0, 0, 1, 0)
    attempts(db, class_, "Long ago", 0, 0, 0, when=in_days(-8))
    attempts(db, class_, "Not their fault", 0, 0, 0, verdict="grader_error")
    left, *_ = attempts(db, class_, "Left", 0, 0, 0)
    with db.write() as connection:
        withdraw(left, None, connection)
    assert [x.enrolment.name for x in tally_of(db, class_).stuck] == ["Ben", "Ada"]


def test_a_mistake_counts_once_for_each_learner_who_made_it(db):
    class_ = make_class(db)
    *_, (a1, a2, a3) = attempts(db, class_, "Ada", 0, 0, 0)
    *_, (b1, _) = attempts(db, class_, "Ben", 0, 0)
    with db.write() as connection:
        for number, name in {a1: "halves", a2: "halves", a3: "sum", b1: "sum"}.items():
            report = {"message": "\0", "diagnosis": {"mistake": name, "message": "Divide."}}
            connection.execute(
                gradings.update().filter_by(submission_id=number), {"report": report}
            )
    tally = tally_of(db, class_)
    with db.read() as connection:
        found = common_mistakes(tally, connection)
    assert [(x.diagnosis["mistake"], x.learners) for x in found] == [("sum", 2), ("halves", 1)]
