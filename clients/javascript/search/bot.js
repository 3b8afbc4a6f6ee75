import { run } from "./arena/connection.js";
import { State } from "./arena/native.js";

const WIN = 100_000;
const INFINITY = 100 * WIN;
const MAX_DEPTH = 30;
/** The most that one decision looks at. Raise it to use more of a long clock. */
const MAX_POSITIONS = 200_000;
/** How many answers of the other seat to try, where both decide at once. */
const GUESSES = 20;
/** The most random matches for one decision, in a game that is not built in. */
const MAX_PLAYOUTS = 200;

/** One instance plays one match. */
class MyBot {
  /**
   * Returns the action to play, or "forfeit" to resign.
   * @param {import("./arena/player.js").Turn} turn
   */
  async act(turn) {
    if (turn.legalActions.length === 1) return turn.legalActions[0];
    const state = State.imagine(turn);
    if (state === null) return byPlayouts(turn);
    const search = new Search(turn, state);
    const isSecret = state.mover === null;
    return state.spell(isSecret ? search.chooseInSecret() : search.deepen());
  }
}

/** Says when to stop thinking. It leaves room for later turns and for a busy machine. */
class Budget {
  constructor(turn) {
    const parts = turn.match.timeControl?.perMove ? 3 : 30;
    this.turn = turn;
    this.reserve =
      turn.timeLeft === null ? null : turn.timeLeft * (1 - 1 / parts);
  }

  get isSpent() {
    return this.reserve !== null && this.turn.timeLeft <= this.reserve;
  }
}

/** Alpha-beta search for one decision, in one guess at whatever is hidden. */
class Search {
  killers = new Array(MAX_DEPTH).fill(0);
  positions = 0;
  stopped = false;

  /**
   * @param {import("./arena/player.js").Turn} turn
   * @param {State} state
   */
  constructor(turn, state) {
    this.turn = turn;
    this.seat = turn.seat;
    this.budget = new Budget(turn);
    this.state = state;
    this.isInfiltrate = state.game === "infiltrate";
    this.needsPieces = state.game !== "ambush";
    this.facts = state.facts();
    this.homes = state.pieces().filter(({ kind }) => kind === "home");
    // Equals are chosen between at random.
    this.actions = shuffled(turn.legalActions, turn).map((text) =>
      state.action(text),
    );
  }

  /** How good the position is for this bot. Write a better one for your game. */
  evaluate() {
    const { state } = this;
    let value = 0;
    for (let seat = 0; seat < state.seats; seat++) {
      value += WIN * (state.rank(seat) - state.rank(this.seat));
      value += 100 * (state.score(this.seat) - state.score(seat));
    }
    if (!state.isOver && this.needsPieces) {
      for (const piece of state.pieces()) {
        if (piece.seat === this.seat) value += this.worth(piece);
        else value -= this.worth(piece);
      }
    }
    return value;
  }

  /** What a piece is worth to its own seat. */
  worth(piece) {
    if (piece.kind === "ball") return 60 - 5 * this.rowsToGo(piece);
    if (piece.kind !== "pyramid") return 0;
    if (!this.isInfiltrate) {
      return 20 + piece.size * (12 - this.stepsToAHome(piece));
    }
    if (!piece.isTop) return 0;
    const gained = 5 - this.rowsToGo(piece);
    return piece.size === 1 ? 3 + gained : 10 + 2 * gained * gained;
  }

  rowsToGo(piece) {
    return Math.abs(this.facts.goalRow[piece.seat] - piece.row);
  }

