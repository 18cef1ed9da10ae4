"""Reads XML that comes from outside."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from game.files.jsonc import ReadError
from game.level.importers.size_limit import hold_to_size


def parse_xml(text: str, file: str) -> Element:
    """A holder of the file's top element, with tags in lower case and without namespaces."""
    hold_to_size(text, file)
    if (entity := text.find("<!ENTITY")) >= 0:  # Entities can expand without bound.
        line = text.count("\n", 0, entity) + 1
        raise ReadError(file, "XML entities are not read. Remove the DOCTYPE.", line)
    # The text is decoded already, so a declared encoding no longer holds.
    text = re.sub(r"\A(\s*)<\?xml[^>\n]*\?>", r"\1", text)
    holder = Element("file")
    try:
        holder.append(ElementTree.fromstring(text))
    except ElementTree.ParseError as error:
        line, column = error.position
        reason = f"This is not well-formed XML: {expat.ErrorString(error.code)}."
        raise ReadError(file, reason, line, column + 1) from None
    for element in holder.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
    return holder
