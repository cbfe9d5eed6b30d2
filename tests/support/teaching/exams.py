"""Sets exams through their form, and moves stored times back so that no test has to wait."""

from datetime import timedelta

from sqlalchemy import select

from app.db.tables import assignments, drafts, sittings, submissions
from app.teaching.assignments.deadlines import format_time_input
from app.teaching.exams.sittings import read_gaps
from tests.support.marking import Classroom, in_days

TIMES = {
    assignments: ("opens_at", "due_at", "closes_at"),
    sittings: ("started_at", "ends_at"),
    submissions: ("received_at",),
    drafts: ("saved_at",),
}


def pass_time(db, **duration):
    passed = timedelta(**duration)
    with db.write() as connection:
        for table, columns in TIMES.items():
            for row in connection.execute(select(table)).mappings().all():
                update = table.update().filter_by(**{x.name: row[x] for x in table.primary_key})
                connection.execute(update, {x: row[x] - passed for x in columns})
                if gaps := read_gaps(row.get("gaps", ())):
                    moved = [[(x - passed).isoformat() for x in gap] for gap in gaps]
                    connection.execute(update, {"gaps": moved})


def exam_form(zone, *slugs, pool=(), **fields):
    """Returns the form of an open exam of an hour. `pool` has the exercises of pool A."""
    form = {"exam": "on", "title": "Midterm", "minutes": "60", "holds_results": "on"}
    form["opens_at"] = format_time_input(in_days(-2), zone)
    form["due_at"] = format_time_input(in_days(1), zone)
    for slug in (*slugs, *pool):
        form |= {f"set-{slug}": "on", f"points-{slug}": "10", f"pool-{slug}": "A" * (slug in pool)}
    return form | fields


class ExamRoom(Classroom):
    """A class with an exam. Unless it `collects`, its site does not collect in the background."""

    def __init__(self, client, collects=False):
        super().__init__(client)
        if not collects:
            self.site.exams.stop()

    def post_exam(self, *slugs, **fields):
        form = exam_form(self.class_.zone, *slugs, **fields)
        return self.instructor.post(f"{self.class_.url}/assignments", data=form)

    def set_exam(self, *slugs, **fields):
        self.post_exam(*slugs, **fields).raise_for_status()
        [self.exam] = [x for x in self.assignments() if x.exam]
        self.url = f"/assignments/exams/{self.exam.id}"
        return self

    def start(self, learner=None):
        (learner or self.ada).post(f"{self.url}/start").raise_for_status()
        return self

    def clock(self, learner=None):
        return (learner or self.ada).get(f"/api/ui/exams/{self.exam.id}/clock").json()

    def type(self, slug, source, cell="", learner=None, **fields):
        edit = {"page": slug, "cell": cell, "source": source, **fields}
        (learner or self.ada).put("/api/ui/drafts", json=edit).raise_for_status()

    def submit(self, slug, code, learner=None):
        url = f"/api/v1/exercises/{slug}/submissions?wait=60"
        return (learner or self.ada).post(url, json={"code": code})

    def collect(self):
        while self.site.exams.collect_batch():
            pass

    def time_out(self):
        pass_time(self.db, minutes=61)
        self.collect()

    def give_time(self, who, minutes):
        return self.instructor.post(f"{self.exam.url}/time", data={"who": who, "minutes": minutes})

    def release(self, **fields):
        self.instructor.post(f"{self.exam.url}/release", data=fields).raise_for_status()

    def stored(self, *columns):
        with self.db.read() as connection:
            query = select(*submissions.c[columns]).order_by(submissions.c.id)
            return [tuple(row) for row in connection.execute(query)]
