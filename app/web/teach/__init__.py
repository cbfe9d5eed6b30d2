"""The pages under /teach."""

from fastapi import APIRouter

ROUTERS: tuple[APIRouter, ...] = ()
