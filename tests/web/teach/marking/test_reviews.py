"""The routes of the marking view."""

import threading
from datetime import timedelta

from app.db.columns import now
from app.db.tables import marking_claims
from tests.support.marking import page_text
from tests.support.teaching.reviews import MarkingView, figure
from tests.support.users import signed_in


def assistant_view(classroom, assignment, name="Tam"):
    return MarkingView(signed_in(classroom.client, "assistant", name), assignment)


def test_an_answer_comes_with_its_figure_and_is_never_markup(classroom, assignment):
    reading = "**Ash** <script>alert(1)</script>"
    number = classroom.hand_in(reading=reading, chart="draw('<b>')", outputs={"chart": [figure()]})
    (chart,) = classroom.view(assignment, "q3").answer(number)["parts"]
    assert chart["outputs"] == [figure()]
    assert "&lt;b&gt;" in chart["lines"][0]
    (text,) = classroom.view(assignment).answer(number)["parts"]
    assert "<strong>Ash</strong>" in text["html"]
    assert "<script" not in text["html"] + text["lines"][0]
    assert "Ash is the wettest" in classroom.view(assignment).send("GET", "").text


def test_hidden_names_are_in_nothing_that_the_view_is_sent(classroom, assignment):
    number, view = classroom.hand_in(), classroom.view(assignment)
    assert view.worklist(names=True)["entries"][0]["name"] == "Ada Example"
    replies = [view.send("GET", path) for path in ("", "/worklist", f"/answers/{number}")]
    for reply in [*replies, view.save(number, 1)]:
        assert reply.status_code == 200
        assert "Ada" not in reply.text
        assert classroom.ada.user.login not in reply.text


def test_editing_or_deleting_an_item_changes_everyone_who_has_it(classroom, assignment):
    view, number = classroom.view(assignment), classroom.hand_in()
    vague, bonus = view.add_item("Vague", "−1"), view.add_item("Gives units", "+0,5")
    view.mark(number, 3, item_ids=[vague, bonus])

    def points():
        return view.worklist()["entries"][0]["points"]

    def edit(item, points, version=1):
        body = {"text": "Edited", "points": points, "version": version}
        return view.send("PUT", f"/rubric/{item}", body)

    assert points() == "2.5"
    edit(vague, "-2")
    assert points() == "1.5"
    assert "just changed this item" in edit(vague, "-3").text
    edit(bonus, "3")
    assert points() == "3", "no more than the question is worth"
    assert "is in 1 review" in view.send("DELETE", f"/rubric/{bonus}").text
    view.send("DELETE", f"/rubric/{bonus}", confirmed_uses=1).raise_for_status()
    assert points() == "1"
    assert "deleted from the rubric" in view.save(number, 3, 1, item_ids=[bonus]).text
    assert 'Changed "Vague" (-1) to "Edited" (-2), for 1 review, in the rubric' in classroom.log()
    assert "Marked Question 4 of Rainfall for Ada Example: 2.5 out of 3" in classroom.log()


def test_bad_input_is_refused_with_its_cause(classroom, assignment):
    view, number = classroom.view(assignment), classroom.hand_in()
    other_rubric = classroom.view(assignment, "q3").add_item("No title", "-1")
    stranger = classroom.hand_in(signed_in(classroom.client))
    for reply, cause in [
        (view.save(number, "3.5"), "from 0 to 3"),
        (view.save(number, ""), "from 0 to 3"),
        (view.save(number, 1, comment="a\0"), "control character"),
        (view.save(number, 1, item_ids=[other_rubric]), "rubric"),
        (view.save(stranger, 1), "does not count"),
        (view.send("GET", f"/answers/{stranger}"), "does not count"),
        (view.send("POST", "/rubric", {"text": " ", "points": "1"}), "Say what"),
        (view.send("POST", "/rubric", {"text": "Big", "points": "-4"}), "from -3 to 3"),
        (classroom.view(assignment, "q1").send("GET", ""), "no such question"),
    ]:
        assert 400 < reply.status_code < 500
        assert cause in reply.text
    assert view.states() == {number: "unmarked"}


def test_only_identical_answers_are_marked_together(classroom, assignment):
    def hand_in(chart, drawn):
        learner = classroom.add_learner("Someone")
        return classroom.hand_in(learner, chart=chart, outputs={"chart": drawn})

    first, same = hand_in("draw()", [figure()]), hand_in("draw()  \n", [figure()])
    other_figure, other_code = hand_in("draw()", [figure("Empty")]), hand_in("go()", [figure()])
    blank, spaces = hand_in("", []), hand_in("  ", [])
    view = classroom.view(assignment, "q3")
    hashes = view.worklist()["answer_hashes"]
    assert len(set(hashes.values())) == 4
    assert hashes[str(blank)] == hashes[str(spaces)]
    view.mark(first, 2, copies=dict.fromkeys([same, other_figure, other_code, blank], 0))
    assert [x for x, state in view.states().items() if state == "marked"] == [first, same]


def test_no_marker_overwrites_a_review_that_they_have_not_seen(classroom, assignment):
    first, copy = classroom.hand_in(), classroom.hand_in(classroom.add_learner("Bo"))
    mine, theirs = classroom.view(assignment), assistant_view(classroom, assignment)
    theirs.mark(copy, 1, comment="Say why.")
    assert "Tam has reviewed this answer meanwhile" in mine.save(copy, 3).text
    mine.mark(first, 3, copies={copy: 0})
    assert [entry["points"] for entry in mine.worklist()["entries"]] == ["3", "1"]
    assert theirs.mark(copy, 1, comment="Say why.")["version"] == 1, "a repeat changes nothing"
    assert mine.worklist()["comments"] == ["Say why."]
    assert mine.mark(copy, 2, version=1)["version"] == 2
    assert "for Bo: from 1 to 2 out of 3" in classroom.log()


def test_of_markers_who_save_at_once_exactly_one_succeeds(classroom, assignment):
    number, statuses = classroom.hand_in(), []
    views = [assistant_view(classroom, assignment, f"Marker {i}") for i in range(4)]
    threads = [
        threading.Thread(target=lambda i=i: statuses.append(views[i].save(number, i).status_code))
        for i in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(statuses) == [200, 409, 409, 409]


def test_a_claim_lasts_until_it_is_replaced_or_expires(classroom, assignment):
    first, second = classroom.hand_in(), classroom.hand_in(classroom.add_learner("Bo"))
    tam, uma = (assistant_view(classroom, assignment, name) for name in ("Tam", "Uma"))
    assert tam.claim(first) == {}
    assert uma.claim(first, second) == {str(first): "Tam"}
    assert tam.claim() == {str(second): "Uma"}
    overview = page_text(tam.client.get(f"{assignment.url}/marking"))
    assert "Rainfall: Question 4 2 0 Marking now: Uma" in overview
    with classroom.db.write() as connection:
        connection.execute(marking_claims.update().values(expires_at=now() - timedelta(seconds=1)))
    assert tam.claim(second) == {}


def test_a_review_stays_with_what_was_read_if_the_learner_submits_meanwhile(classroom, assignment):
    read, view = classroom.hand_in(), classroom.view(assignment)
    later = classroom.hand_in(reading="Elm.")
    view.mark(read, 3)
    assert view.states() == {later: "resubmitted"}
    answer = view.answer(later)
    assert (answer["review"], answer["earlier"]["review"]["base_points"]) == (None, "3")
    view.mark(later, 1)
    assert view.states() == {later: "marked"}
    assert view.answer(read)["review"]["base_points"] == "3"
