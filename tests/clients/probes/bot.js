// Does what its first legal action says, to show what the kit has given it.

import { existsSync } from "node:fs";

import { run } from "./arena/connection.js";

const SEEN = {
  AmbushObservation: (seen) => seen.stacks[0].square,
  CaptureTheFlagObservation: (seen) => seen.players[0].pyramids[0].space,
  InfiltrateObservation: (seen) => seen.stacks[0].square,
  MartianStrategoObservation: (seen) => seen.nests[0].square,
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
      case "ahead":
        return ahead(turn);
    }
    throw new Error("out of ideas");
  }
}

await run(Probe);
