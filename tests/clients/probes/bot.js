// Does what its first legal action says, to show what the kit has given it.

import { run } from "./arena/connection.js";

const SEEN = {
  AmbushObservation: (seen) => seen.stacks[0].square,
  CaptureTheFlagObservation: (seen) => seen.players[0].pyramids[0].space,
  InfiltrateObservation: (seen) => seen.stacks[0].square,
  MartianStrategoObservation: (seen) => seen.nests[0].square,
  PyramidBallObservation: (seen) => seen.pause.programs[0].action,
};

class Probe {
  turns = 0;

  async act({ legalActions, observation, history, random, timeLeft }) {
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
    }
    throw new Error("out of ideas");
  }
}

await run(Probe);
