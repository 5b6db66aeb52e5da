"""The types of `game_state`, `map_info` and `catalog`. docs/observations.md describes their keys.

Positions are in cells, and times in game loops. Keys in a `total=False` class may be missing.
"""

from typing import Literal, TypedDict

from pylon_gym._layout import Array


class Point(TypedDict):
    x: float
    y: float


class QueueEntry(TypedDict):
    type: str
    progress: float


class _Located(Point):
    tag: int
    type: str


class Entity(_Located, total=False):
    """A remembered building has only `last_seen_loop` of these, and a rock or a tower only `health`, while in sight."""

    health: float
    max_health: float
    shields: float
    energy: float
    progress: float
    buffs: list[str]
    is_hallucination: bool
    passengers: list[int]
    larvae: int
    order: str
    queue: list[QueueEntry]
    powered: bool
    last_seen_loop: int


class _Deposit(Point):
    tag: int
    kind: Literal["minerals", "gas"]


class Resource(_Deposit, total=False):
    amount: int


class Area(Point):
    type: str
    radius: float
    is_own: bool


class GameState(TypedDict):
    loop: int
    player: int
    race: Literal["protoss", "terran", "zerg"]
    outcome: Literal["playing", "win", "loss", "draw"]
    minerals: int
    gas: int
    supply_used: float
    supply_cap: int
    upgrades: list[str]
    units: list[Entity]
    buildings: list[Entity]
    enemy_units: list[Entity]
    enemy_buildings: list[Entity]
    resources: list[Resource]
    neutrals: list[Entity]
    areas: list[Area]
    radar_contacts: list[Point]


class Base(Point):
    resources: list[int]
    is_obstructed: bool


class MapInfo(TypedDict):
    name: str
    width: int
    height: int
    walkable: Array
    """The three grids are indexed as `[y, x]`."""
    buildable: Array
    cliff_levels: Array
    bases: list[Base]
    start: int | None
    enemy_starts: list[int]


class Purchase(TypedDict):
    how: str | None
    made_by: str | None
    requires: list[str]
    minerals: int
    gas: int
    loops: int


class Weapon(TypedDict):
    targets: Literal["ground", "air", "any"]
    damage: float
    hits: int
    bonus: dict[str, float]
    range: float
    cooldown_loops: float


class UnitFigures(Purchase):
    race: str | None
    count: int
    supply: float
    supply_provided: int
    health: float
    shields: float
    armor: float
    max_energy: float
    speed: float
    sight: float
    radius: float
    footprint: int
    is_flying: bool
    attributes: list[str]
    weapons: list[Weapon]
    abilities: list[str]


class AbilityFigures(TypedDict):
    aim: Literal["none", "self", "point", "unit"]
    energy: float
    range: float | None
    cooldown_loops: float | None


class Catalog(TypedDict):
    units: dict[str, UnitFigures]
    upgrades: dict[str, Purchase]
    abilities: dict[str, AbilityFigures]
