import random

from app.teaching.similarity.ranking import SimilarityIndex
from app.teaching.similarity.tokens import tokenise
from tests.support.samples.similar_code import DISGUISED, LOOP, ORIGINAL, RECURSIVE


def compare(*sources, given=()):
    return SimilarityIndex([{"": x} for x in sources], [{"": x} for x in given])


def pairs(*sources, given=()):
    return [(x.first, x.second) for x in compare(*sources, given=given).rank_pairs()]


def runs(source):
    return sorted(run.tokens for run in tokenise({"": source}))


def test_names_comments_layout_and_the_order_of_functions_change_nothing():
    assert runs(DISGUISED) == runs(ORIGINAL)


def test_renamed_classes_methods_attributes_and_imports_change_nothing():
    template = "import math as {0}\nclass {1}:\n def {2}(s):\n  s.{3} = {0}.pi\n{1}().{2}().{3}"
    assert runs(template.format(*"abcd")) == runs(template.format(*"wxyz"))


def test_which_variable_or_function_is_used_does_count():
    assert runs("def f(a, b): return a - b") != runs("def f(a, b): return b - a")
    assert runs("def f(a): return min(a)") != runs("def f(a): return max(a)")


def test_a_copy_ranks_first_and_the_classs_usual_answer_is_not_ranked():
    ranked = compare(ORIGINAL, *[LOOP] * 12, RECURSIVE, DISGUISED).rank_pairs()
    assert (ranked[0].first, ranked[0].second) == (0, 14)
    assert ranked[0].score > 0.7 and all(pair.score < 0.1 for pair in ranked[1:])
    assert not any(1 <= pair.first <= pair.second <= 12 for pair in ranked)


def test_the_starter_and_the_solution_do_not_count():
    assert pairs(ORIGINAL, DISGUISED) == [(0, 1)]
    assert pairs(ORIGINAL, DISGUISED, given=[ORIGINAL]) == []


def test_a_ring_of_four_is_found_in_a_class():
    found = pairs(*[ORIGINAL, DISGUISED] * 2, *[LOOP] * 40, RECURSIVE)
    assert found[:6] == [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]


def test_a_copy_padded_with_other_code_still_ranks_first():
    padded = DISGUISED.replace("    return s\n", "    unused = [q * 2 for q in ns]\n    return s\n")
    assert pairs(RECURSIVE, ORIGINAL, LOOP, padded + RECURSIVE.replace("last", "z")[:45])[0] == (
        1,
        3,
    )


def test_the_order_of_the_submissions_does_not_change_the_scores():
    sources = [ORIGINAL, DISGUISED, RECURSIVE, RECURSIVE + LOOP, LOOP, LOOP]
    scores = [pair.score for pair in compare(*sources).rank_pairs()]
    random.Random(1).shuffle(sources)
    assert [pair.score for pair in compare(*sources).rank_pairs()] == scores
    assert scores and all(0 <= score < 1 for score in scores)


def test_an_exercise_whose_answers_are_all_ordinary_is_too_short_to_tell():
    assert compare(*[LOOP] * 10, ORIGINAL).is_too_short
    assert not compare(ORIGINAL, DISGUISED, RECURSIVE).is_too_short


def test_only_lines_with_something_rare_in_common_are_marked():
    both = f"{LOOP}\n\n{ORIGINAL}"
    comparison = compare(both, DISGUISED, *[LOOP] * 10)
    assert comparison.find_shared_lines({"": both}, 1) == {"": {*range(8, 15), *range(17, 21)}}


def test_a_magic_or_a_broken_cell_hides_no_other_cell():
    script = f"# %%\nprint(\n\n# %%\n%matplotlib inline\n{ORIGINAL}"
    comparison = compare(script, DISGUISED)
    assert min(comparison.find_shared_lines({"": script}, 1)[""]) == 6


def test_code_that_cannot_be_parsed_is_left_out():
    odd = ["def mean(:", "", "\0", "x = " + "1 + " * 50_000 + "1", "x = 0x" + "f" * 9000]
    comparison = compare(*odd, ORIGINAL, DISGUISED)
    assert comparison.unreadable == [0, 1, 2, 3, 4]
    assert [pair[1:] for pair in comparison.rank_pairs()] == [(5, 6)]
