"""The routes for playing. They run on the referees' loop, and leave all drawing to threads."""

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from arena.model.settings import BUILTINS
from arena.model.text import printable
from arena.web import rules
from arena.web.parameters import fields_in, number_in
from arena.web.play import shown
from arena.web.play.game import HumanGame
from arena.web.play.games import Full, HumanGames
from arena.web.site import Site
from referee.game import FORFEIT, IllegalAction
from referee.registry import UnknownGame, game_ids, load_game

_STALE = "that decision is no longer open"


def routes() -> list[Route]:
    return [
        Route("/play.html", choose),
        Route("/play", start, methods=["POST"]),
        Route("/play/{sitting}.html", page),
        Route("/play/{sitting}.json", news),
        Route("/play/{sitting}/preview", preview, methods=["POST"]),
        Route("/play/{sitting}/action", act, methods=["POST"]),
    ]


def choose(request: Request) -> Response:
    cards = rules.cards(game_ids())
    chosen = request.query_params.get("game")
    if chosen not in [card.game for card in cards]:
        chosen = cards[0].game
    return HTMLResponse(Site().render("play.html", "play.html", cards=cards, chosen=chosen))


async def start(request: Request) -> Response:
    game_id, opponent, seat = await fields_in(request, game=str, opponent=str, seat=int)
    try:
        game = load_game(game_id)
    except UnknownGame as error:
        raise HTTPException(400, str(error)) from None
    if opponent not in BUILTINS:
        raise HTTPException(400, f"The opponent must be one of {', '.join(BUILTINS)}.")
    if seat not in range(game.seats):
        raise HTTPException(400, f"{game.id} has seats 0 to {game.seats - 1}.")
    try:
        sitting = _parlour(request).start(game, opponent, seat)
    except Full as error:
        raise HTTPException(429, str(error)) from None
    return JSONResponse({"page": f"play/{sitting.id}.html"}, 201)


async def page(request: Request) -> Response:
    sitting = _sitting(request)
    path = f"play/{sitting.id}.html"
    html = await run_in_threadpool(shown.page, path, sitting.moment(), sitting.opponent)
    return HTMLResponse(html)


async def news(request: Request) -> Response:
    moment, since = _sitting(request).moment(), number_in(request, "since")
    return JSONResponse(await run_in_threadpool(shown.news, moment, since))


async def preview(request: Request) -> Response:
    sitting, action = await _answer(request)
    if sitting is None:
        return JSONResponse({"refusal": _STALE})
    return JSONResponse(await run_in_threadpool(shown.preview, sitting.moment(), action))


async def act(request: Request) -> Response:
    """A person's slip is refused with its reason. Only a bot forfeits for one."""
    sitting, action = await _answer(request)
    if sitting is None:
        return JSONResponse({"refusal": _STALE})
    try:
        if action != FORFEIT:
            sitting.match.game.check(sitting.match.state, sitting.seat, action)
    except IllegalAction as refusal:
        return JSONResponse({"refusal": str(refusal)})
    sitting.answer(action)
    return JSONResponse({})


async def _answer(request: Request) -> tuple[HumanGame | None, str]:
    """The action in a request; and its sitting, unless the prompt that it answers has passed."""
    prompt_id, action = await fields_in(request, prompt=int, action=str)
    sitting = _sitting(request)
    prompt = sitting.moment().prompt
    is_owed = prompt is not None and prompt.prompt_id == prompt_id
    return sitting if is_owed else None, printable(action)


def _parlour(request: Request) -> HumanGames:
    parlour: HumanGames = request.app.state.parlour
    return parlour


def _sitting(request: Request) -> HumanGame:
    if sitting := _parlour(request).find(request.path_params["sitting"]):
        return sitting
    raise HTTPException(404, "This game is no longer here. Games are not stored.")
