"""The read-only routes: health, metrics, streams, the model and the joint layouts."""

from typing import Any

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from kinesic.models.events.limbs import leg_labels
from kinesic.models.spelling import spelled_as
from kinesic.models.tracking.framing import legs_advice
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.tracker import HOP_S
from kinesic.sensors.layouts import LAYOUTS
from kinesic.service.api.asyncapi import asyncapi_document
from kinesic.service.api.guard import has_token
from kinesic.service.messages import Refusal
from kinesic.service.runtime.metrics import metrics_registry
from kinesic.service.runtime.service import Service


def info_router(service: Service) -> APIRouter:
    router, registry = APIRouter(), metrics_registry(service)

    @router.get("/healthz")
    async def health() -> dict[str, str]:
        """Report that the service is running."""
        return {"status": "ok"}

    @router.get("/readyz")
    async def readiness(request: Request, response: Response) -> dict[str, str]:
        """Report whether `--source` delivers frames. If it does not, the status is 503."""
        status = service.source_status
        if status is None or status.state == "running":
            return {"status": "ok"}
        response.status_code = 503
        # The detail may name a file or a camera's address, and this route needs no token.
        may_know = has_token(request, service.settings)
        return {"status": status.state, "detail": status.detail if may_know else "no frames come"}

    @router.get("/metrics", response_class=Response)
    async def metrics() -> Response:
        """Get the metrics in Prometheus's text format."""
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)

    @router.get("/asyncapi.json")
    async def asyncapi(request: Request) -> dict[str, Any]:
        """Get the AsyncAPI document that describes both websockets."""
        return asyncapi_document(request.url.netloc)

    @router.get("/v1/streams")
    async def streams() -> list[dict[str, Any]]:
        """List the streams, with their states and their counts of people and frames.

        Frames are counted on this node only, so those counts are 0 for another node's stream.
        """
        bodies = service.hub.bodies()
        return [
            {
                "stream": name,
                "state": status.state,
                "detail": status.detail,
                "bodies": bodies.get(name, 0),
                "frames": getattr(service.streams.get(name), "frames", 0),
                "dropped_frames": getattr(service.streams.get(name), "dropped_frames", 0),
            }
            for name, status in service.hub.statuses.items()
        ]

    @router.get("/v1/model")
    async def model() -> dict[str, Any]:
        """Describe the model in use: its labels, their kinds, its window lengths and its card.

        `thresholds` are the least `scores` of a window that make an event.
        """
        levels = service.settings.levels(service.model)
        labels = service.settings.published(service.model)
        lengths = {frames for head in service.model.heads for frames in head.window_frames}
        return {
            "model": service.model.name,
            "labels": labels,
            "kinds": service.settings.kinds(service.model),
            "poses": [label for label in labels if label not in service.model.labels],
            "sensitivity": service.settings.sensitivity,
            "sensitivities": levels,
            "thresholds": service.model.least_confidences(levels),
            "needs_legs": {x: legs_advice([x]) for x in leg_labels(service.model) if x in labels},
            "hop_s": HOP_S,
            "windows_s": [round(frames / RATE_HZ, 2) for frames in sorted(lengths)],
            "card": service.model.card,
            "replays": service.replays_a_file,
            "teaches": service.settings.teaches,
        }

    @router.get("/v1/model/prototype")
    async def prototype(label: str) -> dict[str, Any]:
        """Get an example movement that shows how to perform a label, and the words for it.

        The frames have the layout kinect-v1, and are relative to the hips' first position.
        """
        label = spelled_as(label, service.model.labels)
        if label not in service.model.prototypes:
            raise Refusal("not_found", "the model has no such label")
        poses = service.model.prototypes[label].astype(float).round(3)
        how = next(gesture.how for gesture in service.model.gestures if gesture.name == label)
        return {"rate_hz": RATE_HZ, "poses": poses.tolist(), "how": how}

    @router.get("/v1/layouts")
    async def layouts() -> dict[str, Any]:
        """Get the mapping from each joint layout to kinect-v1.

        Each joint of kinect-v1 is given as the two joints of the layout whose midpoint it is.
        """
        return {name: layout.sources.T.tolist() for name, layout in LAYOUTS.items()}

    return router
