"""The commands that list and train models."""

from kinesic.models.storage import DEFAULT_MODEL, load_model, pretrained_names


def models() -> None:
    """List the pretrained models and their labels."""
    for name in pretrained_names():
        metadata = load_model(name).metadata
        print(f"{name}{' (default)' * (name == DEFAULT_MODEL)}: {metadata.card.description}")
        for kind in ("counted", "sustained"):
            if labels := [gesture.name for gesture in metadata.gestures if gesture.kind == kind]:
                print(f"  {kind}: {', '.join(labels)}")
