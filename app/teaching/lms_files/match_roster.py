"""Matches the people in a file to a roster's enrolments.

Marks depend on the match, so an ambiguous match is an error and is never guessed.
"""

from collections.abc import Iterator, Sequence

from app.teaching.lms_files.parse_roster import ListedPerson
from app.teaching.lms_files.sheets import SheetError, SheetProblem
from app.teaching.rosters.person import LABELS, Person, PersonKey
from app.teaching.rosters.roster import Enrolment

HINT = "Correct the file or the roster."
MERGE_HINT = "If those two are one person, they can be merged."


def match_people(
    people: Sequence[ListedPerson], roster: Sequence[Enrolment]
) -> dict[ListedPerson, Enrolment]:
    """Returns each person's enrolment. People who are not on the roster are left out."""
    matches: dict[ListedPerson, Enrolment] = {}
    matched_by: dict[Enrolment, ListedPerson] = {}
    problems = []
    for listed, enrolments in find_candidates(people, roster):
        if conflict := describe_conflict(listed.person, enrolments):
            problems.append(SheetProblem(f"{conflict} {HINT}", listed.line))
        elif (first := matched_by.setdefault(enrolments[0], listed)) != listed:
            lines = f"Lines {first.line} and {listed.line}"
            message = f"{lines} could both be {enrolments[0]} on the roster. {HINT}"
            problems.append(SheetProblem(message, listed.line, includes_line=True))
        else:
            matches[listed] = enrolments[0]
    if problems:
        raise SheetError(*problems)
    return matches


def find_candidates(
    people: Sequence[ListedPerson], roster: Sequence[Enrolment]
) -> Iterator[tuple[ListedPerson, list[Enrolment]]]:
    """Yields each person with the enrolments that could be theirs, if there are any.

    Identifiers are tried first. Names are tried next, but only against enrolments that nobody
    matched by identifier.
    """
    index: dict[PersonKey, list[Enrolment]] = {}
    for enrolment in roster:
        for key in {("name", enrolment.key("name")), *enrolment.identifiers()}:
            index.setdefault(key, []).append(enrolment)
    identified = {
        listed: {
            enrolment for key in listed.person.identifiers() for enrolment in index.get(key, ())
        }
        for listed in people
    }
    taken = set[Enrolment]().union(*identified.values())
    for listed, enrolments in identified.items():
        same_name = set(index.get(("name", listed.person.key("name")), ())) - taken
        by_name = {enrolment for enrolment in same_name if not enrolment.differences(listed.person)}
        if found := enrolments or by_name:
            yield listed, sorted(found, key=lambda enrolment: enrolment.id)


def describe_conflict(person: Person, enrolments: Sequence[Enrolment]) -> str:
    """Returns why the person cannot safely be matched to these enrolments, or "" if they can."""
    enrolment, *others = enrolments
    if others:
        return f"{person} could be either {enrolment} or {others[0]} on the roster. {MERGE_HINT}"
    changed = enrolment.differences(person)
    if person.is_nameless or enrolment.is_nameless:
        changed = [field for field in changed if field != "name"]
    # A person may change their name or their email. A new student ID, or a new name together with
    # another change, more likely means a different person.
    if "student_id" in changed or ("name" in changed and len(changed) > 1):
        labels = " and ".join(LABELS[field] for field in changed)
        return f"{person} seems to be {enrolment} on the roster, but has a different {labels}."
    return ""
