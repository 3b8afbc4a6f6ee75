"""What the person's browser is told of their game. Until the end, that is their seat's view."""

from collections.abc import Mapping
from typing import Any

from arena.results.show import verdict
from arena.web.frames import Json, ReplayFrames
from arena.web.play.game import Snapshot
from arena.web.site import Site
from pyramidarena.v1 import referee_pb2 as pb
from referee.drawing import Drawing
from referee.game import IllegalAction


def page(site: Site, path: str, snapshot: Snapshot, again: Mapping[str, object]) -> str:
    """`again` has the choices that would start the same game."""
    frames, seat = _frames(snapshot), snapshot.seat
    show = frames.views({"you": [seat]})
    if (snapshot.record or snapshot.ending) and frames.has_secrets:
        show = frames.all_views() | {"view": str(seat)}
    return site.render(
        "play_match.html",
        path,
        game=snapshot.game.id,
        names=snapshot.names,
        opponent=again["opponent"],
        again=again,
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
    picture = frames.drawing([seat]).preview(frames.state, seat, action)
    is_about_plan = picture.note != frames.latest([seat]).note
    return {"parts": picture.parts, "note": picture.note if is_about_plan else ""}


def _frames(snapshot: Snapshot) -> ReplayFrames:
    return ReplayFrames(snapshot.game, snapshot.names, snapshot.actions, resigned=[snapshot.seat])


def _status(frames: ReplayFrames, snapshot: Snapshot) -> Json:
    drawing = frames.drawing([snapshot.seat])
    prompt = snapshot.prompt and _question(drawing, frames.state, snapshot.seat, snapshot.prompt)
    end = {"ending": _ending(frames, snapshot), "errors": snapshot.errors}
    return {"played": len(snapshot.actions), "prompt": prompt} | end


def _question(drawing: Drawing[Any], state: Any, seat: int, prompt: pb.Prompt) -> Json:
    words, example = drawing.question(state, seat)
    form = drawing.form(state, seat)
    example = example or "".join(field.initial for field in form) or prompt.legal_actions[0]
    asked = {"id": prompt.prompt_id, "question": words, "example": example}
    if form:
        # As pairs, since JavaScript would reorder an object's keys.
        fields = [field._asdict() | {"choices": list(field.choices.items())} for field in form]
        return asked | {"form": fields}
    options = [{"action": a, "clicks": drawing.clicks(state, a)} for a in prompt.legal_actions]
    return asked | {"options": options, "spots": drawing.spots()}


def _ending(frames: ReplayFrames, snapshot: Snapshot) -> list[str]:
    """How it ended, in sentences; none while it goes on."""
    if (record := snapshot.record) and not snapshot.ending:
        words = verdict(snapshot.names, record.ranks)
        lines = ["A draw" if words == "draw" else words]
        for forfeit in record.forfeits:
            how = "resigned" if forfeit.reason == "resigned" else f"forfeited ({forfeit.reason})"
            lines.append(f"{snapshot.names[forfeit.seat]} {how}.")
        return [*lines, *filter(None, [frames.ending()])]
    return list(snapshot.ending)
