"""What the person's browser is told of their game. Until the end, that is their seat's view."""

from typing import Any

from arena.tools.show import verdict
from arena.web.frames import Json, ReplayFrames
from arena.web.play.game import Moment
from arena.web.site import Site
from pyramidarena.v1 import referee_pb2 as pb
from referee.drawing import Drawing
from referee.game import IllegalAction


def page(path: str, moment: Moment, opponent: str) -> str:
    film = _film(moment)
    show = film.in_hindsight() if moment.record else film.shown_to({"you": [moment.seat]})
    return Site().render(
        "play_match.html",
        path,
        game=moment.game.id,
        names=moment.names,
        seat=moment.seat,
        opponent=opponent,
        legend=film.drawing(()).legend,
        show=show | _situation(film, moment),
    )


def news(moment: Moment, since: int | None) -> Json:
    """What has happened after `since` actions, and what the person is asked."""
    film = _film(moment)
    return film.shown_to({"you": [moment.seat]}, since) | _situation(film, moment)


def preview(moment: Moment, action: str) -> Json:
    """The board with a draft action on it, or why that action is not legal."""
    film = _film(moment)
    try:
        moment.game.check(film.state, moment.seat, action)
    except IllegalAction as refusal:
        return {"refusal": str(refusal)}
    return {"parts": film.drawing([moment.seat]).preview(film.state, moment.seat, action).parts}


def _film(moment: Moment) -> ReplayFrames:
    return ReplayFrames(moment.game, moment.names, moment.actions)


def _situation(film: ReplayFrames, moment: Moment) -> Json:
    drawing = film.drawing([moment.seat])
    prompt = moment.prompt and _question(drawing, film.state, moment.seat, moment.prompt)
    return {"played": len(moment.actions), "prompt": prompt, "ending": _ending(moment)}


def _question(drawing: Drawing[Any], state: Any, seat: int, prompt: pb.Prompt) -> Json:
    if form := drawing.form(state, seat):
        # As pairs, since JavaScript would reorder an object's keys.
        fields = [field._asdict() | {"choices": list(field.choices.items())} for field in form]
        return {"id": prompt.prompt_id, "form": fields}
    options = [{"action": a, "clicks": drawing.clicks(state, a)} for a in prompt.legal_actions]
    return {"id": prompt.prompt_id, "options": options, "spots": drawing.spots()}


def _ending(moment: Moment) -> list[str]:
    """How it ended, in sentences; none while it goes on."""
    if record := moment.record:
        words = verdict(moment.names, record.ranks)
        lines = ["A draw" if words == "draw" else words]
        for forfeit in record.forfeits:
            how = "resigned" if forfeit.reason == "resigned" else f"forfeited ({forfeit.reason})"
            lines.append(f"{moment.names[forfeit.seat]} {how}.")
        return lines
    why = moment.closed_because
    return ["This game was closed", f"The reason: {why}."] if why else []
