from datetime import date

from species import BIRDS

from grader import arguments_after, check, exception, printed

EQUIVALENT = {"birds > self.room -> birds >= self.room": "No case fills a perch exactly."}


@check("Has limited room", cases=1)
def room(code, rng):
    perch = code.Perch(rng.randint(1, 5))
    return len(perch), isinstance(perch, code.Perch), exception(perch.land, 9)


@check("Sorts in place", cases=1)
def in_place(code, rng):
    return arguments_after(code.line_up, [*BIRDS, rng.choice(BIRDS)])


@check("Calls", cases=1)
def calls(code, rng):
    return printed(code.call, rng.choice(BIRDS))


@check("Uses the function that it is given", cases=1)
def callback(code, rng):
    return code.loudest(rng.sample(BIRDS, 3), lambda bird: len(bird))


@check("Counts days", cases=1)
def days(code, rng):
    return code.next_day(date(2024, 2, rng.randint(1, 29)))
