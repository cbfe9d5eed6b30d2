"""A class of the second course that is connected to the mock LMS."""

from tests.support.integrations.lms import LmsSite
from tests.support.integrations.mock_lms import Refusal


def teach_through_an_lms(teacher, lms):
    """Leaves one mark sent and one refused. Returns the secret of an unused registration."""
    site = LmsSite(teacher, lms).register(trusted="on").connect("trees", "Summer")
    week = site.assign("mean", title="Rings")
    site.pick("sums/1")
    link = site.pick(week.id)
    ivy, jo = site.course.add("Ivy Example", student_id="0042"), site.course.add("Jo Example")
    site.course.add("Kim Example", "assistant")
    for person, division in (ivy, "//"), (jo, "/"):
        code = f"def mean(rings):\n    return sum(rings) {division} len(rings)\n"
        url = "/api/v1/courses/trees/exercises/mean/submissions?wait=60"
        site.launch(person, link).post(url, json={"code": code}).raise_for_status()

    def refuse_jo(method, path, body):
        if "/scores" in path and jo.id.encode() in body:
            raise Refusal(422, "The gradebook is locked")

    lms.intercept = refuse_jo
    site.sync()
    assert site.course.marks() == {ivy.id: 10}
    site.browser().begin(site.course, ivy, link)  # A launch that is never finished.
    return site.registration_address().rpartition("/")[2]
