"""The form in which the browser reports its events."""

from typing import Any

from pydantic import BaseModel, Field, ValidationError


class Event(BaseModel):
    number: int
    name: str
    value: Any
    precedes_click: bool = Field(False, alias="precedesClick")


class Outbox(BaseModel):
    sender: str  # new with each load of the page
    session: str
    events: list[Event]


def read_outbox(reported: object) -> Outbox | None:
    try:
        return Outbox.model_validate(reported)
    except ValidationError:
        return None
