"""Small files of each kind that `import` reads. The figures of Ceres are from JPL Horizons, and
those of Vanguard 1 from Vallado and others, "Revisiting Spacetrack Report #3"."""

import json

AU, DAY = 149_597_870.7, 86_400  # km, s
STARS = "*" * 40
# On 2022-06-10, from the Sun, in the ecliptic frame: AU, days and degrees.
CERES = {
    "X": -8.354726583796999e-01, "Y": 2.455132459520164, "Z": 2.314862198331841e-01,
    "VX": -1.000026022185188e-02, "VY": -4.171663864644086e-03, "VZ": 1.710462301123233e-03,
}  # fmt: skip
CERES_ELEMENTS = {
    "EC": 7.857509431507990e-02, "QR": 2.549012173144731, "IN": 10.58712597794349,
    "OM": 80.26775296710701, "W": 73.56968535036279, "Tp": 2459920.525171203,
    "MA": 321.4371287399738, "TA": 315.3704983697174,
}  # fmt: skip
TLE = """VANGUARD 1
1 00005U 58002B   00179.78495062  .00000023  00000-0  28098-4 0  4753
2 00005  34.2682 348.7242 1859667 331.7664  19.3264 10.82419157413667
"""
OTHER_TLE = """0 MOLNIYA 2-14
1 08195U 75081A   06176.33215444  .00000099  00000-0  11873-3 0   813
2 08195  64.1586 279.0717 6877146 264.7651  20.2257  2.00491383225656
"""
OMM = {
    "OBJECT_NAME": "VANGUARD 1", "NORAD_CAT_ID": 5, "EPOCH": "2000-06-27T18:50:19.733568",
    "MEAN_MOTION": 10.82419157, "ECCENTRICITY": 0.1859667, "INCLINATION": 34.2682,
    "RA_OF_ASC_NODE": 348.7242, "ARG_OF_PERICENTER": 331.7664, "MEAN_ANOMALY": 19.3264,
}  # fmt: skip
OMM_FILES = {
    "json": json.dumps([OMM]),
    "csv": ",".join(OMM) + "\n" + ",".join(map(str, OMM.values())) + "\n",
    "xml": f"<omm><segment>{''.join(f'<{k}>{v}</{k}>' for k, v in OMM.items())}</segment></omm>",
    "kvn": "CCSDS_OMM_VERS = 2.0\n" + "".join(f"{k} = {v} [x]\n" for k, v in OMM.items()),
}


def horizons(
    figures=CERES,
    layout="csv",
    units="AU-D",
    frame="Ecliptic of J2000.0",
    target="1 Ceres (A801 AA)",
    centre="Sun (10)",
    gm="2.9591220828411951E-04 au^3/d^2",
):
    """A table of one date. The other layouts are "labelled" and "bare"."""
    numbers = {key: f"{value: .15E}" for key, value in figures.items()}
    when = "A.D. 2022-Jun-10 00:00:00.0000"
    if layout == "csv":
        columns = f"JDTDB, Calendar Date (TDB), {', '.join(numbers)},"
        rows = f"2459740.500000000, {when}, {', '.join(numbers.values())},"
    else:
        cells = [f"{k:<2}={v}" if layout == "labelled" else v for k, v in numbers.items()]
        columns = f"JDTDB\n   {'  '.join(numbers)}"
        rows = f"2459740.500000000 = {when} TDB\n {' '.join(cells[:3])}\n {' '.join(cells[3:])}"
    kind = "osculating elements" if "EC" in figures else "cartesian states"
    return f"""{STARS}
Target body name: {target}    {{source: test}}
Center body name: {centre}    {{source: test}}
Center-site name: BODY CENTER
Keplerian GM    : {gm}
Output units    : {units}
Output type     : GEOMETRIC {kind}
Reference frame : {frame}
{STARS}
{columns}
{STARS}
$$SOE
{rows}
$$EOE
"""


def vectors(*state):
    return dict(zip(CERES, state, strict=True))


# Tables for other kinds of object, in km and s. The figures are invented.
def _table(target, centre, *state):
    return horizons(vectors(*state), units="KM-S", target=target, centre=centre)


KINDS = {
    "near-Earth": _table("(2099 AB1)", "Sun (10)", 1.4e8, 6e7, 5e6, -12, 26, 1.5),
    "comet": _table("C/2099 A1 (Test)", "Sun (10)", 6e8, -2e8, 4e8, -15.5, 1, -9.5),
    "leaving": _table("Probe (spacecraft) (-99)", "Sun (10)", -4e9, -1.8e10, 1.3e10, -2, -13, 10),
    "interstellar": _table("9I/Test", "Sun (10)", 5e8, 1e8, -1e8, -44, -20, 12),
    "inner": _table("(2099 AV2)", "Sun (10)", 7e7, 0, 0, 0, 45, 12),
    "far": _table("Pluto (999)", "Sun (10)", 2.3e9, -4.6e9, -1.8e8, 5, 1.2, -1.6),
    "moon": _table("Amalthea (505)", "Jupiter (599)", 181e3, 0, 0, 0, 26.4, 1),
    "lunar": _table("Orbiter (spacecraft) (-85)", "Moon (301)", 1830, 0, 0, 0, 0.1, 1.63),
    "planet": _table("Mars (499)", "Sun (10)", 1.6e8, -1.3e8, -6.7e6, 16.2, 20.8, 0.04),
    "home": _table("Earth (399)", "Sun (10)", -2.97e7, -1.489e8, 0, 28.7, -5.9, 0),
    "the Moon": _table("Moon (301)", "Earth (399)", -3.7e5, -7e4, 2e4, 0.2, -1.01, -0.06),
}
