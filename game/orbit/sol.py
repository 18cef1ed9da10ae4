"""Constants of the solar system, in SI units.

G is CODATA 2018's. Gravitational parameters are IAU 2009's and radii are mean radii, but for
R_JUPITER, which is the equatorial radius that exoplanet tables use as a unit. Masses are mu / G.
"""

G = 6.6743e-11
AU = 149_597_870_700.0
DAY = 86_400.0
YEAR = 365.25 * DAY

MU_SUN = 1.32712442099e20
MU_MERCURY = 2.203209e13
MU_VENUS = 3.24858592e14
MU_EARTH = 3.986004418e14
MU_MOON = 4.90279981e12
MU_MARS = 4.28283744e13
MU_JUPITER = 1.2671276253e17  # with its moons
MU_SATURN = 3.79312077e16
MU_URANUS = 5.7939393e15
MU_NEPTUNE = 6.836527100580397e15  # with its moons

M_SUN = MU_SUN / G
M_EARTH = MU_EARTH / G
M_MOON = MU_MOON / G
M_JUPITER = MU_JUPITER / G

R_SUN = 695_700e3
R_EARTH = 6_371e3
R_MOON = 1_737.4e3
R_JUPITER = 71_492e3
