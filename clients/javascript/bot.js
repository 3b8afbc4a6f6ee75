import { run } from "./arena/connection.js";

/** One instance plays one match. Give it fields for what it should remember between turns. */
class MyBot {
  /** Matches at once. Make it 1 if they share variables, or each wants its whole clock. */
  static capacity = 1024;

  /**
   * Returns the action to play, or "forfeit" to resign. It may be async.
   * @param {import("./arena/player.js").Turn} turn
   */
  act(turn) {
    // Each game has its own type of observation, described in proto/.
    const position = turn.observation;
    if (position?.type === "AmbushObservation" && position.turn === 0) {
      if (turn.legalActions.includes("S@c3")) return "S@c3";
    }
    // A game in one file has JSON.
    if (turn.game === "climb") {
      return position.roll === 1 && turn.legalActions.length > 1
        ? "push"
        : "climb";
    }
    const choice = Math.floor(turn.random() * turn.legalActions.length);
    return turn.legalActions[choice];
  }
}

await run(MyBot);
