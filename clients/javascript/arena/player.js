// Turns the referee's events into calls on a bot, and its answers into events. No network.

import { inspect } from "node:util";

import seedrandom from "seedrandom";

import { startCountdown } from "./clock.js";
import { Rules } from "./rules.js";
import { readSeat, unpack } from "./schemas.js";

const LONGEST_ERROR = 300;
const LONGEST_NOTE = 1000;

/** What the bot asks of the referee. Importing native.js asks for each position's text. */
export const wishes = { wantsPositionText: false };

/**
 * All that a seat knows when it owes a decision.
 * @typedef {object} Turn
 * @property {string} game The game's id, such as "ambush".
 * @property {number} seat The seat that this bot plays, counting from 0.
 * @property {import("./schemas.js").Observation | null} observation The position. For a game in one file it is the JSON, parsed. It is null for a plug-in whose schema is not in proto/.
 * @property {string} observationText For a game in one file, the position for a person to read.
 * @property {string[]} legalActions Never empty. Only a sample unless `prompt.legalActionsComplete`.
 * @property {{ seat: number, action: string }[]} history Every action so far, with "?" for one that is hidden. The seat of a die or a card is `CHANCE`, which is -1.
 * @property {() => number} random Like Math.random, but seeded by the referee, so that a match can be played again.
 * @property {number | null} timeLeft The seconds on this seat's clock now, or null if the match has no clocks. With several matches at once, this one's share. On the cpu clock it falls with processor time.
 * @property {Record<string, number>} parameters Numbers that the user gave to this bot, as `arena tune` does.
 * @property {(text: string, value?: number) => void} note Keeps what the bot thought beside this decision, in the match's record. No opponent sees it. The value is the bot's own estimate, higher being better for it. Each call adds a line.
 * @property {Rules} rules Looks ahead in any game, for a bot with `rules = true` in its bot.toml.
 * @property {import("../types/pyramidarena/v1/MatchStart").MatchStart__Output} match The referee's own message, with the game's options and the time control.
 * @property {import("../types/pyramidarena/v1/Prompt").Prompt__Output} prompt The referee's own message, with every seat's clock.
 */

/** Plays all the matches of one stream. A bot's exception costs that match alone. */
export class Player {
  #Bot;
  #rules;
  /** By match, what is kept between its turns. */
  #seats = new Map();
  /** By match, the prompt that is open. */
  #asked = new Map();
  #answers = [];

  constructor(Bot, rules) {
    this.#Bot = Bot;
    this.#rules = rules;
  }

  /** Takes in one message's events. */
  hear(events, arrived) {
    for (const { matchStart, prompt, matchEnd, notice } of events) {
      if (matchStart) this.#start(matchStart);
      else if (prompt) this.#ask(prompt, arrived);
      else if (matchEnd) this.#end(matchEnd);
      else if (notice) console.error(`Referee: ${notice.text}`);
    }
  }

  /** Makes the decisions that are still owed, and returns all that there is to say. */
  async answer() {
    for (const [matchId, { prompt, arrived }] of this.#asked) {
      const seat = this.#seats.get(matchId);
      const decision = await this.#decide(seat, prompt, arrived);
      const { promptId } = prompt;
      this.#answers.push({ reply: { matchId, promptId, ...decision } });
    }
    this.#asked.clear();
    return this.#answers.splice(0);
  }

  #start(match) {
    const random = seedrandom(`${match.seed}`);
    const seat = { match, history: [], random, rulesCalls: 0 };
    this.#seats.set(match.matchId, seat);
    try {
      seat.bot = new this.#Bot();
    } catch (error) {
      seat.failure = report(error);
    }
    this.#answers.push({ ready: { matchId: match.matchId, ...wishes } });
  }

  /** It replaces any earlier prompt of the match, which has run out of time. */
  #ask(prompt, arrived) {
    const seat = this.#seats.get(prompt.matchId);
    const known = seat.history.slice(0, prompt.historyStart);
    seat.history = known.concat(prompt.history);
    for (const played of prompt.history) played.seat = readSeat(played.seat);
    this.#asked.set(prompt.matchId, { prompt, arrived });
  }

  #end({ matchId, forfeits }) {
    const ownSeat = this.#seats.get(matchId)?.match.seat;
    this.#seats.delete(matchId);
    this.#asked.delete(matchId);
    const own = forfeits.find(({ seat }) => seat === ownSeat);
    if (own) {
      const why = `(${own.reason}): ${own.detail}`;
      console.error(`Referee: you forfeited match ${matchId} ${why}`);
    }
  }

  async #decide(seat, prompt, arrived) {
    if (seat.failure) return { error: seat.failure };
    const noted = { lines: [] };
    const decision = {};
    try {
      const turn = this.#turn(seat, prompt, arrived, noted);
      const action = await seat.bot.act(turn);
      if (typeof action !== "string") {
        throw new TypeError(
          `an action is a string, but the bot returned ${inspect(action)}`,
        );
      }
      decision.action = action.toWellFormed();
    } catch (error) {
      decision.error = report(error);
    }
    const note = cut(noted.lines.join("\n"), LONGEST_NOTE);
    return { ...decision, note, value: noted.value };
  }

  /** @returns {Turn} */
  #turn(seat, prompt, arrived, noted) {
    const { match, history, random } = seat;
    const seconds = prompt.secondsLeft[match.seat];
    const secondsLeft = startCountdown(seconds, this.#seats.size, arrived);
    return {
      game: match.game,
      seat: match.seat,
      ...unpack(prompt.observation),
      legalActions: prompt.legalActions,
      history: [...history],
      random,
      parameters: match.parameters,
      rules: new Rules(this.#rules, seat, prompt),
      match,
      prompt,
      get timeLeft() {
        return seconds === undefined ? null : secondsLeft();
      },
      note(text = "", value = null) {
        if (text !== "") noted.lines.push(String(text));
        if (value !== null) noted.value = Number(value);
      },
    };
  }
}

/** Prints the stack for the log, and returns one line for the referee. */
function report(error) {
  console.error(error);
  const line = error instanceof Error ? `${error}` : inspect(error);
  return cut(line, LONGEST_ERROR);
}

/** The first characters of `text`, with no half of a surrogate pair, which protobuf refuses. */
function cut(text, characters) {
  const codePoints = [...text.slice(0, 2 * characters)];
  return codePoints.slice(0, characters).join("").toWellFormed();
}
