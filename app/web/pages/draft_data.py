"""Builds the JSON that gives a page's editors their saved drafts."""

from collections.abc import Mapping

from fastapi.encoders import jsonable_encoder

from app.db.user import User
from app.learning.drafts import Draft


def draft_data(user: User | None, page: str, drafts: Mapping[str, Draft]) -> object:
    """Returns the page's drafts as JSON data. Their history is fetched only when it is opened."""
    return jsonable_encoder({"learner": user and user.id, "page": page, "drafts": drafts})
