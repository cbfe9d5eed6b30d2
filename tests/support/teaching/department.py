"""A site with an administrator and two classes, each with its own instructor and learner."""

from tests.support.classes import add_to_staff, enrol, make_class
from tests.support.users import signed_in


class Department:
    """Ines teaches Ada in Autumn, and Omar teaches Zed in Spring. Each person is a client."""

    def __init__(self, client):
        self.client, self.site = client, client.app.state.site
        self.db = self.site.db
        self.administrator = signed_in(client, "administrator")
        self.autumn, self.spring = make_class(self.db), make_class(self.db, "Spring")
        self.ines = self.add_staff(self.autumn, "instructor", "Ines Example")
        self.omar = self.add_staff(self.spring, "instructor", "Omar Example")
        self.ada = self.add_learner(self.autumn, "Ada Example")
        self.zed = self.add_learner(self.spring, "Zed Example")

    @property
    def course(self):
        return self.site.courses.first

    def add_staff(self, class_, role, name=None):
        client = signed_in(self.client, name=name)
        add_to_staff(self.db, class_, client.user, role)
        return client

    def add_learner(self, class_, name=None):
        client = signed_in(self.client, name=name)
        client.enrolment = enrol(self.db, class_, client.user)
        return client
