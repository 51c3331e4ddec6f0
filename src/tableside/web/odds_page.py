"""The Odds page, which needs no table."""

from fastapi import APIRouter

router = APIRouter()
