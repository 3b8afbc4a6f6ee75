// Looks ahead through the rules service. proto/pyramidarena/v1/rules.proto explains each field.

import { promisify } from "node:util";

import { credentials } from "@grpc/grpc-js";

import { RulesService, readSeat, unpack } from "./schemas.js";

/**
 * @typedef {import("../types/pyramidarena/v1/Position").Position__Output} Position
 * @typedef {import("../types/pyramidarena/v1/Outcome").Outcome__Output} Outcome
 */

/** Looks ahead from a turn, on the bot's clock. Values and observations are for the bot's seat. */
export class Rules {
  #service;
  #seat;
  #prompt;

  constructor(service, seat, prompt) {
    this.#service = service;
    this.#seat = seat;
    this.#prompt = prompt;
  }

  /**
   * Guesses at the position now. With nothing hidden, each is the true one.
   * @returns {Promise<Position[]>}
   */
  async imagine(count = 1) {
    const { match, history } = this.#seat;
    const { positions } = await this.call("Imagine", {
      match,
      observation: this.#prompt.observation,
      history,
      count,
      seed: this.#nextSeed(),
      detail: this.#detail({ value: true }),
    });
    return positions.map(readPosition);
  }

  /**
   * The position after each legal action, or after a sample if there are too many. Their own
   * legal actions are left out.
   * @param {Position} position
   * @returns {Promise<Position[]>}
   */
  async expand(position) {
    const { expansions } = await this.call("Expand", {
      states: [position.state],
      seed: this.#nextSeed(),
      detail: this.#detail({ value: true, skipLegalActions: true }),
    });
    return expansions[0].children.map(readPosition);
  }

  /**
   * The position after the actions, each by the seat that acts next.
   * @param {Position} position
   * @param {string[]} actions
   * @returns {Promise<Position>}
   */
  async advance(position, ...actions) {
    const { positions } = await this.call("Advance", {
      lines: [{ state: position.state, actions }],
      detail: this.#detail({ value: true }),
    });
    return readPosition(positions[0]);
  }

  /**
   * What the bot would see of each position, in the form of `turn.observation`.
   * @param {Position[]} positions
   */
  async observe(positions) {
    const response = await this.call("Advance", {
      lines: positions.map(({ state }) => ({ state })),
      detail: this.#detail({ observation: true, skipLegalActions: true }),
    });
    return response.positions.map(
      ({ observation }) => unpack(observation).observation,
    );
  }

  /**
   * The averages of `count` random games from each position. A game stops after `depth`
   * decisions, or with 0 at its end.
   * @param {Position[]} positions
   * @param {number} count
   * @returns {Promise<Outcome[]>}
   */
  async playouts(positions, count, depth = 0) {
    const { outcomes } = await this.call("Playouts", {
      states: positions.map(({ state }) => state),
      count,
      depth,
      seed: this.#nextSeed(),
      valueSeat: this.#seat.match.seat,
    });
    return outcomes;
  }

  /** The service's own client, for a `Session`. */
  get service() {
    if (this.#service) return this.#service;
    throw new Error(
      "there is no rules service: put `rules = true` in bot.toml, or set ARENA_RULES_ADDRESS",
    );
  }

  /**
   * Any single call of the service, for what the other methods leave out.
   * @param {"Start" | "Imagine" | "Redraw" | "Advance" | "Expand" | "Playouts"} method
   * @param {object} request
   */
  async call(method, request) {
    return promisify(this.service[method]).call(this.service, request);
  }

  #detail(parts) {
    return { seat: this.#seat.match.seat, ...parts };
  }

  /** It follows from the match's seed, so that the match can be played again. */
  #nextSeed() {
    return this.#seat.match.seed + ++this.#seat.rulesCalls;
  }
}

function readPosition(position) {
  position.toAct = position.toAct.map(readSeat);
  return position;
}

/** The client of the bot's service, or null. It has been used once, since the first calls are slow. */
export async function dialRules(options) {
  const address = process.env.ARENA_RULES_ADDRESS;
  if (!address) return null;
  try {
    const security = credentials.createInsecure();
    const service = new RulesService(address, security, options);
    const rules = new Rules(service, {
      match: { seat: 0, seed: 0 },
      rulesCalls: 0,
    });
    const { position } = await rules.call("Start", { game: "ambush" });
    await rules.expand(position);
    return service;
  } catch (cause) {
    const what = `No rules service answers at ARENA_RULES_ADDRESS, ${address}`;
    throw new Error(`${what}: ${cause.message}`, { cause });
  }
}
