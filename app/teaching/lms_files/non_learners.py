"""Recognises the rows of a roster that are not learners: staff, test accounts, totals and so on."""

import re

from app.teaching.lms_files.columns import Table
from app.teaching.lms_files.headings import normalise_heading, normalise_list, split_words
from app.teaching.lms_files.sheets import SheetRow
from app.teaching.rosters.person import Person, clean_text

# Only these values leave a row out. A role or status that is not listed counts as a learner's.
STAFF_ROLES = normalise_list(
    """instructor, co-instructor, primary instructor, teacher, non-editing teacher, editingteacher,
    professor, lecturer, faculty, staff, ta, teaching assistant, assistant, tutor, grader, marker,
    designer, course designer, course builder, observer, manager, admin, administrator, guest,
    facilitator, coordinator, librarian, demo student, test student, teacherenrollment,
    taenrollment, designerenrollment, observerenrollment, studentviewenrollment, dozent, dozentin,
    dozent/in, lehrer, lehrerin, lehrende, lehrende/r, trainer, trainer/in, tutorin, tutor/in,
    enseignant, enseignante, enseignant non éditeur, professeur, tuteur, profesor, profesora,
    profesor sin permiso de edición, docente, ayudante, professora, monitor, docent, lärare, lærer,
    opettaja, nauczyciel, prowadzący, učitel, öğretmen, преподаватель,
    教師, 教員, 教师, 助教, 교수"""
)
INACTIVE_STATUSES = normalise_list(
    """drop, dropped, withdraw, withdrawn, withdrew, withdrawal, waitlist, waitlisted, wait list,
    wait listed, waiting, waiting list, cancelled, canceled, deleted, removed, inactive, suspended,
    unenrolled, not enrolled, deregistered, not registered, rejected, d, w, dd, dw, wd, wl,
    abgemeldet, storniert, exmatrikuliert, warteliste, zurückgetreten, abgelehnt, inaktiv, abandon,
    désinscrit, désinscrite, annulé, annulée, démission, démissionnaire, liste d'attente, inactif,
    baja, retirado, retirada, anulado, anulada, cancelado, cancelada, inactivo, lista de espera,
    trancado, trancada, desistente, inativo, ritirato, ritirata, rinunciato, uitgeschreven,
    afgemeld, skreślony, skreślona, rezygnacja, отчислен, отчислена, 取消, 履修取消, 履修中止, 退学,
    退课, 退選, 수강취소"""
)
YES = normalise_list("yes, y, true, 1, x, ja, oui, sí, sim")
NO = normalise_list("no, n, false, 0, nein, non, não, nee")
# The values that mean "not in the class", under headings whose values are yes or no.
INACTIVE_ANSWERS = {
    **dict.fromkeys(("availability", "available", "active", "enrolled"), NO),
    **dict.fromkeys(("suspended", "dropped", "withdrawn"), YES),
}

SUMMARY = re.compile(
    r"#|\d|(grand )?totals?\b|(count|average|mean|median)(:|$)|(generat|export|print)ed\b"
    r"|points possible|(gesamt|summe|anzahl|moyenne|promedio|totale|totaal|итого)\b|合計|合计",
    re.I,
)
TOTALS = normalise_list("total, totals, grand total, gesamt, summe, totale, totaal, итого, 合計")
SUBHEADING = re.compile(
    r"(section|group|lab|tutorial|seminar|class|cohort|team|period|waitlist|(übungs)?gruppe|groupe"
    r"|td|tp|grupo|sección|turma|gruppo|sezione|groep|grupa|skupina|группа)\b|.*:$|.*\b\d",
    re.I,
)
TEST_NAMES = {("student", "test"), ("demo", "student"), ("zzdemo", "zzstudent")}


def why_not_a_person(row: SheetRow, person: Person, table: Table) -> str:
    """Returns why the row does not describe a person, or "" if it does."""
    filled = [text for cell in row.cells if (text := cell.strip())]
    if row.cells == table.header.cells:
        return "it repeats the header"
    if not (first := next(filter(None, person.details().values()), "")):
        return "it names nobody"
    # Canvas's "Points Possible" row, in any language.
    if table.is_canvas and not (person.identifiers() or has_two_details(row, table)):
        return f'"{person.name}" is not a learner'
    if normalise_heading(first) in TOTALS and "@" not in person.email:
        return "it is a total"
    if SUMMARY.match(person.name) and not person.identifiers():
        return f'"{person.name}" is not a learner'
    if len(filled) == 1 and is_subheading(clean_text(filled[0]), person, table):
        return f'"{clean_text(filled[0])}" is a heading or a remark'
    return ""


def has_two_details(row: SheetRow, table: Table) -> bool:
    return sum(bool(row.cell(column)) for column in table.detail_columns) > 1


def is_subheading(text: str, person: Person, table: Table) -> bool:
    """True if the only text in a row is not a name or an identifier."""
    found = SUBHEADING.match(text)
    if not any(sum(map(bool, row.cells)) > 1 for row in table.sample_rows[:1]):
        # In a list of one column, "Learner 1" is as likely to be a person as a heading.
        return found is not None and found[1] is not None and " " in text
    if person.identifiers():
        return " " in text and "@" not in text and not text.replace(" ", "").isdigit()
    return found is not None


def why_not_a_learner(row: SheetRow, person: Person, table: Table) -> str:
    """Returns why the row's person is not a learner in the class, or "" if they are one."""
    if any(text.lower().endswith("_previewuser") for text in (person.login, *person.name.split())):
        return f"{person} is Blackboard's preview user"
    if is_test_student(person, table):
        return f"it is {str(table.lms).title()}'s test student"
    if table.choices.ignore_status:
        return ""
    for field in ("role", "status"):
        if (column := table.columns.get(field)) is not None:
            heading, value = table.heading(column), clean_text(row.cell(column)[:100])
            if is_staff(value) or is_inactive(value, heading):
                return f'{person} has "{value}" under "{heading or field}"'
    return ""


def is_test_student(person: Person, table: Table) -> bool:
    if table.lms not in ("canvas", "brightspace"):
        return False
    has_test_name = tuple(sorted(split_words(person.name))) in TEST_NAMES
    if table.lms == "brightspace":
        return has_test_name
    # Canvas translates the name. The login is then the only sign: a SHA-1 digest.
    has_test_login = re.fullmatch("[0-9a-f]{40}", person.login) is not None
    return (has_test_name or has_test_login) and not (person.student_id and person.login)


def is_staff(roles: str) -> bool:
    """True if every role in a list such as "Teacher, Manager" is a staff role."""
    return all(normalise_heading(role) in STAFF_ROLES for role in re.split("[,;]", roles))


def is_inactive(status: str, heading: str) -> bool:
    if normalise_heading(status) in INACTIVE_ANSWERS.get(normalise_heading(heading), ()):
        return True
    # Registrars add a reason or a date, as in "Dropped (web)". A code such as "W" stands alone.
    words = [word for word in split_words(status) if len(word) > 3]
    return not INACTIVE_STATUSES.isdisjoint([normalise_heading(status), *words[:1]])
