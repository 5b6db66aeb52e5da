"""The units of a fight as SMAC shows them, and SMAC's heuristic, which plays from them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pylon_gym._layout import Array

MARINE, MARAUDER, MEDIVAC = 48, 51, 54
COLOSSUS, ZEALOT, STALKER = 4, 73, 74
BANELING, ZERGLING, HYDRALISK = 9, 105, 107

_NO_OP, _NORTH, _SOUTH, _EAST, _WEST = 0, 2, 3, 4, 5


@dataclass(frozen=True)
class Point:
    x: float
    y: float


@dataclass(frozen=True)
class Unit:
    """It has the names of the game's raw API. `owner` is 1 for an ally and 2 for an enemy."""

    tag: int
    owner: int
    unit_type: int
    pos: Point
    radius: float
    health: float
    health_max: float
    shield: float
    shield_max: float
    energy: float
    energy_max: float
    weapon_cooldown: float
    sight_range: float
    shoot_range: float

    def distance_to(self, other: "Unit") -> float:
        return math.hypot(other.pos.x - self.pos.x, other.pos.y - self.pos.y)


class UnitTable:
    """One episode's units, allies first. As in SMAC, a dead one keeps its last figures, but has no health."""

    def __init__(self, fields: Sequence[str], rows: Array, allies: int) -> None:
        self._fields = fields
        self._health = fields.index("health")
        self._rows = rows.copy()
        self._allies = allies

    def update(self, rows: Array) -> None:
        np.copyto(self._rows, rows, where=rows[:, [self._health]] > 0)
        self._rows[:, self._health] = rows[:, self._health]

    def ally(self, index: int) -> Unit:
        if not 0 <= index < self._allies:
            raise KeyError(f"No agent {index}: the agents are 0 to {self._allies - 1}")
        return self._unit(index)

    def allies(self) -> list[Unit]:
        return [self._unit(row) for row in range(self._allies)]

    def enemies(self) -> list[Unit]:
        return [self._unit(row) for row in range(self._allies, len(self._rows))]

    def visibility(self) -> Array:
        """A row for each agent, and a column for each unit. Two allies go by the sight of the first."""
        units = self.allies() + self.enemies()
        seen = np.zeros((self._allies, len(units)), bool)
        for i, agent in enumerate(units[: self._allies]):
            for j, other in enumerate(units[i + 1 :], i + 1):
                seen[i, j] = agent.health > 0 and other.health > 0 and agent.distance_to(other) < agent.sight_range
        seen[:, : self._allies] |= seen[:, : self._allies].T
        return seen

    def _unit(self, row: int) -> Unit:
        figures = dict(zip(self._fields, self._rows[row].tolist(), strict=True))
        return Unit(
            tag=row + 1,
            owner=1 if row < self._allies else 2,
            unit_type=int(figures["type"]),
            pos=Point(figures["x"], figures["y"]),
            radius=figures["radius"],
            health=figures["health"],
            health_max=figures["maxHealth"],
            shield=figures["shields"],
            shield_max=figures["maxShields"],
            energy=figures["energy"],
            energy_max=figures["maxEnergy"],
            weapon_cooldown=figures["cooldown"],
            sight_range=figures["sightRange"],
            shoot_range=figures["shootRange"],
        )


class Heuristic:
    """For one episode. Each agent stays on the nearest enemy until that dies, and a Medivac on the nearest patient."""

    def __init__(self, first_target: int, keeps_to_masks: bool) -> None:
        self._first_target = first_target
        self._keeps_to_masks = keeps_to_masks
        self._targets: dict[int, int] = {}

    def actions(self, table: UnitTable, masks: Array) -> list[int]:
        allies, enemies = table.allies(), table.enemies()
        patients = {i: u for i, u in enumerate(allies) if 0 < u.health < u.health_max and u.unit_type != MEDIVAC}
        victims = {i: u for i, u in enumerate(enemies) if u.health > 0}
        return [
            self._action(agent, unit, patients if unit.unit_type == MEDIVAC else victims, masks[agent])
            for agent, unit in enumerate(allies)
        ]

    def _action(self, agent: int, unit: Unit, candidates: dict[int, Unit], mask: Array) -> int:
        if unit.health == 0 or not candidates:
            self._targets.pop(agent, None)
            return _NO_OP
        if self._targets.get(agent) not in candidates:
            self._targets[agent] = min(candidates, key=lambda i: unit.distance_to(candidates[i]))
        action = self._first_target + self._targets[agent]
        if mask[action] or not self._keeps_to_masks:
            return action
        goal = candidates[self._targets[agent]].pos
        dx, dy = goal.x - unit.pos.x, goal.y - unit.pos.y
        if abs(dx) > abs(dy):
            return _EAST if dx > 0 else _WEST
        return _NORTH if dy > 0 else _SOUTH
