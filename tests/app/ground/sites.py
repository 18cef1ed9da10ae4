"""Small levels that begin near the ground, the air or a station."""

MOON = {"name": "Moon", "mu": "4902.8 km3/s2", "radius": "1737.4 km", "rotation": "27.3217 d"}
EARTH = {
    "name": "Earth",
    "mu": "398600.4418 km3/s2",
    "radius": "6371 km",
    "color": "#3a7bd5",
    "appearance": {"kind": "earthlike", "atmosphere": "#6fb4ff"},
}
MARS = {
    "name": "Mars",
    "mu": "42828.4 km3/s2",
    "radius": "3389.5 km",
    "rotation": "24.6229 h",
    "color": "#c1663c",
    "appearance": {"kind": "desert", "atmosphere": "#e8b48c"},
    "air": {"density": "0.02 kg/m3", "scale_height": "11.1 km", "height": "125 km"},
}


def level(bodies, ship, objectives, **keys):
    return {
        "format": 1,
        "title": "Trial",
        "system": {"name": "Trial", "bodies": bodies},
        "time_scale": 1,
        "max_warp": 1000,
        "burn_warp": 50,
        "ship": {"acceleration": "5 m/s2", "delta_v": "3000 m/s", **ship},
        "objectives": objectives,
        **keys,
    }


def state(around, position, velocity):
    """In metres and seconds."""
    return {
        "around": around,
        "position": [f"{part} m" for part in position],
        "velocity": [f"{part} m/s" for part in velocity],
    }


def drop(height=300, east=0.0, up=0.0, north=0.0, body=MOON, pad=None, **ship):
    """Over longitude 0, at these speeds over the ground."""
    radius = float(body["radius"].split()[0]) * 1e3 + height
    spin = {"Moon": 2.66170e-6, "Mars": 7.08822e-5}.get(body["name"], 0) * ("rotation" in body)
    orbit = state(body["name"], (radius, 0, 0), (up, east + spin * radius, north))
    goal = {"type": "land", "body": body["name"], **(pad or {})}
    return level([body], {"orbit": orbit, "landing_speed": "4 m/s", **ship}, [goal])


def dive(periapsis_km, max_drag="4 g"):
    """Toward Mars at 1.15 times escape speed, from 600 km."""
    mu, r, low = 42828.4e9, 3989.5e3, 3389.5e3 + periapsis_km * 1e3
    speed = 1.15 * (2 * mu / r) ** 0.5
    level_speed = low * (speed**2 + 2 * mu * (1 / low - 1 / r)) ** 0.5 / r
    orbit = state("Mars", (r, 0, 0), (-((speed**2 - level_speed**2) ** 0.5), level_speed, 0))
    ship = {"orbit": orbit, "drag": "0.01 m2/kg", "max_drag": max_drag, "delta_v": "150 m/s"}
    goal = {"type": "orbit", "around": "Mars", "altitude": "500 km"}
    return level([MARS], ship, [goal], time_limit="2 h")


def docking(behind=150.0, below=60.0, aside=0.0, closing=0.0):
    radius = 6771e3
    speed = (398600.4418e9 / radius) ** 0.5
    station = {
        "name": "Station",
        "radius": "50 m",
        "color": "#dfe6f2",
        "appearance": {"kind": "station"},
        "orbit": {"around": "Earth", "semi_major_axis": "6771 km"},
    }
    orbit = state("Earth", (radius - below, -behind, aside), (0, speed + closing, 0))
    goal = {"type": "rendezvous", "body": "Station", "within": "10 m", "speed": "0.5 m/s"}
    return level([EARTH, station], {"orbit": orbit, "delta_v": "200 m/s"}, [goal])
