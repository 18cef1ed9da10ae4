"""Warnings about what a level only shows: its medals and prompts."""

import itertools
import re

from game.files.jsonc import quoted
from game.level import schema
from game.level.problems import Node


def about_medal_order(node: Node, limits: dict[str, float]) -> None:
    for better, worse in itertools.pairwise(limits):
        if limits[better] > limits[worse]:
            node[worse].warn(f'"{worse}" is harder to earn than "{better}". Swap them.')


def about_prompt(node: Node, prompt: schema.PromptSpec, objectives: int) -> None:
    for name in dict.fromkeys(re.findall(r"\{([^{}]*)\}", prompt.text)):
        if name not in schema.KEY_NAMES:
            fix = node.report.suggestion(name, schema.KEY_NAMES)
            node["text"].warn(f"There is no key {quoted(name)} to put between braces. {fix}")
    if prompt.objective is not None and prompt.objective > objectives:
        node["objective"].warn(
            f"There is no objective {prompt.objective}, so this is never shown. The level has "
            f"{objectives}, counted from 1."
        )
