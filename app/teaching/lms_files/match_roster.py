"""Which row of a roster each person in a file is. Marks depend on it, so it never guesses."""

from collections.abc import Iterator, Sequence

from app.teaching.lms_files.parse_roster import ListedPerson
from app.teaching.lms_files.sheets import SheetError, SheetProblem
from app.teaching.rosters.person import LABELS, Person, PersonKey
from app.teaching.rosters.roster import Enrolment

CURE = "Correct the file, or the roster."


def match_people(
    mentions: Sequence[ListedPerson], roster: Sequence[Enrolment]
) -> dict[ListedPerson, Enrolment]:
    """Those who are not on the roster are left out."""
    matches: dict[ListedPerson, Enrolment] = {}
    takers: dict[Enrolment, ListedPerson] = {}
    faults = []
    for mention, rows in candidates(mentions, roster):
        if doubt := doubt_about(mention.person, rows):
            faults.append(SheetProblem(f"{doubt} {CURE}", mention.line))
        elif (taker := takers.setdefault(rows[0], mention)) != mention:
            both = f"Lines {taker.line} and {mention.line} could both be {rows[0]} on the roster."
            faults.append(SheetProblem(f"{both} {CURE}", mention.line))
        else:
            matches[mention] = rows[0]
    if faults:
        raise SheetError(*faults)
    return matches


def candidates(
    mentions: Sequence[ListedPerson], roster: Sequence[Enrolment]
) -> Iterator[tuple[ListedPerson, list[Enrolment]]]:
    """By identifier or, failing that, by name among the rows that nothing else accounts for."""
    index: dict[PersonKey, list[Enrolment]] = {}
    for row in roster:
        for key in {("name", row.key("name")), *row.identifiers()}:
            index.setdefault(key, []).append(row)
    identified = {
        mention: {row for key in mention.person.identifiers() for row in index.get(key, ())}
        for mention in mentions
    }
    taken = set[Enrolment]().union(*identified.values())
    for mention, rows in identified.items():
        namesakes = set(index.get(("name", mention.person.key("name")), ())) - taken
        if found := rows or {row for row in namesakes if not row.differences(mention.person)}:
            yield mention, sorted(found, key=lambda row: row.id)


def doubt_about(person: Person, rows: Sequence[Enrolment]) -> str:
    row, *others = rows
    if others:
        return f"{person} could be either {row} or {others[0]} on the roster."
    changed = row.differences(person)
    if person.is_nameless or row.is_nameless:
        changed = [field for field in changed if field != "name"]
    # People change their name, or their email. All at once is more likely to be someone else.
    if "student_id" in changed or ("name" in changed and len(changed) > 1):
        what = " and ".join(LABELS[field] for field in changed)
        return f"{person} seems to be {row} on the roster, but has another {what}."
    return ""
