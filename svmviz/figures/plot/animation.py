"""Play, Pause and a slider for a Plotly figure that has frames."""

from typing import Any

BUTTONS_WIDTH = 135  # in pixels, since the buttons do not shrink with the figure


def transport(steps: list[str], play: str = "Play", pause: str = "Pause") -> dict[str, Any]:
    """`steps` are the names of the frames. The slider rests on the last."""

    def go_to(label: str, frames: list[str] | list[None] | None, wait: int) -> dict[str, Any]:
        timing = {"frame": {"duration": wait, "redraw": True}, "transition": {"duration": 0}}
        return {
            "label": label,
            "method": "animate",
            "args": [frames, timing | {"mode": "immediate"}],
        }

    buttons = [go_to(play, None, 120), go_to(pause, [None], 0)]
    corner = {"x": 0, "y": -0.2, "xanchor": "left", "yanchor": "top"}
    slider = {
        "steps": [go_to(step, [step], 0) for step in steps],
        "active": len(steps) - 1,
        "currentvalue": {"prefix": "Step "},
    }
    return {
        "updatemenus": [{"type": "buttons", "direction": "left", "buttons": buttons} | corner],
        "sliders": [slider | {"x": 0, "len": 1, "y": -0.13, "pad": {"l": BUTTONS_WIDTH, "t": 20}}],
    }
