"""What the teacher has said about a gesture, kept in its folder so that it goes with the takes."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from kinesic.sensors.atomic import replacing
from kinesic.sensors.errors import KinesicError, first_complaint

CHOICES_FILE = ".kinesic.json"


class Choices(BaseModel):
    sustained: bool = False
    either_side: bool = False


def read_choices(label_folder: Path) -> Choices:
    path = label_folder / CHOICES_FILE
    try:
        return Choices.model_validate_json(path.read_text("utf-8-sig", "replace"))
    except FileNotFoundError:
        return Choices()
    except ValidationError as error:
        raise KinesicError(f"{path}: {first_complaint(error)}") from None


def save_choices(choices: Choices, label_folder: Path) -> None:
    with replacing(label_folder / CHOICES_FILE) as draft:
        draft.write(choices.model_dump_json().encode())
