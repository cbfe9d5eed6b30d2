"""Ticks, and the learner's place in the course."""

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel

from app.learning.places import remember_place
from app.learning.ticks import set_tick
from app.web.bodies import Key
from app.web.dependencies import CurrentLearner, CurrentLesson, Db, limited
from app.web.rates import SAVES

router = APIRouter(prefix="/api/ui")


class Tick(BaseModel):
    ticked: bool


class Place(BaseModel):
    page: Key
    topic: Key | None = None


@router.put("/lessons/{path}/{level}/ticks/{skill}", status_code=204, dependencies=[limited(SAVES)])
def tick(skill: str, tick: Tick, lesson: CurrentLesson, learner: CurrentLearner, db: Db) -> None:
    if all(skill != known.key for known in lesson.skills):
        raise HTTPException(404, "This checklist has changed. Reload the page.")
    set_tick(learner, lesson.key, skill, tick.ticked, db)


@router.put("/place", status_code=204, dependencies=[limited(SAVES)])
def move(place: Place, learner: CurrentLearner, db: Db) -> None:
    remember_place(learner, place.page, place.topic, db)
