"""The JSON Schema of levels, systems and plans, made from the models that the loader uses."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from game.level.schema import LevelSpec, PlanSpec, SystemSpec


class _ForAuthors(GenerateJsonSchema):
    """Leaves out what only clutters an editor's hints: nulls, and titles that repeat the key."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        if schema.get("default") is None:
            return self.generate_inner(schema["schema"])
        return super().default_schema(schema)

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def json_schema() -> dict[str, Any]:
    """A file is a system if it has "bodies" at its top, a plan if "burns", and else a level."""
    models = (LevelSpec, SystemSpec, PlanSpec)
    references, definitions = models_json_schema(
        [(model, "validation") for model in models], schema_generator=_ForAuthors
    )
    level, system, plan = (references[model, "validation"] for model in models)
    return {
        "$schema": GenerateJsonSchema.schema_dialect,
        "title": "Twoburn",
        "description": "A level, a star system or a plan.",
        "allowComments": True,
        "allowTrailingCommas": True,
        "type": "object",
        "if": {"required": ["bodies"]},
        "then": system,
        "else": {"if": {"required": ["burns"]}, "then": plan, "else": level},
        **definitions,
    }
