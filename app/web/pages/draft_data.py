"""What a page with editors hands to its script."""

from collections.abc import Mapping

from fastapi.encoders import jsonable_encoder

from app.db.user import User
from app.learning.drafts import Draft


def draft_data(learner: User | None, page: str, drafts: Mapping[str, Draft]) -> object:
    """The learner is named so that, on a shared computer, unsent edits go to no one else."""
    return jsonable_encoder({"learner": learner and learner.id, "page": page, "drafts": drafts})
