from tests.support.commands import etude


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
