"""The routes that only tell."""

from typing import Any

from fastapi import APIRouter

from kinesic.models.features.follower import RATE_HZ
from kinesic.models.recognizer import HOP_S
from kinesic.sensors.layouts import LAYOUTS
from kinesic.service.core import Service
from kinesic.service.messages import Refusal


def info_router(service: Service) -> APIRouter:
    router = APIRouter()

    @router.get("/healthz")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    @router.get("/v1/streams")
    async def streams() -> list[dict[str, Any]]:
        return [
            {
                "stream": name,
                "state": stream.status.state,
                "detail": stream.status.detail,
                "bodies": sum(own == name for own, _ in service.hub.present),
                "frames": stream.frames,
                "dropped_frames": stream.dropped_frames,
            }
            for name, stream in service.streams.items()
        ]

    @router.get("/v1/model")
    async def model() -> dict[str, Any]:
        metadata = service.model.metadata
        return {
            "model": metadata.name,
            "labels": service.model.labels,
            "kinds": {gesture.name: gesture.kind for gesture in metadata.gestures},
            "hop_s": HOP_S,
            "windows_s": [round(frames / RATE_HZ, 2) for frames in metadata.window_frames],
            "card": metadata.card,
            "teaches": service.settings.teaches,
        }

    @router.get("/v1/model/prototype")
    async def prototype(label: str) -> dict[str, Any]:
        """How to do it: frames of the layout kinect-v1, around the hips' first place."""
        if label not in service.model.prototypes:
            raise Refusal("not_found", "the model has no such label")
        poses = service.model.prototypes[label].astype(float).round(3)
        return {"rate_hz": RATE_HZ, "poses": poses.tolist()}

    @router.get("/v1/layouts")
    async def layouts() -> dict[str, Any]:
        """For each of kinect-v1's joints, the two joints of a layout whose midpoint it is."""
        return {name: layout.sources.T.tolist() for name, layout in LAYOUTS.items()}

    return router
