// Reads what the native rules say of a position, for an evaluation of your own.

const KINDS = ["pyramid", "home", "removed", "mountain", "ball"];
const COLOURS = [null, "red", "yellow", "green", "blue"];
const PHASES = [
  "over",
  "setup",
  "deploy",
  "move",
  "follow-up",
  "toss",
  "side",
  "program",
  "pick",
];

/** Something on the board. */
export function readPiece(bytes, at) {
  const flags = bytes[at + 7];
  return {
    /** "pyramid", "home", "removed", "mountain" or "ball". */
    kind: KINDS[bytes[at]],
    /** Whose it is. The ball's is the seat that attacks. */
    seat: bytes[at + 1],
    /** A pyramid's pips: 1, 2 or 3. */
    size: bytes[at + 2],
    /** On a square board, 0 for a. In Capture the Flag, q from the centre, to the east. */
    column: (bytes[at + 3] << 24) >> 24,
    /** On a square board, 0 for row 1. In Capture the Flag, r from the centre, to the south-east. */
    row: (bytes[at + 4] << 24) >> 24,
    /** How many pyramids lie under it. */
    height: bytes[at + 5],
    /** "red", "yellow", "green", "blue" or null. Each beats the next, and blue beats red. */
    colour: COLOURS[bytes[at + 6]],
    /** It tops its stack, or fights for its nest. */
    isTop: (flags & 1) !== 0,
    /** It adds to an Ambush stack, or both seats know its colour. */
    isVisible: (flags & 2) !== 0,
    /** It has moved in this Infiltrate turn, or is stunned. */
    isResting: (flags & 4) !== 0,
    /** Its Ambush stack is threatened, or its nest must retreat. */
    isPending: (flags & 8) !== 0,
    /** It has the ball. */
    isCarrier: (flags & 16) !== 0,
  };
}

/** What is not on the board. Arrays are by seat. What a game lacks is 0. */
export function readFacts(bytes, at) {
  const pair = (first) => [bytes[at + first], bytes[at + first + 1]];
  const triple = (first) => [...pair(first), bytes[at + first + 2]];
  const four = (first) => [...pair(first), ...pair(first + 2)];
  return {
    /** Those that count towards the limit. */
    turns: bytes[at] + 256 * bytes[at + 1],
    limit: bytes[at + 2] + 256 * bytes[at + 3],
    phase: PHASES[bytes[at + 4]],
    /** The coaster that can't turn: sw, se, nw and ne, from 1. */
    locked: bytes[at + 5],
    /** By pips - 1: Ambush's tree tops, or Infiltrate's reserves. */
    inHand: [triple(6), triple(9)],
    /** How many it has taken in red, yellow, green and blue. */
    captured: [four(12), four(16)],
    /** The row that it heads for. */
    goalRow: pair(20),
    /** 1 if that row is closed to it. */
    closed: pair(22),
    /** Those held: dash 1, quick 2 and blitz 4. */
    specials: pair(24),
    /** Those picked, spent or not. */
    picked: pair(26),
    /** Its fouls in a row. */
    fouls: pair(28),
    /** 1 for the first seat out, and 2 for the next. */
    out: triple(30),
  };
}
