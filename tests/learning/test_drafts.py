from app.accounts import create_guest
from app.learning.drafts import MAX_DISPLACED, Edit, dismiss_displaced, get_drafts, save_draft


def save(learner, db, source, version, writer=None):
    return save_draft(learner, Edit("mean", "", source, version, writer), db)


def kept(draft):
    return [draft.source, *(other.source for other in draft.others)]


def test_the_newest_edit_is_the_draft_on_every_device(learner, db):
    on_a = save(learner, db, "a", 0, "laptop")
    save(learner, db, "b", on_a.version, "phone")
    assert kept(get_drafts(learner, "mean", db)[""]) == ["b"]


def test_a_conflict_keeps_both_until_one_is_dismissed(learner, db):
    on_a = save(learner, db, "a", 0, "laptop")
    save(learner, db, "b", on_a.version, "phone")
    draft = save(learner, db, "a2", on_a.version, "laptop")
    assert kept(draft) == ["a2", "b"]
    dismiss_displaced(create_guest("bearer", db)[0], draft.others[0].id, db)
    assert kept(get_drafts(learner, "mean", db)[""]) == ["a2", "b"]
    dismiss_displaced(learner, draft.others[0].id, db)
    assert kept(get_drafts(learner, "mean", db)[""]) == ["a2"]


def test_a_lost_reply_is_not_a_conflict(learner, db):
    save(learner, db, "a", 0, "laptop")
    assert kept(save(learner, db, "a", 0)) == ["a"]
    assert kept(save(learner, db, "ab", 0, "laptop")) == ["ab"]


def test_a_reset_does_not_destroy_an_edit_that_it_never_saw(learner, db):
    save(learner, db, "b", 0, "phone")
    assert kept(save(learner, db, None, 0, "laptop")) == [None, "b"]


def test_endless_conflicts_keep_only_the_latest(learner, db):
    for n in range(MAX_DISPLACED + 5):
        draft = save(learner, db, str(n), 0)
    assert kept(draft) == [str(n) for n in range(MAX_DISPLACED + 4, 3, -1)]
