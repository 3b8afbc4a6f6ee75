// The rules of the built-in games, as WebAssembly. They need pyramid_rules.wasm beside this file.

import { readFileSync } from "node:fs";

import { readFacts, readPiece } from "./board.js";
import { wishes } from "./player.js";

wishes.wantsPositionText = true;

const code = readFileSync(new URL("pyramid_rules.wasm", import.meta.url));
const c = new WebAssembly.Instance(new WebAssembly.Module(code)).exports;

const STATE_BYTES = 216;
const LONGEST_TEXT = 1024;
const LONGEST_LINE = 100_000;
const SEES_ALL = -1;

// What we add to the library's memory: arguments, a result, and one State's line of play.
const SEED = c.memory.buffer.byteLength;
const TEXT = SEED + 8;
const RESULT = TEXT + LONGEST_TEXT;
const LINE = RESULT + 4096;
const LINE_END = LINE + STATE_BYTES * LONGEST_LINE;
c.memory.grow(Math.ceil((LINE_END + STATE_BYTES - SEED) / 65536));
const bytes = new Uint8Array(c.memory.buffer);
const words = new Int32Array(c.memory.buffer);
const view = new DataView(c.memory.buffer);
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** What the rules throw for a bad text, action, seat or count. */
export class RulesError extends Error {
  name = "RulesError";
}

/** The State whose line is in the library's memory. */
let active = null;

/**
 * A position, with its game and options. `play` changes it, and `undo` changes it back. Working on
 * one State is much faster than going to and fro between several.
 *
 * An action is a number, which means the same in every position of one game. A seed is a whole
 * number or what `turn.random()` gives, and one seed gives the same draws on every machine.
 */
export class State {
  /** Its positions, while another State is active. */
  #line;
  /** The address of the latest, while this one is. */
  #top = LINE;

