// Does what its first legal action says, to show what the kit has given it.

import { existsSync } from "node:fs";

import { run } from "./arena/connection.js";
import { RulesError, State } from "./arena/native.js";
import { CHANCE } from "./arena/schemas.js";

const SEEN = {
  AmbushObservation: (seen) => seen.stacks[0].square,
  CaptureTheFlagObservation: (seen) => seen.players[0].pyramids[0].space,
  InfiltrateObservation: (seen) => seen.stacks[0].square,
  MartianStrategoObservation: (seen) => seen.nests[0].square,
  undefined: JSON.stringify,
  PyramidBallObservation: (seen) => seen.pause.programs[0].action,
};

async function ahead({ rules, legalActions }) {
  const guesses = await rules.imagine(3);
  const children = await rules.expand(guesses[0]);
  const after = await rules.advance(guesses[0], ...legalActions.slice(1));
  const [seen] = await rules.observe([after]);
  const [outcome] = await rules.playouts([after], 5, 2);
  return [
    guesses.length,
    guesses[0].legalActions.length,
    children.length,
    children[0].action,
    after.toAct[0],
    after.scores[1],
    Math.round(after.value),
    seen.turn,
    outcome.playouts,
    outcome.points[1],
  ].join(",");
}

function describe(turn) {
  const state = State.imagine(turn);
  if (state === null) return "not built in";
  const root = State.parse(turn.prompt.positionText, 7);
  const seat = root.mover ?? 0;
  const action = root.randomAction(seat, 8);
  const next = root.copy();
  if (root.mover !== null) next.play(action);
  else next.playBoth(action, root.randomAction(1, 9));
  const outcome = next.playouts(8, 10);
  const facts = next.facts();
  const all = [
    ...[
      state.text(1),
      root.spell(root.action(root.spell(action))),
      +root.isLegal(seat, action),
    ],
    ...[
      next.redraw(1, 11).text(),
      next.hash(),
      next.seats,
      +next.isOver,
      next.rank(1),
      next.score(1),
    ],
    ...[outcome.actions, 32 * outcome.points[1], 8 * outcome.scores[1]],
    ...[facts.turns, facts.limit, facts.inHand[1][2], facts.goalRow[0]],
  ];
  for (const p of next.pieces()) {
    const marks = [p.kind === "pyramid", p.colour === "green", p.isTop].map(
      Number,
    );
    all.push(
      [next.square(p.column, p.row), p.seat, p.size, p.height, ...marks].join(
        "",
      ),
    );
  }
  next.undo();
  if (root.mover !== null)
    all.push(next.legalActions(seat).length, next.perft(1));
  return all.join(";");
}

function misuse() {
  const [start, over] = [State.start("ambush"), State.start("ambush")];
  over.play(over.action("forfeit"));
  const calls = [
    () => State.start("chess"),
    () => State.parse("x".repeat(100_000)),
    () => start.action("é"),
    () => start.play(start.action("L@c3")),
    () => start.play(-5),
    () => start.legalActions(1),
    () => over.play(0),
    () => start.perft(99),
    () => start.play("S@c3"),
    () => start.undo(),
  ];
  return calls.map((call) => `${failure(call)};`).join("");
}

function failure(call) {
  try {
    call();
  } catch (error) {
    if (error instanceof RulesError) return error.message;
  }
}

class Probe {
  static capacity = 1024;

  turns = 0;

  async act(turn) {
    const { legalActions, observation, history, random, timeLeft, note } = turn;
    this.turns += 1;
    switch (legalActions[0]) {
      case "see":
        return observation ? SEEN[observation.type](observation) : "unknown";
      case "history":
        return history.map(({ seat, action }) => `${seat}${action},`).join("");
      case "random":
        return `${random()}`;
      case "time":
        return timeLeft === null ? "none" : `${Math.floor(timeLeft)}`;
      case "turns":
        return `${this.turns}`;
      case "note":
        note("é \\n\nsecond", 0.1);
        note("", -2.5e-7);
        note("third");
        return "noted";
      case "essay":
        note("🔺".repeat(300_000));
        return "written";
      case "wait":
        console.error("thinking");
        while (!existsSync(legalActions[1])) {
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
        }
        return "waited";
      case "describe":
        return describe(turn);
      case "misuse":
        return misuse();
      case "nap": {
        await new Promise((resolve) => setTimeout(resolve, 400));
        const after = turn.timeLeft;
        while (turn.timeLeft > after - 0.03);
        return `${Math.round(1000 * (timeLeft - after))}`;
      }
      case "given":
        note(turn.observationText, turn.parameters.greed);
        return history[0].seat === CHANCE ? "chance" : "a seat";
      case "ahead":
        return ahead(turn);
    }
    throw new Error("out of ideas");
  }
}

await run(Probe);
