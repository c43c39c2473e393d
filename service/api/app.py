"""The FastAPI application."""

from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError

from kinesic.models.takes.folder_layout import readable
from kinesic.sensors.errors import KinesicError
from kinesic.service.api.events import events_router
from kinesic.service.api.guard import Guard, refusal_response
from kinesic.service.api.info import info_router
from kinesic.service.api.page import Site, page_router
from kinesic.service.api.push import push_router
from kinesic.service.api.studio import studio_router
from kinesic.service.messages import Refusal
from kinesic.service.runtime.service import Service


def create_app(service: Service) -> FastAPI:
    """Build the application: its routes, its access checks and its error handlers."""
    # FastAPI's own documentation pages load their scripts from the internet.
    app = FastAPI(title="kinesic", version=version("kinesic"), docs_url=None, redoc_url=None)
    app.include_router(page_router())
    for router in (info_router, events_router, push_router):
        app.include_router(router(service))
    if service.settings.teaches:
        app.include_router(studio_router(service))
    if service.settings.site:
        app.mount("/app", Site(service.settings.site))
    app.add_middleware(Guard, settings=service.settings)

    @app.exception_handler(Refusal)
    async def refused(_: Request, refusal: Refusal) -> Response:
        return refusal_response(refusal)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        # FastAPI's default response echoes the input, and fails if that is NaN.
        first_error = error.errors()[0]
        field = ".".join(map(str, first_error["loc"][1:] or first_error["loc"]))
        detail = readable(f"{field[:80]}: {first_error['msg']}")
        return refusal_response(Refusal("bad_request", detail))

    @app.exception_handler(KinesicError)
    async def failed(_: Request, error: KinesicError) -> Response:
        return refusal_response(Refusal("bad_file", str(error)))

    @app.exception_handler(OSError)
    async def unwritable(_: Request, error: OSError) -> Response:
        detail = f"the data folder cannot be used: {error.strerror}"
        return refusal_response(Refusal("bad_file", detail))

    return app
