"""The render modes that every environment class offers."""

from typing import Any

RENDER_MODES = ["rgb_array", "ansi"]
_FRAMES_PER_SECOND = 15


def render_metadata() -> dict[str, Any]:
    return {"render_modes": list(RENDER_MODES), "render_fps": _FRAMES_PER_SECOND}


def check_render_mode(render_mode: str | None) -> None:
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise ValueError(f"render_mode is None or one of {', '.join(RENDER_MODES)}, not {render_mode!r}")
