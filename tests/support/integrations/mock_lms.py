"""A strict LMS on loopback. It refuses what the LTI specifications or a real LMS would refuse.

Each dialect adds what is particular to one product. The facts come from Moodle's and Canvas's
source, and from Brightspace's and Blackboard's documentation.
"""

import json
import secrets
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import KeySet, RSAKey

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DL = "https://purl.imsglobal.org/spec/lti-dl/claim/"
AGS = "https://purl.imsglobal.org/spec/lti-ags/"
NRPS = "https://purl.imsglobal.org/spec/lti-nrps/"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
SCORE, LINE_ITEM = f"{AGS}scope/score", f"{AGS}scope/lineitem"
ROSTER = f"{NRPS}scope/contextmembership.readonly"
ROLES = {
    "learner": [f"{MEMBERSHIP}#Learner"],
    "instructor": [f"{MEMBERSHIP}#Instructor"],
    "assistant": [f"{MEMBERSHIP}#Instructor", f"{MEMBERSHIP}/Instructor#TeachingAssistant"],
    "non-editing teacher": [f"{MEMBERSHIP}#Instructor"],
    "outsider": [
        "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor",
        "http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator",
    ],
}
MOODLE_SERVICES = "/mod/lti/services.php"
DIALECTS = ("moodle", "canvas", "brightspace", "blackboard")


@cache
def rsa_key(kid):
    return RSAKey.generate_key(2048, {"kid": kid})


class Refusal(Exception):
    def __init__(self, status, text, headers=None):
        self.reply = status, text, headers or {}


def demand(condition, text, status=400):
    if not condition:
        raise Refusal(status, text)


@dataclass
class MockPerson:
    id: str
    name: str
    role: str
    email: str = ""
    student_id: str = ""
    status: str = "Active"


@dataclass
class MockLink:
    custom: dict
    title: str = ""
    column: str | None = None
    id: str = field(default_factory=lambda: secrets.token_hex(4))


@dataclass
class MockCourse:
    id: str
    title: str
    people: dict = field(default_factory=dict)
    links: list = field(default_factory=list)
    columns: dict = field(default_factory=dict)
    scores: dict = field(default_factory=dict)
    """The last score that was accepted, by column and person."""

    def add(self, name, role="learner", **details):
        id_ = details.pop("id", name.lower().replace(" ", "-"))
        self.people[id_] = MockPerson(id_, name, role, **{"email": f"{id_}@uni.test", **details})
        return self.people[id_]

    def add_column(self, item):
        self.columns[id_ := secrets.token_hex(4)] = item
        return id_

    def marks(self):
        """Returns each person's points, in a course that has one column."""
        return {person: x.get("scoreGiven") for (_, person), x in dict(self.scores).items()}