  /** Use `imagine`, `start` or `parse`. */
  constructor(key) {
    if (key !== c) throw new TypeError("use State.imagine, start or parse");
    this.#line = bytes.slice(RESULT, RESULT + STATE_BYTES);
    /** The game's id, such as "ambush". @type {string} */
    this.game = constant(c.pr_game_id(this.#line[0]));
    /** @type {number} */
    this.seats = this.#line[1];
  }

  /**
   * The turn's position, or null in a game that is not built in. What is hidden is drawn anew on
   * each call.
   * @param {import("./player.js").Turn} turn
   */
  static imagine(turn) {
    const text = turn.prompt.positionText;
    return text ? State.parse(text, turn.random()) : null;
  }

  /** The start of a game, such as "ambush" or "infiltrate,turn_limit=50". */
  static start(game) {
    checked(c.pr_start(TEXT, write(game), RESULT), game);
    return new State(c);
  }

  /** The position that a text describes. Each `?` is drawn from what fits. */
  static parse(text, seed = 0) {
    checked(c.pr_parse_position(TEXT, write(text), sow(seed), RESULT), text);
    return new State(c);
  }

  /** Another State with this position, and nothing to undo. */
  copy() {
    const at = this.#at();
    bytes.copyWithin(RESULT, at, at + STATE_BYTES);
    return new State(c);
  }

  get isOver() {
    return bytes[this.#at() + 2] === 0;
  }

  /** The seat that acts. It is null at the end, and where both decide at once. */
  get mover() {
    const toAct = bytes[this.#at() + 2];
    return toAct === 0 || toAct === 3 ? null : toAct >> 1;
  }

  /** 1 plus the number of seats that did better. 0 until the end. */
  rank(seat) {
    return seat >= 0 && seat < 3 ? bytes[this.#at() + 3 + seat] : 0;
  }

  /** 0 in a game that has no scores. */
  score(seat) {
    return seat >= 0 && seat < 2 ? bytes[this.#at() + 6 + seat] : 0;
  }

  /**
   * In the referee's order. A Pyramid Ball program has too many to list.
   * @returns {number[]}
   */
  legalActions(seat) {
    const count = checked(c.pr_legal_actions(this.#at(), whole(seat), RESULT));
    const actions = new Array(count);
    for (let place = 0; place < count; place++) {
      actions[place] = words[(RESULT >> 2) + place];
    }
    return actions;
  }

  isLegal(seat, action) {
    return c.pr_check(this.#at(), whole(seat), whole(action)) === 0;
  }

  /** It works even where there are too many to list. */
  randomAction(seat, seed) {
    return checked(c.pr_random_action(this.#at(), whole(seat), sow(seed)));
  }

  /** Plays the mover's action. */
  play(action) {
    const at = this.#at();
    this.#advance(c.pr_play(at, whole(action), at + STATE_BYTES));
  }

  /** Plays a decision that seats 0 and 1 take at once. */
  playBoth(first, second) {
    const at = this.#at();
    this.#advance(
      c.pr_play_both(at, whole(first), whole(second), at + STATE_BYTES),
    );
  }

  /** Takes back the latest decision that was played here. */
  undo() {
    if (this.#at() === LINE) throw new RulesError("there is nothing to undo");
    this.#top -= STATE_BYTES;
  }

  /** The action that a text spells, whether or not it is legal now. */
  action(text) {
    return checked(c.pr_parse_action(this.#at(), TEXT, write(text)), text);
  }

  /** An action in the game's notation, as `act` returns it. */
  spell(action) {
    return written(c.pr_format_action(this.#at(), whole(action), RESULT));
  }

  /** The position on one line, as `seat` sees it; by default, all of it. */
  text(seat = SEES_ALL) {
    return written(c.pr_format_position(this.#at(), whole(seat), RESULT));
  }

  /** Another State, which `seat` can't tell from this one. */
  redraw(seat, seed) {
    checked(c.pr_redraw(this.#at(), whole(seat), sow(seed), RESULT));
    return new State(c);
  }

  /**
   * Finishes the match `count` times at random. It gives each seat's mean points, from 0 for last
   * to 1, and mean score; and how many actions were played in all.
   */
  playouts(count, seed) {
    checked(c.pr_playouts(this.#at(), whole(count), sow(seed), RESULT));
    const means = [...new Float64Array(c.memory.buffer, RESULT, 5)];
    return {
      points: means.slice(0, this.seats),
      scores: means.slice(3),
      actions: Number(view.getBigUint64(RESULT + 40, true)),
    };
  }

  /** How many ways there are to play `depth` more decisions. */
  perft(depth) {
    return checked(Number(c.pr_perft(this.#at(), whole(depth))));
  }

  /** 64 bits that are the same in every kit. */
  hash() {
    return BigInt.asUintN(64, c.pr_hash(this.#at()));
  }

  /** What is on the board, each stack from the bottom up. */
  pieces() {
    const count = c.pr_pieces(this.#at(), RESULT);
    const pieces = [];
    for (let place = 0; place < count; place++) {
      pieces.push(readPiece(bytes, RESULT + 8 * place));
    }
    return pieces;
  }

  /** What is not on the board. */
  facts() {
    c.pr_get_facts(this.#at(), RESULT);
    return readFacts(bytes, RESULT);
  }

  /** The name of a piece's place, such as "c3". */
  square(column, row) {
    const at = this.#at();
    return written(c.pr_format_square(at, whole(column), whole(row), RESULT));
  }

  #at() {
    if (active !== this) this.#activate();
    return this.#top;
  }

  #activate() {
    if (active) active.#line = bytes.slice(LINE, active.#top + STATE_BYTES);
    bytes.set(this.#line, LINE);
    active = this;
  }

  #advance(result) {
    checked(result);
    if (this.#top + STATE_BYTES >= LINE_END) {
      throw new RulesError("there is too much to undo: go on from a copy");
    }
    this.#top += STATE_BYTES;
  }
}

function checked(result, text) {
  if (result >= 0) return result;
  const quoted = text ? `${JSON.stringify(text.slice(0, 100))}: ` : "";
  throw new RulesError(quoted + constant(c.pr_error_text(result)));
}

/** WebAssembly would take anything else for some number, and play that. */
function whole(number) {
  if ((number | 0) === number) return number;
  throw new RulesError(`${number} is not a whole number of 32 bits`);
}

function sow(seed) {
  const isFraction = seed > 0 && seed < 1;
  const value = isFraction ? Math.floor(seed * 2 ** 53) : seed;
  view.setBigUint64(SEED, BigInt(value), true);
  return SEED;
}

/** Returns its length. Text that doesn't fit is cut, and is still too long for the library. */
function write(text) {
  return encoder.encodeInto(text, bytes.subarray(TEXT, RESULT)).written;
}

function written(length) {
  return decoder.decode(bytes.subarray(RESULT, RESULT + checked(length)));
}

function constant(address) {
  return decoder.decode(bytes.subarray(address, bytes.indexOf(0, address)));
}
