"""Finds records that may be the same person, although no identifier says so.

These are only suggestions. An instructor decides, since a wrong match gives someone else's marks.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations

from app.teaching.lms_files.headings import normalise_heading
from app.teaching.rosters.person import Person
from app.teaching.rosters.roster import Enrolment

MAX_NAME_WORDS = 6
# A clue that fits more enrolments than this, such as a common surname, suggests nobody.
MAX_PER_CLUE = 5


def find_duplicates(roster: Sequence[Enrolment]) -> list[tuple[Enrolment, Enrolment]]:
    """Returns pairs of an enrolment that has an account, and an unclaimed one that resembles it."""
    unclaimed = [enrolment for enrolment in roster if enrolment.is_claimable]
    # An enrolment made for someone who joined by code has no student ID.
    joined = [x for x in roster if x.learner_id and not (x.withdrawn or x.student_id)]
    return [(found, unclaimed[index]) for index, found in pair_similar(unclaimed, joined).items()]


def pair_similar(people: Sequence[Person], roster: Sequence[Enrolment]) -> dict[int, Enrolment]:
    """Pairs people, by index, with the enrolments that resemble them most. Each is used once."""
    by_clue = defaultdict(list)
    for position, enrolment in enumerate(roster):
        for clue in clues(enrolment):
            by_clue[clue].append(position)
    scores = Counter(
        (index, position)
        for index, person in enumerate(people if roster else ())
        for clue in clues(person)
        if len(by_clue.get(clue, ())) <= MAX_PER_CLUE
        for position in by_clue.get(clue, ())
    )
    pairs: dict[int, Enrolment] = {}
    taken = set()
    for index, position in sorted(scores, key=lambda pair: (-scores[pair], pair)):
        is_free = index not in pairs and position not in taken
        if is_free and could_be_same(people[index], roster[position]):
            pairs[index] = roster[position]
            taken.add(position)
    return dict(sorted(pairs.items()))


def could_be_same(person: Person, enrolment: Enrolment) -> bool:
    return "student_id" not in person.differences(enrolment)


def clues(person: Person) -> set[str]:
    """Returns texts that two records of one person are likely to share.

    "Ada B. Example" gives "adaexample", "exampleada" and "aexample", among others. So she
    resembles "Example, Ada", the login "aexample" and the email "ada.example@example.org".
    """
    handles = (text.partition("@")[0] for text in (person.email, person.login, person.student_id))
    words = [normalise_heading(word) for word in person.name.replace("-", " ").split()]
    words = [word for word in words if word][:MAX_NAME_WORDS]
    found = {*map(normalise_heading, handles), "".join(words)}
    for first, second in combinations([word for word in words if len(word) > 1], 2):
        found |= {first + second, second + first}
    if len(words) > 1:
        found.add(words[0][0] + words[-1])
    return found - {""}
