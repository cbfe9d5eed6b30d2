import pytest
from bs4 import BeautifulSoup

from app.accounts.identities import OutsideIdentity, link_identity
from tests.support.classes import add_to_staff, enrol
from tests.support.marking import page_text
from tests.support.users import new_browser, signed_in
from tests.web.account.steps import NEW_PASSWORD, make_secret, post, problem_in, sign_up, who


def access(browser, class_):
    """Returns the role that the browser has in the class, judged by the pages that it can open."""
    if browser.get(f"{class_.url}/settings").status_code == 200:
        return "instructor"
    return "assistant" if browser.get(f"{class_.url}/gradebook").status_code == 200 else None


def listed_classes(browser):
    return [x.text for x in BeautifulSoup(browser.get("/teach").text, "html.parser").select("h3 a")]


def test_an_instructor_adds_changes_and_removes_someone_who_learns_in_another_class(department):
    ines, zed, autumn = department.ines, department.zed, department.autumn
    url = f"{autumn.url}/staff"
    post(ines, url, login=f" {zed.user.login.upper()} ", role="assistant")
    assert (access(zed, autumn), access(zed, department.spring)) == ("assistant", None)
    assert ('href="/teach"' in (home := zed.get("/").text), ">Marks<" in home) == (True, True)
    assert "already" in problem_in(post(ines, url, login=zed.user.login, role="instructor"))
    post(ines, f"{url}/{zed.user.id}", role="instructor")
    assert access(zed, autumn) == "instructor"
    assert post(zed, "/teach/classes", name="Mine", time_zone="UTC").status_code == 403
    post(ines, f"{url}/{zed.user.id}", role="none")
    assert (access(zed, autumn), zed.get("/teach").status_code) == (None, 403)
    assert "no longer on" in problem_in(post(ines, f"{url}/{zed.user.id}", role="assistant"))
    assert "Removed Zed Example" in page_text(ines.get(f"{autumn.url}/log"))
    refused = post(ines, url, login="<b>nobody", role="assistant")
    assert "No account" in problem_in(refused) and "&lt;b&gt;nobody" in refused.text


def test_whoever_makes_a_class_teaches_it_and_sees_no_other(department):
    teacher = signed_in(department.client, "instructor")
    post(teacher, "/teach/classes", name="Winter", time_zone="UTC")
    assert listed_classes(teacher) == ["Winter"]
    assert listed_classes(department.administrator) == ["Autumn", "Spring", "Winter"]


def test_a_class_keeps_an_instructor_unless_an_administrator_removes_the_last(department):
    ines, url = department.ines, f"{department.autumn.url}/staff"
    for role in "assistant", "none":
        assert "only instructor" in problem_in(post(ines, f"{url}/{ines.user.id}", role=role))
    other = department.add_staff(department.autumn, "instructor")
    assert post(ines, f"{url}/{ines.user.id}", role="none").headers["location"] == "/"
    emptied = department.administrator.post(f"{url}/{other.user.id}", data={"role": "none"})
    assert "This class has no staff" in emptied.text


def test_an_invitation_gives_a_role_in_one_class_and_nothing_else(department):
    ines, autumn, bo = department.ines, department.autumn, new_browser(department.client)
    url = f"{autumn.url}/staff/invitations"
    assert post(ines, url, role="administrator").status_code == 422
    link = make_secret(ines, url, role="instructor", name="Bo Example")
    assert "Join Autumn as an instructor" in page_text(bo.get(link))
    assert sign_up(bo, link).headers["location"] == autumn.url
    assert (access(bo, autumn), listed_classes(bo)) == ("instructor", ["Autumn"])
    assert post(bo, "/teach/classes", name="Mine", time_zone="UTC").status_code == 403
    post(bo, make_secret(ines, url, role="assistant") + "/accept")
    assert access(bo, autumn) == "instructor"


@pytest.mark.parametrize("ending", ["revoked", "demoted", "class deleted"])
def test_an_invitation_ends_with_its_class_or_its_issuers_role(department, ending):
    ines, url = department.ines, department.autumn.url
    link = make_secret(ines, f"{url}/staff/invitations", role="instructor")
    post(department.omar, f"{department.spring.url}/staff/invitations/1/revoke")
    assert department.client.get(link).status_code == 200
    if ending == "revoked":
        post(ines, f"{url}/staff/invitations/1/revoke")
    elif ending == "demoted":
        post(department.administrator, f"{url}/staff/{ines.user.id}", role="assistant")
    else:
        assert ines.post(f"{url}/delete", data={"confirmation": "Autumn"}).status_code == 200
    assert department.client.get(link).status_code == 404


def test_the_site_role_learner_removes_someone_from_every_staff(department):
    ines = department.ines
    for role, left in ("assistant", "assistant"), ("learner", None):
        post(department.administrator, f"/teach/users/{ines.user.id}/role", role=role)
        assert access(ines, department.autumn) == left


def test_an_instructor_sees_only_their_learners_and_only_their_own_part(department):
    ines, ada, zed = department.ines, department.ada, department.zed
    enrol(department.db, department.spring, ada.user)
    text = page_text(ines.get(f"/teach/users/{ada.user.id}"))
    assert "Autumn" in text and "Spring" not in text and "Export" not in text
    # An instructor can put anyone on the staff, so that must not open their account.
    post(ines, f"{department.autumn.url}/staff", login=zed.user.login, role="assistant")
    for number in zed.user.id, department.administrator.user.id, 999:
        assert ines.get(f"/teach/users/{number}").status_code == 403


def test_an_instructor_resets_the_password_of_a_learner_who_is_only_theirs(department):
    browser = new_browser(department.client)
    link = make_secret(department.ines, f"/teach/users/{department.ada.user.id}/reset")
    post(browser, link, password=NEW_PASSWORD, again=NEW_PASSWORD)
    assert who(browser) == department.ada.user.login


@pytest.mark.parametrize("change", ["enrolled", "staff", "site role", "identity", "issuer left"])
def test_a_reset_link_never_opens_more_than_the_issuers_classes(department, change):
    ines, ada, db = department.ines, department.ada.user, department.db
    url = f"/teach/users/{ada.id}"
    earlier = make_secret(ines, f"{url}/reset")
    if change == "enrolled":
        enrol(db, department.spring, ada)
    elif change == "staff":
        add_to_staff(db, department.spring, ada, "assistant")
    elif change == "site role":
        post(department.administrator, f"{url}/role", role="instructor")
    elif change == "identity":
        with db.write() as connection:
            link_identity(OutsideIdentity("https://id.example.org", "ada"), ada, connection)
    else:
        add_to_staff(db, department.autumn, ines.user, "assistant")
    assert post(ines, f"{url}/reset").status_code == 403
    assert "Make a reset link" not in ines.get(url).text
    used = post(department.client, earlier, password=NEW_PASSWORD, again=NEW_PASSWORD)
    assert (used.status_code, who(department.ada)) == (404, ada.login)
    assert make_secret(department.administrator, f"{url}/reset")
