"""What the person's browser is told of their game. Until the end, that is their seat's view."""

from collections.abc import Mapping
from typing import Any

from arena.results.show import verdict
from arena.web.frames import Json, ReplayFrames
from arena.web.play.game import GameSoFar
from arena.web.site import Site
from pyramidarena.v1 import referee_pb2 as pb
from referee.drawing import Drawing
from referee.game import IllegalAction


def page(site: Site, path: str, so_far: GameSoFar, again: Mapping[str, object]) -> str:
    """`again` has the choices that would start the same game."""
    frames, seat = _frames(so_far), so_far.seat
    show = frames.views({"you": [seat]})
    if (so_far.record or so_far.ending) and frames.has_secrets:
        show = frames.all_views() | {"view": str(seat)}
    return site.render(
        "play_match.html",
        path,
        game=so_far.game.id,
        names=so_far.names,
        opponent=again["opponent"],
        again=again,
        legend=frames.drawing(()).legend,
        show=show | _status(frames, so_far),
    )


def update(so_far: GameSoFar, since: int | None) -> Json:
    """What has happened after `since` actions, and what the person is asked."""
    frames = _frames(so_far)
    return frames.views({"you": [so_far.seat]}, since) | _status(frames, so_far)


def preview(so_far: GameSoFar, action: str) -> Json:
    """The board with a draft action on it, or why that action is not legal."""
    frames, seat = _frames(so_far), so_far.seat
    try:
        so_far.game.check(frames.state, seat, action)
    except IllegalAction as refusal:
        return {"refusal": str(refusal)}
    picture = frames.drawing([seat]).preview(frames.state, seat, action)
    is_about_plan = picture.note != frames.latest([seat]).note
    return {"parts": picture.parts, "note": picture.note if is_about_plan else ""}


def _frames(so_far: GameSoFar) -> ReplayFrames:
    return ReplayFrames(so_far.game, so_far.names, so_far.actions, resigned=[so_far.seat])


def _status(frames: ReplayFrames, so_far: GameSoFar) -> Json:
    drawing = frames.drawing([so_far.seat])
    prompt = so_far.prompt and _question(drawing, frames.state, so_far.seat, so_far.prompt)
    end = {"ending": _ending(frames, so_far), "errors": so_far.errors}
    return {"played": len(so_far.actions), "prompt": prompt} | end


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


def _ending(frames: ReplayFrames, so_far: GameSoFar) -> list[str]:
    """How it ended, in sentences; none while it goes on."""
    if (record := so_far.record) and not so_far.ending:
        words = verdict(so_far.names, record.ranks)
        lines = ["A draw" if words == "draw" else words]
        for forfeit in record.forfeits:
            how = "resigned" if forfeit.reason == "resigned" else f"forfeited ({forfeit.reason})"
            lines.append(f"{so_far.names[forfeit.seat]} {how}.")
        return [*lines, *filter(None, [frames.ending()])]
    return list(so_far.ending)
