"""What every model of a file is made of.

A `Part` is validated on its own, so that one bad body does not hide what is wrong with the rest.
"""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, SkipValidation

from game.level import fields as f

MAX_BODIES = 5_000
MAX_BELT_OBJECTS = 1_000_000
MAX_ITEMS = 1_000  # Of belts, hazards, objectives and prompts, each.
MAX_GROUP = 50  # Objectives in a group, and bonuses.
MAX_BURNS = 10_000

T = TypeVar("T")
Part = Annotated[T, SkipValidation]
Word = Annotated[T, f.ANY_CASE]


def key(description: str, default: Any = ..., **options: Any) -> Any:
    return Field(default, description=description, **options)


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class FileSpec(Spec):
    editor_schema: f.Text = key("The JSON Schema, for your editor.", "", alias="$schema")
