"""Connects an in-process site to the mock LMS, and plays the part of its users' browsers."""

import re
from urllib.parse import parse_qsl, urlsplit

import httpx
from bs4 import BeautifulSoup
from starlette.testclient import TestClient

from app.accounts.identities import OutsideIdentity, find_linked_account
from app.accounts.tokens import issue_token
from app.db.columns import now
from app.db.tables import lti_contexts, lti_scores
from app.lti.platforms import list_platforms
from app.lti.sync import list_due_contexts, sync_context
from app.teaching.classes import list_classes
from app.teaching.rosters.roster import get_roster
from app.teaching.staff import list_staff
from tests.support.integrations.mock_lms import MockLink
from tests.support.marking import assign, page_text
from tests.support.users import add_user

# The launch's cookie is Secure, so a client sends it only over https.
SITE = "https://localhost"
CROSS_SITE = {"Origin": "https://lms.test", "Sec-Fetch-Site": "cross-site"}


def form_in(response, action_ending=""):
    """Returns the address and hidden fields of the page's form whose path has this ending."""
    # Parsing the list of time zones would take longer than the rest of a test.
    html = re.sub("<option.*?</option>", "", response.text)
    forms = BeautifulSoup(html, "html.parser").find_all("form")
    (form,) = (x for x in forms if urlsplit(x["action"]).path.endswith(action_ending))
    return form["action"], {x["name"]: x["value"] for x in form.select("[type=hidden]")}


class LmsBrowser(TestClient):
    def __init__(self, client, lms, framed=False):
        headers = {"Origin": SITE, "Sec-Fetch-Dest": "iframe" if framed else "document"}
        super().__init__(client.app, SITE, headers=headers)
        self.portal, self.lms, self.site = client.portal, lms, client.app.state.site

    def sign_in_as(self, user):
        with self.site.db.write() as connection:
            token = issue_token(user, "cookie", connection)
        self.cookies.set(self.site.cookie_name, token, domain="localhost.local")
        self.user = user
        return self

    def begin(self, course, person, link=None):
        """Starts a launch. Returns its state, and the claims that the LMS would sign."""
        form = self.lms.login_form(course, person, link)
        reply = self.post("/lti/login", data=form, headers=CROSS_SITE, follow_redirects=False)
        if reply.headers["location"].startswith(SITE):
            reply = self.get(reply.headers["location"], follow_redirects=False)
        query = dict(parse_qsl(urlsplit(reply.headers["location"]).query))
        return query["state"], self.lms.claims_for(query)

    def finish(self, state, token):
        form = {"state": state, "id_token": token}
        return self.post("/lti/launch", data=form, headers=CROSS_SITE)

    def launch(self, course, person, link=None):
        state, claims = self.begin(course, person, link)
        return self.finish(state, self.lms.sign(claims))

    def press(self, response, action_ending, **fields):
        action, hidden = form_in(response, action_ending)
        return self.post(action, data=hidden | fields)

    @property
    def signed_in_as(self):
        """The text of the account page, or None if the browser has no account's session."""
        reply = self.get("/account", follow_redirects=False)
        return page_text(reply) if reply.status_code == 200 else None


class LmsSite:
    """A site with the LMS registered. Its background work runs only when `sync` is called."""

    def __init__(self, client, lms):
        self.client, self.lms, self.site = client, lms, client.app.state.site
        self.db = self.site.db
        self.site.lti.stop()
        self.admin = self.browser().sign_in_as(add_user(self.db, "administrator"))
        lms.tool_keys = lambda: self.browser().get("/lti/jwks").json()
        self.course = lms.add_course("Statistics")
        self.teacher = self.course.add("Ines Instructor", "instructor")
        self.home_link = MockLink({})

    def browser(self, framed=False):
        return LmsBrowser(self.client, self.lms, framed)

    def registration_address(self, **options):
        page = self.admin.post("/teach/lms/invitations", data={"makes_classes": "on", **options})
        return BeautifulSoup(page.text, "html.parser").select_one("#secret").text

    def register(self, **options):
        frame = self.browser(framed=True)
        page = frame.post(self.registration_address(**options), data=self.lms.registration_query())
        assert "is registered" in page.text
        if not self.platform.deployments:
            form = {"deployment": self.lms.deployment}
            self.admin.post(f"{self.platform.url}/deployments", data=form, follow_redirects=False)
        return self

    def connect(self, course="course", name="Autumn"):
        """Has the teacher make a class for the LMS course. Leaves `instructor` signed in."""
        self.instructor = self.browser()
        state, claims = self.instructor.begin(self.course, self.teacher, self.home_link)
        url = f"/lti/launches/{state}"
        form = {"course": course, "name": name, "time_zone": "America/New_York"}
        # Other tests cover the pages between these steps, which are slow to draw.
        self.instructor.follow_redirects = False
        self.instructor.finish(state, self.lms.sign(claims))
        self.instructor.post(f"{url}/new-account")
        self.instructor.post(f"{url}/class", data=form)
        self.instructor.get(url)
        self.instructor.follow_redirects = True
        (self.class_,) = (x for x in self.classes() if x.name == name)
        return self

    def pick(self, *picked, course=None):
        """Picks links in a frame, as the teacher, and returns the last that the LMS saved."""
        course, frame = course or self.course, self.browser(framed=True)
        page = frame.press(frame.launch(course, self.teacher), "/links", picked=list(picked))
        url, fields = form_in(page)
        httpx.post(url, data=fields, verify=False).raise_for_status()
        return course.links[-1]

    def assign(self, *slugs, **options):
        course = self.site.courses.with_key(self.class_.course)
        return assign(self.db, self.class_, course, *slugs, **options)

    def launch(self, person, link=None):
        """Launches in a new browser. Returns the browser, with the last response as its `page`."""
        browser = self.browser()
        browser.page = browser.launch(self.course, person, link or self.home_link)
        return browser

    def account_of(self, person):
        with self.db.read() as connection:
            return find_linked_account(OutsideIdentity(self.lms.issuer, person.id), connection)

    def sync(self):
        """Does the work that is due, as the background threads would. Returns how many rounds."""
        with self.db.read() as connection:
            due = list_due_contexts(connection)
        for number in due:
            sync_context(number, self.site.courses, self.site.lti.tokens, self.db, lambda: False)
        return len(due)

    def fetch(self):
        reply = self.instructor.post(f"{self.class_.url}/lms/fetch", follow_redirects=False)
        assert reply.headers["location"].endswith("/lms?requested")
        self.sync()

    def skip_waits(self):
        """Makes every wait end now, as time would."""
        with self.db.write() as connection:
            connection.execute(lti_contexts.update().values(resume_at=now(), compare_at=now()))
            planned = lti_scores.update().where(lti_scores.c.send_at.is_not(None))
            connection.execute(planned.values(send_at=now()))

    def tab(self):
        return page_text(self.instructor.get(f"{self.class_.url}/lms"))

    @property
    def platform(self):
        with self.db.read() as connection:
            return list_platforms(connection)[-1]

    def classes(self):
        with self.db.read() as connection:
            return list_classes(connection)

    def staff(self):
        with self.db.read() as connection:
            return {user.name: role for user, role in list_staff(self.class_, connection)}

    def roster(self, class_=None):
        """Returns the enrolments that are not withdrawn, by name. No two may share one."""
        with self.db.read() as connection:
            roster = get_roster(class_ or self.class_, connection)
        assert len({x.name for x in roster}) == len(roster), roster
        return {enrolment.name: enrolment for enrolment in roster}
