"""The FastAPI application."""

from importlib.metadata import version

from fastapi import FastAPI

from kinesic.service.api.events import events_router
from kinesic.service.api.guard import Guard
from kinesic.service.api.info import info_router
from kinesic.service.api.push import push_router
from kinesic.service.core import Service


def create_app(service: Service) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from the internet.
    app = FastAPI(title="kinesic", version=version("kinesic"), docs_url=None, redoc_url=None)
    for router in (info_router, events_router, push_router):
        app.include_router(router(service))
    app.add_middleware(Guard, settings=service.settings)
    return app
