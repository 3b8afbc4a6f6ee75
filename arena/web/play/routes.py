"""The routes for playing. They run on the referees' loop, and leave all drawing to threads."""

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from arena.config.games import lookahead_fault
from arena.model.text import printable
from arena.web import rules
from arena.web.parameters import fields_in, number_in
from arena.web.play import shown
from arena.web.play.game import HumanGame
from arena.web.play.games import Full, HumanGames
from arena.web.play.opponents import OfferedBot, Opponent
from arena.web.play.position import Position, position_in
from arena.web.site import site_of
from referee.game import FORFEIT, IllegalAction
from referee.registry import UnknownGame, load_game

_STALE = "that decision is no longer open"
_GONE = "This game is no longer here. Games are not stored."
_WAIT = "They were started in other browsers, so try again in a few minutes."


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
    """The form, with the choices that its address names."""
    asked, opponents, position = request.query_params, _opponents(request), None
    if "match" in asked:
        move = number_in(request, "move") or 0
        position = position_in(request.app.state.results, asked["match"], move)
    cards = (
        [rules.card(position.game.id, position.picture)]
        if position
        else rules.cards(request.app.state.results.games())
    )
    card = next((card for card in cards if card.game == asked.get("game")), cards[0])
    opponent, seat = _suggested(opponents, position)
    if lookahead_fault(opponents[opponent].entrant, card.game, {}):
        opponent = "random"
    seats = {str(n): n for n in (position.seats if position else range(card.box.rules.seats))}
    chosen = {
        "game": card.game,
        "opponent": asked["opponent"] if asked.get("opponent") in opponents else opponent,
        "seat": seats.get(asked.get("seat", ""), seat),
    }
    found = map(_human_games(request).find, _started_by(request))
    open_games = [game for game in found if game and game.is_open]
    context = {"cards": cards, "chosen": chosen, "opponents": opponents, "position": position}
    return HTMLResponse(
        site_of(request).render("play.html", "play.html", open_games=open_games, **context)
    )


def _suggested(opponents: dict[str, Opponent], position: Position | None) -> tuple[str, int]:
    """An opponent and a seat. One's own bot comes first, and keeps the seat that it had."""
    own = [name for name, opponent in opponents.items() if isinstance(opponent, OfferedBot)]
    if position is None:
        return next(iter(own), "greedy"), 0
    opponent = next((name for name in own if name in position.bots), next(iter(own), "greedy"))
    return opponent, min(position.seats, key=lambda seat: position.bots[seat] == opponent)


async def start(request: Request) -> Response:
    kinds = {"game": str, "opponent": str, "seat": int, "match": str, "move": int}
    game_id, name, seat, match, move = await fields_in(request, "match", "move", **kinds)
    try:
        game, position = load_game(game_id), None
    except UnknownGame as error:
        raise HTTPException(400, str(error)) from None
    if match is not None:
        position = await run_in_threadpool(position_in, request.app.state.results, match, move or 0)
        game = position.game
    if name not in (opponents := _opponents(request)):
        raise HTTPException(400, f"The opponent must be one of {', '.join(opponents)}.")
    opponent = opponents[name].entrant
    if opponent.games and game.id not in opponent.games:
        raise HTTPException(400, f"{name} plays only {', '.join(sorted(opponent.games))}.")
    if why := lookahead_fault(opponent, game.id, game.options):
        raise HTTPException(400, f"{why}.")
    if seat not in range(game.seats):
        raise HTTPException(400, f"{game.id} has seats 0 to {game.seats - 1}.")
    if position and seat not in position.seats:
        raise HTTPException(400, f"Seat {seat} had forfeited by then. Choose another.")
    games = _human_games(request)
    own = [id for id in _started_by(request) if (found := games.find(id)) and found.is_open]
    try:
        started = games.start(game, opponents[name], seat, position)
    except Full as error:
        advice = "Finish or resign one of yours, at the top of this page." if own else _WAIT
        raise HTTPException(429, f"{error} {advice}") from None
    response = JSONResponse({"page": f"play/{started.id}.html"}, 201)
    # Whoever has a game's address can move in it, so each browser is told only of its own.
    ids = ".".join([*own, started.id])
    response.set_cookie(_cookie(request), ids, path=None, httponly=True, samesite="strict")
    return response


async def page(request: Request) -> Response:
    game, site = _game(request), await run_in_threadpool(site_of, request)
    again: dict[str, object] = {"game": game.match.game.id}
    again |= {"opponent": game.opponent, "seat": game.seat}
    if game.position:
        again |= {"match": game.position.match, "move": len(game.position.actions)}
    path = f"play/{game.id}.html"
    return HTMLResponse(await run_in_threadpool(shown.page, site, path, game.so_far(), again))


async def update(request: Request) -> Response:
    if (game := _human_games(request).find(request.path_params["id"])) is None:
        return JSONResponse({"error": _GONE, "gone": True}, 404)
    so_far, since = game.so_far(), number_in(request, "since")
    return JSONResponse(await run_in_threadpool(shown.update, so_far, since))


async def preview(request: Request) -> Response:
    game, action = await _answer(request)
    if game is None:
        return JSONResponse({"refusal": _STALE})
    return JSONResponse(await run_in_threadpool(shown.preview, game.so_far(), action))


async def act(request: Request) -> Response:
    """A person's illegal action is refused with its reason. Only a bot forfeits for one."""
    game, action = await _answer(request)
    if action == FORFEIT:
        _game(request).resign()
        return JSONResponse({})
    if game is None:
        return JSONResponse({"refusal": _STALE})
    try:
        game.match.game.check(game.match.state, game.seat, action)
    except IllegalAction as refusal:
        return JSONResponse({"refusal": str(refusal)})
    game.answer(action)
    return JSONResponse({})


async def _answer(request: Request) -> tuple[HumanGame | None, str]:
    """The action in a request; and its game, unless the prompt that it answers has passed."""
    prompt_id, action = await fields_in(request, prompt=int, action=str)
    game = _game(request)
    prompt = game.so_far().prompt
    is_owed = prompt is not None and prompt.prompt_id == prompt_id
    return game if is_owed else None, printable(action)


def _human_games(request: Request) -> HumanGames:
    games: HumanGames = request.app.state.human_games
    return games


def _game(request: Request) -> HumanGame:
    if game := _human_games(request).find(request.path_params["id"]):
        return game
    raise HTTPException(404, _GONE)


def _opponents(request: Request) -> dict[str, Opponent]:
    opponents: dict[str, Opponent] = request.app.state.opponents
    return opponents


def _cookie(request: Request) -> str:
    """Servers on one host share their cookies, so each has a name of its own."""
    return f"games-{request.scope['server'][1]}"


def _started_by(request: Request) -> list[str]:
    return list(dict.fromkeys(request.cookies.get(_cookie(request), "").split(".")))
