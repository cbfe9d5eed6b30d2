import csv
import io
from contextlib import closing

from playwright.sync_api import expect

from app.course import load_course
from app.db import open_database
from app.settings import Settings
from app.teaching.classes import find_class_by_name
from tests.support.servers import serving
from tests.support.small_course import SOLUTIONS
from tests.support.teaching.rosters import BLACKBOARD, CANVAS, set_work
from tests.support.users import PASSWORD, add_user_to, sign_in_page

PHONE = {"width": 360, "height": 740}


def press(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    button.or_(page.get_by_role("link", name=name, exact=True)).click()


def upload(page, data, button):
    page.locator("#file").set_input_files({"name": "gc.xls", "mimeType": "", "buffer": data})
    press(page, button)


def download_bytes(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path().read_bytes()


def sign_up(page, url, name, login):
    page.goto(url)
    typed = {"name": name, "login": login, "password": PASSWORD, "again": PASSWORD}
    for field, text in typed.items():
        page.locator(f"#{field}").fill(text)
    with page.expect_navigation():
        page.locator("#again").press("Enter")


def test_from_an_lms_export_to_the_same_file_with_marks_in_it_on_a_phone(
    new_page, small_course, tmp_path
):
    def check(text):
        expect(page.locator("main")).to_contain_text(text)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    with serving(tmp_path / "data", small_course) as server:
        page, ada, bo = (new_page(python=False, viewport=PHONE) for _ in range(3))
        sign_in_page(page, server, add_user_to(server, "instructor")).goto(f"{server.url}/teach")
        check("There is no class yet")
        page.get_by_label("Name").fill("Statistics")
        page.get_by_label("Time zone").select_option("America/New_York")
        press(page, "Make the class")
        press(page, "Import a roster")
        upload(page, f"{CANVAS}Ada Other,9,000123,ada,Section 2,,\n".encode(), "Preview")
        check("Lines 4 and 7")
        upload(page, f"{CANVAS}Cy Gone,9,000125,cy,Section 2,,\n".encode(), "Preview")
        press(page, "Import")
        press(page, "Import a roster")
        upload(page, CANVAS.replace(",jose,", ",jnunez,").encode(), "Preview")
        check("login from jose to jnunez")
        page.get_by_label("Withdraw Cy Gone").check()
        press(page, "Import")

        invitations = download_bytes(page, "Download 2 invitations").decode("utf-8-sig")
        sign_up(ada, next(csv.DictReader(io.StringIO(invitations)))["Link"], "Ada", "ada")
        sign_up(bo, page.locator(".address").inner_text(), "José", "jnunez")
        page.reload()
        check("as José Núñez (000124)")
        page.get_by_role("checkbox").check()
        press(page, "Approve those ticked")
        expect(page.locator("main")).to_contain_text("2 learners, 2 joined")
        press(page, "José Núñez")
        check("signs in as jnunez")
        press(page, "Log")
        check("Approved jnunez")

        with closing(open_database(Settings(data=server.data))) as db, db.read() as connection:
            class_ = find_class_by_name("Statistics", connection)
            set_work(db, class_, load_course(small_course), "kNN", mean=3, total=1)
        reply = ada.request.post(
            f"{server.url}/api/v1/exercises/mean/submissions?wait=60",
            data={"code": SOLUTIONS["mean"]},
            headers={"Origin": server.url},
        )
        assert reply.json()["verdict"] == "passed"
        press(page, "Export")
        assert b"Ada Example,,ada,000123,3,,3,3\r\n" in download_bytes(page, "Download CSV")
        upload(page, BLACKBOARD.encode("utf-16"), "Choose the columns")
        press(page, "Download the filled file")
        check('is out of 10, but "kNN" is out of 4')
        page.get_by_label("Scale the marks").check()
        filled = download_bytes(page, "Download the filled file")
        assert filled == BLACKBOARD.replace("8.50", "7.50").encode("utf-16")
