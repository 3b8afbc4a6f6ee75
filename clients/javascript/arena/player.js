// Turns the referee's events into calls on a bot, and its answers into events. No network.

import { inspect } from "node:util";

import seedrandom from "seedrandom";

import { unpack } from "./schemas.js";

/**
 * All that a seat knows when it owes a decision.
 * @typedef {object} Turn
 * @property {string} game The game's id, such as "ambush".
 * @property {number} seat The seat that this bot plays, counting from 0.
 * @property {import("./schemas.js").Observation | null} observation The position. It is null for a game whose schema is not in proto/.
 * @property {string[]} legalActions Never empty. Only a sample unless `prompt.legalActionsComplete`.
 * @property {{ seat: number, action: string }[]} history Every action so far, with "?" for one that is hidden.
 * @property {() => number} random Like Math.random, but seeded by the referee, so that a match can be played again.
 * @property {number | null} timeLeft The seconds on this seat's clock now, or null if the match has no clocks.
 * @property {import("../types/pyramidarena/v1/MatchStart").MatchStart__Output} match The referee's own message, with the game's options and the time control.
 * @property {import("../types/pyramidarena/v1/Prompt").Prompt__Output} prompt The referee's own message, with every seat's clock.
 */

/** Plays one match at a time. A bot's exception costs that match alone. */
export class Player {
  #Bot;
  #seat;

  constructor(Bot) {
    this.#Bot = Bot;
  }

  /** The answers to events that arrived together. */
  async handle(events) {
    const arrived = performance.now();
    const answers = [];
    let open = null; // Any earlier prompt has run out of time.
    for (const { matchStart, prompt, matchEnd, notice } of events) {
      if (matchStart) {
        this.#start(matchStart);
        answers.push({ ready: { matchId: matchStart.matchId } });
      } else if (prompt) {
        open = prompt;
        const known = this.#seat.history.slice(0, prompt.historyStart);
        this.#seat.history = known.concat(prompt.history);
      } else if (matchEnd) {
        open = null;
        this.#end(matchEnd);
      } else if (notice) {
        console.error(`Referee: ${notice.text}`);
      }
    }
    if (open) {
      const decision = await this.#decide(open, arrived);
      const { matchId, promptId } = open;
      answers.push({ reply: { matchId, promptId, ...decision } });
    }
    return answers;
  }

  #start(match) {
    this.#seat = { match, history: [], random: seedrandom(`${match.seed}`) };
    try {
      this.#seat.bot = new this.#Bot();
    } catch (error) {
      this.#seat.failure = report(error);
    }
  }

  #end({ matchId, forfeits }) {
    const own = forfeits.find(({ seat }) => seat === this.#seat?.match.seat);
    if (own) {
      const why = `(${own.reason}): ${own.detail}`;
      console.error(`Referee: you forfeited match ${matchId} ${why}`);
    }
  }

  async #decide(prompt, arrived) {
    const { bot, failure } = this.#seat;
    if (failure) return { error: failure };
    try {
      const action = await bot.act(turnOf(this.#seat, prompt, arrived));
      if (typeof action === "string") return { action };
      throw new TypeError(
        `an action is a string, but the bot returned ${inspect(action)}`,
      );
    } catch (error) {
      return { error: report(error) };
    }
  }
}

/** @returns {Turn} */
function turnOf({ match, history, random }, prompt, arrived) {
  return {
    game: match.game,
    seat: match.seat,
    observation: unpack(prompt.observation),
    legalActions: prompt.legalActions,
    history: [...history],
    random,
    match,
    prompt,
    get timeLeft() {
      if (prompt.secondsLeft.length === 0) return null;
      const spent = (performance.now() - arrived) / 1000;
      return Math.max(0, prompt.secondsLeft[match.seat] - spent);
    },
  };
}

/** Prints the stack for the log, and returns one line for the referee. */
function report(error) {
  console.error(error);
  const line = error instanceof Error ? `${error}` : inspect(error);
  // The round trip mends a surrogate pair that was cut in two.
  return Buffer.from(line.slice(0, 300)).toString();
}
