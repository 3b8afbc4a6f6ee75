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
        Route("/play/{id}.html", page),
        Route("/play/{id}.json", update),
        Route("/play/{id}/preview", preview, methods=["POST"]),
        Route("/play/{id}/action", act, methods=["POST"]),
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
        started = _human_games(request).start(game, opponent, seat)
    except Full as error:
        raise HTTPException(429, str(error)) from None
    return JSONResponse({"page": f"play/{started.id}.html"}, 201)


async def page(request: Request) -> Response:
    game = _game(request)
    path = f"play/{game.id}.html"
    return HTMLResponse(await run_in_threadpool(shown.page, path, game.snapshot(), game.opponent))


async def update(request: Request) -> Response:
    snapshot, since = _game(request).snapshot(), number_in(request, "since")
    return JSONResponse(await run_in_threadpool(shown.update, snapshot, since))


async def preview(request: Request) -> Response:
    game, action = await _answer(request)
    if game is None:
        return JSONResponse({"refusal": _STALE})
    return JSONResponse(await run_in_threadpool(shown.preview, game.snapshot(), action))


async def act(request: Request) -> Response:
    """A person's illegal action is refused with its reason. Only a bot forfeits for one."""
    game, action = await _answer(request)
    if game is None:
        return JSONResponse({"refusal": _STALE})
    try:
        if action != FORFEIT:
            game.match.game.check(game.match.state, game.seat, action)
    except IllegalAction as refusal:
        return JSONResponse({"refusal": str(refusal)})
    game.answer(action)
    return JSONResponse({})


async def _answer(request: Request) -> tuple[HumanGame | None, str]:
    """The action in a request; and its game, unless the prompt that it answers has passed."""
    prompt_id, action = await fields_in(request, prompt=int, action=str)
    game = _game(request)
    prompt = game.snapshot().prompt
    is_owed = prompt is not None and prompt.prompt_id == prompt_id
    return game if is_owed else None, printable(action)


def _human_games(request: Request) -> HumanGames:
    games: HumanGames = request.app.state.human_games
    return games


def _game(request: Request) -> HumanGame:
    if game := _human_games(request).find(request.path_params["id"]):
        return game
    raise HTTPException(404, "This game is no longer here. Games are not stored.")
