import { run } from "./arena/connection.js";

/** How many of the best-looking actions are tried against every reply. */
const CANDIDATES = 8;

/** One instance plays one match, and looks two actions ahead. */
class MyBot {
  /**
   * Returns the action to play, or "forfeit" to resign.
   * @param {import("./arena/player.js").Turn} turn
   */
  async act(turn) {
    // Stop early once a twentieth of the clock is spent.
    const reserve = turn.timeLeft === null ? null : 0.95 * turn.timeLeft;

    // One guess at what is hidden. More would be steadier.
    const [position] = await turn.rules.imagine(1);
    // The best-looking first, and equals in a random order.
    const moves = (await turn.rules.expand(position))
      .map((move) => ({ ...move, lot: turn.random() }))
      .sort((a, b) => b.value - a.value || a.lot - b.lot);

    let best = moves[0];
    let tried = 0;
    for (const move of moves.slice(0, CANDIDATES)) {
      if (reserve !== null && turn.timeLeft < reserve) break;
      const value = await afterReply(turn, move);
      if (tried === 0 || value > best.value) best = { ...move, value };
      tried += 1;
    }
    turn.note(`tried ${tried} of ${moves.length} actions`, best.value);
    return best.action;
  }
}

/**
 * A position's value once the next seat has done its best.
 * `value` is the built-in bots' opinion. To form your own, use `turn.rules.observe`.
 * @param {import("./arena/player.js").Turn} turn
 * @param {import("./arena/rules.js").Position} position
 */
async function afterReply(turn, position) {
  if (position.toAct.length === 0) return position.value;
  const replies = await turn.rules.expand(position);
  const values = replies.map(({ value }) => value);
  const isOurs = position.toAct[0] === turn.seat;
  return isOurs ? Math.max(...values) : Math.min(...values);
}

await run(MyBot);