class MockLms:
    def __init__(self, dialect="moodle"):
        self.dialect, self.client_id, self.deployment = dialect, "client-1", "deployment-1"
        self.key, self.published = rsa_key("first"), [rsa_key("first")]
        self.courses, self.hints, self.tokens, self.used_ids = {}, {}, {}, set()
        self.tool = self.tool_keys = None
        self.page_size, self.requests, self.refusals = 50, [], []
        self.intercept = lambda method, path, body: None
        """Runs before each request. A test can make it wait, or raise a Refusal."""
        self.servers = []
        self.url = self.listen()
        self.school = self.listen() if dialect in ("canvas", "blackboard") else self.url
        """The origin of rosters and gradebooks. These two products sign in at a shared one."""
        self.issuer = self.url if dialect == "moodle" else f"https://{dialect}.test"
        self.audience = "https://api.brightspace.test/auth" if dialect == "brightspace" else None

    def listen(self):
        self.servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        server.lms = self
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}"

    def close(self):
        for server in self.servers:
            server.shutdown()
            server.server_close()

    def add_course(self, title):
        course = MockCourse(f"course-{len(self.courses) + 1}", title)
        self.courses[course.id] = course
        return course

    def copy_course(self, original, title):
        """Copies links and columns, with new ids, and none of the people."""
        copy = self.add_course(title)
        for link in original.links:
            column = link.column and copy.add_column(original.columns[link.column])
            copy.links.append(MockLink(link.custom, link.title, column))
        return copy

    def registration_query(self):
        token = {} if self.dialect == "brightspace" else {"registration_token": "once"}
        return {"openid_configuration": f"{self.url}/configuration", **token}

    def login_form(self, course, person, link=None):
        """Starts a launch of the link, or of the picker if there is none."""
        self.hints[hint := secrets.token_hex(8)] = course, person, link
        return {
            "iss": self.issuer,
            "client_id": self.client_id,
            "login_hint": person.id,
            "lti_message_hint": hint,
            "target_link_uri": self.tool["redirect_uris"][0],
        }

    def page_url(self, course, person, link=None):
        """Returns the address of a page that launches in a frame."""
        return f"{self.url}/frame?" + urlencode(
            {"src": self.tool["initiate_login_uri"], **self.login_form(course, person, link)}
        )

    def roster_url(self, course):
        services = MOODLE_SERVICES if self.dialect == "moodle" else ""
        return f"{self.school}{services}/{course.id}/members"

    def column_url(self, course, column=None):
        query = "?type_id=7" if self.dialect == "moodle" else ""
        return f"{self.school}/{course.id}/columns{f'/{column}' if column else ''}{query}"

    def claims_for(self, query):
        """Checks a request for an id token, and returns the token's claims."""
        fixed = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post"}
        demand({**fixed, "prompt": "none"}.items() <= query.items(), "Not an LTI request")
        demand(query["client_id"] == self.client_id, "Unknown client")
        demand(query["redirect_uri"] in self.tool["redirect_uris"], "Unknown redirect_uri")
        demand(query["lti_message_hint"] in self.hints, "The hint has been used")
        course, person, link = self.hints.pop(query["lti_message_hint"])
        demand(query["login_hint"] == person.id, "Wrong user")
        grades = {"scope": [SCORE, LINE_ITEM], "lineitems": self.column_url(course)}
        claims = {
            **{"iss": self.issuer, "aud": self.client_id, "nonce": query["nonce"]},
            **{"iat": int(time.time()), "exp": int(time.time()) + 60},
            **{"sub": person.id, "name": person.name, "email": person.email},
            f"{LTI}version": "1.3.0",
            f"{LTI}deployment_id": self.deployment,
            f"{LTI}roles": ROLES[person.role],
            f"{LTI}context": {"id": course.id, "title": course.title, "label": None},
            f"{LTI}lis": {"person_sourcedid": person.student_id or None},
            f"{AGS}claim/endpoint": grades,
            f"{NRPS}claim/namesroleservice": {"context_memberships_url": self.roster_url(course)},
        }
        if link is None:
            claims[f"{LTI}message_type"] = "LtiDeepLinkingRequest"
            claims[f"{DL}deep_linking_settings"] = {
                "deep_link_return_url": f"{self.url}/{course.id}/picked",
                "accept_types": ["ltiResourceLink"],
                "accept_multiple": self.dialect != "canvas",
                "data": f"data of {course.id}",
            }
            return claims
        if link.column:
            grades["lineitem"] = self.column_url(course, link.column)
        return claims | {
            f"{LTI}message_type": "LtiResourceLinkRequest",
            f"{LTI}resource_link": {"id": link.id, "title": link.title},
            f"{LTI}custom": link.custom or [],
        }

    def sign(self, claims, key=None):
        key = key or self.key
        return jwt.encode({"alg": "RS256", "kid": key.kid}, claims, key)

    def verify(self, token, audience):
        """Returns the claims of a token that the tool signed, and that has not been seen before."""
        fetch = self.tool_keys or (lambda: httpx.get(self.tool["jwks_uri"], verify=False).json())
        keys = fetch()
        demand(all(x["alg"] == "RS256" and x["use"] == "sig" for x in keys["keys"]), "Bad keys")
        try:
            decoded = jwt.decode(token, KeySet.import_key_set(keys), ["RS256"])
        except JoseError:
            raise Refusal(401, "Bad signature") from None
        claims = decoded.claims
        demand(decoded.header["kid"] and claims["iss"] == self.client_id, "Wrong issuer")
        demand(claims["aud"] == audience, "Wrong audience")
        demand(claims["iat"] <= time.time() < claims["exp"], "Not valid now")
        demand(claims["jti"] not in self.used_ids, "Replayed")
        self.used_ids.add(claims["jti"])
        return claims

    def answer(self, method, path, query, headers, body):
        """Returns the reply to a request, with its headers if it has any."""
        demand(headers.get("User-Agent"), "No User-Agent", 403)
        form = dict(parse_qsl(body.decode()))
        match method, path.removeprefix(MOODLE_SERVICES).strip("/").split("/"):
            case "GET", ["jwks"]:
                return KeySet(self.published).as_dict(private=False)
            case "GET", ["configuration"]:
                return self.configuration()
            case "POST", ["register"]:
                return self.register(headers, json.loads(body))
            case "POST", ["token"]:
                return self.issue_token(form)
            case "GET", ["frame"]:
                return framing_page(f"{query.pop('src')}?{urlencode(query)}")
            case "GET", ["auth"]:
                fields = {"id_token": self.sign(self.claims_for(query)), "state": query["state"]}
                return posting_page(query["redirect_uri"], fields)
            case "POST", [course, "picked"]:
                return self.save_links(self.courses[course], form["JWT"])
            case "GET", [course, "members"]:
                self.authorize(headers, ROSTER, "Accept", "lti-nrps.v2.membershipcontainer")
                return self.list_members(self.courses[course], query)
            case _, [course, "columns", *rest]:
                demand(self.dialect != "moodle" or query == {"type_id": "7"}, "No type_id", 403)
                return self.answer_gradebook(method, self.courses[course], rest, headers, body)
        raise Refusal(404, "No such address")

    def configuration(self):
        # Canvas names its bare host, which is not what it wants as the audience.
        server = "canvas.test" if self.dialect == "canvas" else self.audience
        registrar = self.school if self.dialect == "canvas" else self.url
        return {
            "issuer": self.issuer,
            "authorization_endpoint": f"{self.url}/auth",
            "registration_endpoint": f"{registrar}/register",
            "jwks_uri": f"{self.url}/jwks",
            "token_endpoint": f"{self.url}/token",
            "authorization_server": server,
            "scopes_supported": ["openid", SCORE, LINE_ITEM, ROSTER],
            "https://purl.imsglobal.org/spec/lti-platform-configuration": {
                "product_family_code": self.dialect
            },
        }

    def register(self, headers, tool):
        expected = None if self.dialect == "brightspace" else "Bearer once"
        demand(headers.get("Authorization") == expected, "Wrong token", 401)
        demand(headers["Content-Type"] == "application/json", "Not JSON", 415)
        demand(tool["token_endpoint_auth_method"] == "private_key_jwt", "Wrong method")
        demand(tool["response_types"] == ["id_token"] and tool["client_name"], "Wrong types")
        demand(set(tool["grant_types"]) == {"implicit", "client_credentials"}, "Wrong grants")
        demand(set(tool["scope"].split()) == {SCORE, LINE_ITEM, ROSTER}, "Wrong scopes")
        demand(urlsplit(tool[TOOL]["target_link_uri"]).netloc == tool[TOOL]["domain"], "No domain")
        (picker,) = (x for x in tool[TOOL]["messages"] if x["type"] == "LtiDeepLinkingRequest")
        is_placed = self.dialect != "canvas" or "assignment_selection" in picker["placements"]
        demand(is_placed, "No placement")
        self.tool = tool
        deployment = {"deployment_id": self.deployment} if self.dialect == "moodle" else {}
        return {**tool, "client_id": self.client_id, TOOL: {**tool[TOOL], **deployment}}

    def issue_token(self, form):
        demand(form["grant_type"] == "client_credentials", "Wrong grant")
        demand(form["client_assertion_type"].endswith(":jwt-bearer"), "Wrong assertion type")
        claims = self.verify(form["client_assertion"], self.audience or f"{self.url}/token")
        demand(claims["sub"] == self.client_id, "Wrong subject")
        demand(set(form["scope"].split()) <= {SCORE, LINE_ITEM, ROSTER}, "invalid_scope")
        self.tokens[token := secrets.token_hex(8)] = form["scope"].split()
        return {"access_token": token, "token_type": "Bearer", "expires_in": 3600}

    def authorize(self, headers, scope, header, media_type):
        token = headers.get("Authorization", "").removeprefix("Bearer ")
        demand(scope in self.tokens.get(token, ()), "Wrong token", 401)
        demand(headers[header] == f"application/vnd.ims.{media_type}+json", "Wrong type", 415)

    def save_links(self, course, token):
        claims = self.verify(token, self.issuer)
        demand(claims[f"{LTI}message_type"] == "LtiDeepLinkingResponse", "Wrong message")
        demand(claims[f"{LTI}deployment_id"] == self.deployment, "Wrong deployment")
        demand(claims[f"{DL}data"] == f"data of {course.id}" and claims["nonce"], "Wrong data")
        for item in claims[f"{DL}content_items"]:
            demand(all(isinstance(x, str) for x in item["custom"].values()), "Not text")
            column = course.add_column(item["lineItem"]) if "lineItem" in item else None
            course.links.append(MockLink(item["custom"], item["title"], column))
        return "<p>The links are saved.</p>"

    def list_members(self, course, query):
        # The cursor has characters that a client would change if it rebuilt the address.
        demand(query.keys() <= {"cursor"}, "Unknown parameter")
        start = int(query.get("cursor", "0,A b").removesuffix(",A b"))
        people, end = list(course.people.values()), start + self.page_size
        members = [
            {
                **{"user_id": x.id, "name": x.name, "email": x.email, "status": x.status},
                "roles": self.listed_roles(x.role),
                "lis_person_sourcedid": x.student_id,
            }
            for x in people[start:end]
        ]
        url = self.roster_url(course)
        links = [f'<{url}>; rel="first"']
        links += [f'<{url}?cursor={end},A%20b>; rel="next"'] * (end < len(people))
        return {"id": url, "members": members}, {"Link": ",".join(links)}

    def listed_roles(self, role):
        short = {"learner": "Learner", "non-editing teacher": "Learner", "instructor": "Instructor"}
        return [short[role]] if self.dialect == "moodle" and role in short else ROLES[role]

    def answer_gradebook(self, method, course, path, headers, body):
        match method, path:
            case "GET", []:
                self.authorize(headers, LINE_ITEM, "Accept", "lis.v2.lineitemcontainer")
                return [{**x, "id": self.column_url(course, n)} for n, x in course.columns.items()]
            case "POST", []:
                self.authorize(headers, LINE_ITEM, "Content-Type", "lis.v2.lineitem")
                item = json.loads(body)
                demand(item["label"] and item["scoreMaximum"] > 0, "Not a line item")
                link_ids = [None, *(link.id for link in course.links)]
                demand(item.get("resourceLinkId") in link_ids, "No such link", 404)
                return {**item, "id": self.column_url(course, course.add_column(item))}
            case "POST", [column, "scores"] if column in course.columns:
                self.authorize(headers, SCORE, "Content-Type", "lis.v1.score")
                return self.save_score(course, column, json.loads(body))
        raise Refusal(404, "No such column")

    def save_score(self, course, column, score):
        person, is_moodle = course.people.get(score["userId"]), self.dialect == "moodle"
        demand(person and person.role == "learner", "Not a student", 400 if is_moodle else 422)
        if "scoreGiven" in score:
            demand(score["gradingProgress"] == "FullyGraded", "The score would be ignored")
            demand(0 <= score["scoreGiven"] <= score["scoreMaximum"] > 0, "Out of range", 422)
        moment = datetime.fromisoformat(score["timestamp"]).timestamp()
        demand(abs(moment - time.time()) < 30 and score["activityProgress"], "Not sent just now")
        if before := course.scores.get((column, person.id)):
            last = datetime.fromisoformat(before["timestamp"]).timestamp()
            if is_moodle:
                demand(int(moment) > int(last), "Refusing an earlier score", 409)
            demand(moment >= last, "Provided timestamp is before the last one")
        course.scores[column, person.id] = score
        return {}