  stepsToAHome(piece) {
    let least = 10;
    for (const home of this.homes) {
      if (home.seat === piece.seat) continue;
      const q = home.column - piece.column;
      const r = home.row - piece.row;
      least = Math.min(
        least,
        Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r)),
      );
    }
    return least;
  }

  /** Looks one decision deeper each time, until the budget is spent. */
  deepen() {
    const { actions } = this;
    let [depth, best] = [0, 0];
    for (
      ;
      depth < MAX_DEPTH && !this.stopped && Math.abs(best) < WIN;
      depth++
    ) {
      let floor = -INFINITY;
      for (let place = 0; place < actions.length; place++) {
        const value = this.valueAfter(actions[place], depth, floor, INFINITY);
        if (!this.stopped && value > floor) {
          best = floor = value;
          // The best goes first, so that the next depth tries it first.
          actions.unshift(...actions.splice(place, 1));
        }
      }
    }
    this.turn.note(`depth ${depth}`, best);
    return actions[0];
  }

  /** What an action is worth if all the other seats play against this one. */
  valueAfter(action, depth, floor, ceiling) {
    // Reading the clock costs more than a move.
    if (++this.positions % 256 === 0) {
      this.stopped ||= this.positions > MAX_POSITIONS || this.budget.isSpent;
    }
    const { state } = this;
    state.play(action);
    const value =
      this.stopped || depth === 0 || state.mover === null
        ? this.evaluate() * (state.isOver ? 1 + depth : 1) // A quick win is the best.
        : this.search(depth, floor, ceiling);
    state.undo();
    return value;
  }

  search(depth, floor, ceiling) {
    const { mover } = this.state;
    const replies = this.state.legalActions(mover);
    // Trying every space to remove after a capture would hide the recapture.
    if (this.homes.length > 0 && this.state.facts().phase === "follow-up") {
      return this.valueAfter(replies[0], depth, floor, ceiling);
    }
    // What ended the last search at this depth may well end this one.
    const killer = replies.indexOf(this.killers[depth]);
    if (killer > 0)
      [replies[0], replies[killer]] = [replies[killer], replies[0]];
    for (const reply of replies) {
      const value = this.valueAfter(reply, depth - 1, floor, ceiling);
      if (mover === this.seat) floor = Math.max(floor, value);
      else ceiling = Math.min(ceiling, value);
      if (floor >= ceiling) {
        this.killers[depth] = reply;
        break;
      }
    }
    return mover === this.seat ? floor : ceiling;
  }

  /** The action that does best against some random answers of the other seat. */
  chooseInSecret() {
    const { state, seat, actions } = this;
    if (this.isInfiltrate) return state.action("SSSSMMMML");
    const totals = actions.map(() => 0);
    for (let guess = 0; guess < GUESSES && !this.budget.isSpent; guess++) {
      const answer = state.randomAction(1 - seat, this.turn.random());
      actions.forEach((action, place) => {
        if (seat === 0) state.playBoth(action, answer);
        else state.playBoth(answer, action);
        totals[place] += this.evaluate();
        state.undo();
      });
    }
    return actions[totals.indexOf(Math.max(...totals))];
  }
}

/**
 * For a game that is not built in: the action that wins most random matches.
 * @param {import("./arena/player.js").Turn} turn
 */
async function byPlayouts(turn) {
  const budget = new Budget(turn);
  // Some games with secrets can't be imagined.
  const guesses = await turn.rules
    .imagine(1)
    .catch((refusal) => turn.note(refusal.message));
  if (!guesses) return shuffled(turn.legalActions, turn)[0];
  const moves = shuffled(await turn.rules.expand(guesses[0]), turn);
  const points = moves.map(() => 0);
  for (let played = 0; played < MAX_PLAYOUTS && !budget.isSpent; played++) {
    const place = played % moves.length;
    const [outcome] = await turn.rules.playouts([moves[place]], 1, 200);
    points[place] += outcome.points[turn.seat] - 0.5;
  }
  return moves[points.indexOf(Math.max(...points))].action;
}

function shuffled(items, turn) {
  return items
    .map((item) => ({ item, lot: turn.random() }))
    .sort((a, b) => a.lot - b.lot)
    .map(({ item }) => item);
}

await run(MyBot);
