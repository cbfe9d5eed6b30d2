from app.cli.doctor_checks import DOCTOR_CHECKS
from tests.support.commands import etude
from tests.support.integrations.mock_provider import mock_provider


def doctor(data, course, **env):
    result = etude("doctor", "--data", data, "--course", course, env=env)
    lines = (line.split(maxsplit=2) for line in result.output.splitlines())
    return result.exit_code, {subject: (label, finding) for label, subject, finding in lines}


def test_a_healthy_machine_passes_and_nothing_is_created(tmp_path, small_course):
    status, findings = doctor(tmp_path / "data", small_course)
    assert status == 0, findings
    assert {"Sandbox", "Python", "Assets", "Database"} <= set(findings)
    assert "3.14" in findings["Python"][1]
    assert not (tmp_path / "data").exists()


def test_each_error_is_reported_with_its_cause(tmp_path, small_course):
    (tmp_path / "etude.sqlite3").write_text("Not a database. " * 99)
    (small_course / "exercises/mean/check.py").unlink()
    status, findings = doctor(tmp_path, small_course, ETUDE_SANDBOX="off")
    errors = {
        subject: finding for subject, (label, finding) in findings.items() if label == "ERROR"
    }
    assert (status, set(errors)) == (1, {"Sandbox", "Course", "Database"})
    assert "not a database" in errors["Database"]


def test_a_password_is_never_shown(tmp_path, small_course):
    url = f"postgresql://etude:hunter2@/etude?host={tmp_path}&password=hunter2"
    _, findings = doctor(tmp_path, small_course, ETUDE_DATABASE_URL=url)
    assert findings["Database"][0] == "ERROR"
    assert "hunter2" not in str(findings)


def test_sign_in_is_reported_only_where_it_is_set_up(tmp_path, small_course, monkeypatch):
    def sign_in(**variables):
        return doctor(tmp_path, small_course, **variables)[1].get("Sign-in")

    for slow_check in ("Sandbox", "Course", "Assets"):
        monkeypatch.delitem(DOCTOR_CHECKS, slow_check)
    assert sign_in() is None
    assert "ETUDE_OIDC_ISSUER is not set" in sign_in(ETUDE_PASSWORDS="off")[1]
    with mock_provider() as provider:
        good = {f"ETUDE_{name.upper()}": value for name, value in provider.settings.items()}
        label, finding = sign_in(**good, ETUDE_PUBLIC_URL="https://etude.example.edu")
        assert (label, finding.split()[-1]) == (
            "ok",
            "https://etude.example.edu/account/sso/callback",
        )
        for variable, value, cause in [
            ("ETUDE_OIDC_CLIENT_SECRET", "hunter2", "does not accept"),
            ("ETUDE_OIDC_CLIENT_ID", "", "ETUDE_OIDC_CLIENT_ID is not set"),
            ("ETUDE_OIDC_ISSUER", f"{provider.url}/wrong", "status 404"),
            ("ETUDE_OIDC_ISSUER", provider.url.removeprefix("http://"), "https://"),
        ]:
            label, finding = sign_in(**{**good, variable: value})
            assert label == "ERROR" and cause in finding and "hunter2" not in finding
        provider.configuration["issuer"] = "https://elsewhere.test"
        assert "https://elsewhere.test" in sign_in(**good)[1]