def framing_page(url):
    return f"""<title>LMS</title><iframe src="{escape(url)}" width="800" height="600"></iframe>
    <script>onmessage = (event) => (document.title = event.data.subject)</script>"""


def posting_page(url, fields):
    inputs = "".join(f'<input name="{name}" value="{escape(x)}">' for name, x in fields.items())
    form = f'<form method="post" action="{escape(url)}" hidden>{inputs}</form>'
    return f"{form}<script>document.forms[0].submit()</script>"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        lms, url = self.server.lms, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        lms.requests.append((self.command, url.path))
        try:
            lms.intercept(self.command, self.path, body)
            query = dict(parse_qsl(url.query))
            reply = lms.answer(self.command, url.path, query, self.headers, body)
            status, (content, headers) = 200, reply if isinstance(reply, tuple) else (reply, {})
        except Refusal as refusal:
            status, text, headers = refusal.reply
            content = {"errors": {"type": "error", "message": text}} if status >= 400 else text
            lms.refusals.append((status, text))
        is_page = isinstance(content, str)
        data = (content if is_page else json.dumps(content)).encode()
        kind = "text/html" if is_page else "application/json"
        with suppress(ConnectionError):  # Etude may have stopped waiting.
            self.send_response(status)
            for name, value in {
                "Content-Type": kind,
                "Content-Length": len(data),
                **headers,
            }.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

    do_POST = do_GET

    def log_message(self, *_):
        pass
