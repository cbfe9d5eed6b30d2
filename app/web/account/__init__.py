"""The pages on which people get an account, get into it and look after it."""

from fastapi import APIRouter

from app.web.account import links, own, signing_in, signing_up, users

router = APIRouter()
router.include_router(signing_in.router)
router.include_router(signing_up.router)
router.include_router(links.router)
router.include_router(own.router)
router.include_router(users.router)
