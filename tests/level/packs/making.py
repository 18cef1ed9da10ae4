"""Small packs for tests."""

import json
import zipfile

from game.level import catalogue

SYSTEM = {"name": "Toy", "G": 1, "bodies": [{"name": "Rock", "mass": 1, "radius": 0.8}]}


def level(title, radius=2, **keys):
    ship = {"orbit": {"around": "Rock", "semi_major_axis": 1}, "acceleration": 0.2, "delta_v": 1}
    goal = {"type": "orbit", "around": "Rock", "radius": radius}
    document = {"format": 1, "title": title, "system": "../toy.json", "ship": ship}
    return json.dumps({**document, "objectives": [goal], **keys})


def manifest(*levels, **keys):
    return json.dumps({"format": 1, "title": "Trips", "author": "Me", "levels": levels, **keys})


def files():
    """A pack whose order is not that of its names."""
    return {
        "pack.json": manifest("levels/zoé.json", "levels/far.json"),
        "toy.json": json.dumps(SYSTEM),
        "levels/zoé.json": level("Near"),
        "levels/far.json": level("Far", 3),
    }


def write_folder(folder, contents):
    for name, data in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder


def write_zip(path, contents, method=zipfile.ZIP_DEFLATED):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return path


def listed():
    return {pack.title: [e.title for e in pack.entries] for pack in catalogue.my_packs()}
