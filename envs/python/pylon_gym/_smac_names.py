"""SMAC's and SMACv2's names for the fields of observations and of the state."""

import re
from collections import Counter
from collections.abc import Sequence

_ATTRIBUTES = {
    "cooldown": "energy/cooldown",
    "x": "rel_x",
    "y": "rel_y",
    "shields": "shield",
    "attackChance": "attack_probability",
    "healthLevel": "total_health",
    "facingX": "fov_x",
    "facingY": "fov_y",
}
_FEATURES = {
    "attackable": "shootable",
    "x": "relative_x",
    "y": "relative_y",
    "dx": "relative_x",
    "dy": "relative_y",
    "shields": "shield",
    "attackChance": "attack_prob",
    "healthLevel": "health_level",
    "facingX": "fov_x",
    "facingY": "fov_y",
}
_GROUND = {"canMove.": "move_action_", "walkable": "pathing_grid_", "height": "terrain_height_", "time": "timestep"}
_OF_A_UNIT = re.compile(r"(last\.)?(ally|enemy|other|own)(\d*)\.(.+)")


def is_type(field: str) -> bool:
    return field.startswith("is")


def fields_under(prefix: str, fields: Sequence[str]) -> list[str]:
    return [field.removeprefix(prefix) for field in fields if field.startswith(prefix)]


def attribute_names(fields: Sequence[str]) -> list[str]:
    """Of one unit's fields in the state, where the types come last."""
    plain = [_ATTRIBUTES.get(field, field) for field in fields if not is_type(field)]
    return plain + [f"type_{bit}" for bit in range(len(fields) - len(plain))]


def feature_names(fields: Sequence[str]) -> list[str]:
    """Other allies are numbered as agent 0 sees them."""
    counts: Counter[tuple[str, ...]] = Counter()

    def next_number(*series: str) -> int:
        counts[series] += 1
        return counts[series] - 1

    def name_of(field: str) -> str:
        if not (match := _OF_A_UNIT.fullmatch(field)):
            return next(field.replace(ours, theirs) for ours, theirs in _GROUND.items() if field.startswith(ours))
        last, side, index, name = match.groups()
        if side == "other":
            side, index = "ally", str(int(index) + 1)
        unit = index and f"_{index}"
        if last or name.startswith("last."):
            return f"ally_last_action{unit}_action_{next_number('last', unit)}"
        if is_type(name):
            return f"{side}_unit_type{unit}_bit_{next_number(side, unit)}"
        if side == "own" and name in ("x", "y"):
            return f"own_pos_{name}"
        return f"{side}_{_FEATURES.get(name, name)}{unit}"

    return [name_of(field) for field in fields]
