"""What the person's browser is told of their game. Until the end, that is their seat's view."""

from typing import Any

from arena.tools.show import verdict
from arena.web.frames import Json, ReplayFrames
from arena.web.play.game import Snapshot
from arena.web.site import Site
from pyramidarena.v1 import referee_pb2 as pb
from referee.drawing import Drawing
from referee.game import IllegalAction


def page(path: str, snapshot: Snapshot, opponent: str) -> str:
    frames = _frames(snapshot)
    show = frames.all_views() if snapshot.record else frames.views({"you": [snapshot.seat]})
    return Site().render(
        "play_match.html",
        path,
        game=snapshot.game.id,
        names=snapshot.names,
        seat=snapshot.seat,
        opponent=opponent,
        legend=frames.drawing(()).legend,
        show=show | _status(frames, snapshot),
    )


def update(snapshot: Snapshot, since: int | None) -> Json:
    """What has happened after `since` actions, and what the person is asked."""
    frames = _frames(snapshot)
    return frames.views({"you": [snapshot.seat]}, since) | _status(frames, snapshot)


def preview(snapshot: Snapshot, action: str) -> Json:
    """The board with a draft action on it, or why that action is not legal."""
    frames, seat = _frames(snapshot), snapshot.seat
    try:
        snapshot.game.check(frames.state, seat, action)
    except IllegalAction as refusal:
        return {"refusal": str(refusal)}
    return {"parts": frames.drawing([seat]).preview(frames.state, seat, action).parts}


def _frames(snapshot: Snapshot) -> ReplayFrames:
    return ReplayFrames(snapshot.game, snapshot.names, snapshot.actions)


def _status(frames: ReplayFrames, snapshot: Snapshot) -> Json:
    drawing = frames.drawing([snapshot.seat])
    prompt = snapshot.prompt and _question(drawing, frames.state, snapshot.seat, snapshot.prompt)
    return {"played": len(snapshot.actions), "prompt": prompt, "ending": _ending(snapshot)}


def _question(drawing: Drawing[Any], state: Any, seat: int, prompt: pb.Prompt) -> Json:
    if form := drawing.form(state, seat):
        # As pairs, since JavaScript would reorder an object's keys.
        fields = [field._asdict() | {"choices": list(field.choices.items())} for field in form]
        return {"id": prompt.prompt_id, "form": fields}
    options = [{"action": a, "clicks": drawing.clicks(state, a)} for a in prompt.legal_actions]
    return {"id": prompt.prompt_id, "options": options, "spots": drawing.spots()}


def _ending(snapshot: Snapshot) -> list[str]:
    """How it ended, in sentences; none while it goes on."""
    if record := snapshot.record:
        words = verdict(snapshot.names, record.ranks)
        lines = ["A draw" if words == "draw" else words]
        for forfeit in record.forfeits:
            how = "resigned" if forfeit.reason == "resigned" else f"forfeited ({forfeit.reason})"
            lines.append(f"{snapshot.names[forfeit.seat]} {how}.")
        return lines
    why = snapshot.closed_because
    return ["This game was closed", f"The reason: {why}."] if why else []
