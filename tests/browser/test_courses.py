"""A real server with two courses that share every slug."""

from playwright.sync_api import expect

from tests.browser.exercises.workbench import expect_code, headline, submit, write
from tests.support import courses
from tests.support.samples.twin_courses import LESSON_FILE, MEAN, write_twins
from tests.support.servers import eventually, serving
from tests.support.users import add_user_to, sign_in_page


def test_two_courses_keep_their_work_apart_and_take_up_edits(
    quick_page, tmp_path, assert_accessible
):
    page, (birds, fish) = quick_page, write_twins(tmp_path)
    with serving(tmp_path / "data", birds, args=["--course", str(fish)]) as server:
        courses.write(birds, {"exercises/total/exercise.md": "No title"})
        edited = (fish / LESSON_FILE).read_text().replace("scales", "fins")
        courses.write(fish, {LESSON_FILE: edited})

        page.goto(server.url)
        page.get_by_role("link", name="Courses").click()
        assert_accessible(page)
        page.get_by_role("link", name="Fish").click()
        page.get_by_role("link", name="Level 1: Summaries").click()
        page.get_by_role("link", name="the mean", exact=True).click()
        expect(page).to_have_url(f"{server.url}/courses/fish/exercises/mean")

        # The edit is still unsent when the same exercise of the other course is opened.
        page.route("**/api/ui/drafts", lambda route: route.abort())
        write(page, MEAN["fish"])
        expect(page.locator("#draft-tools")).to_contain_text("Offline: kept on this device")
        page.goto(f"{server.url}/courses/birds/exercises/mean")
        expect_code(page, "def mean(xs):\n    ...\n")
        page.unroute("**/api/ui/drafts")
        page.reload()
        saved = f"{server.url}/api/ui/courses/%s/drafts?page=mean"
        eventually(lambda: page.request.get(saved % "fish").json()["drafts"])
        assert page.request.get(saved % "birds").json()["drafts"] == {}

        page.go_back()
        expect_code(page, MEAN["fish"])
        submit(page, MEAN["fish"])
        expect(headline(page)).to_contain_text("Solved")

        eventually(
            lambda: "fins" in page.request.get(f"{server.url}/courses/fish/learn/demo/1").text()
        )
        eventually(lambda: "Keeping the last good version" in server.log())
        assert page.request.get(f"{server.url}/courses/birds/exercises/total").ok
        sign_in_page(page, server, add_user_to(server, "instructor")).goto(f"{server.url}/teach")
        expect(page.locator(".notice.bad")).to_contain_text(
            "exercises/total/exercise.md:1: no title"
        )
        assert_accessible(page)

        courses.write(fish, {"course.toml": "members_only = true"})
        sign_in_page(page, server, add_user_to(server))
        eventually(lambda: page.request.get(f"{server.url}/courses/fish/").status == 403)
        page.goto(f"{server.url}/courses/fish/")
        expect(page.get_by_role("heading", level=1)).to_contain_text("for the members")
        assert_accessible(page)
