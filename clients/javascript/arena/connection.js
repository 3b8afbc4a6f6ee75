// The stream to the referee: dialling, the handshake, and dialling again after a drop.

import { readFileSync } from "node:fs";
import { setImmediate, setTimeout } from "node:timers/promises";

import { credentials, status } from "@grpc/grpc-js";

import { Player } from "./player.js";
import { dialRules } from "./rules.js";
import { RefereeService } from "./schemas.js";

const PROTOCOL_VERSION = 1;
const REDIAL_SECONDS = 60;
// The referee takes messages of 1 MiB, and a reply with a note can have over 5 KB.
const EVENTS_PER_MESSAGE = 100;
// The referee's own statuses. Any other comes from a broken connection or a proxy.
const REFUSALS = [
  status.UNAUTHENTICATED,
  status.FAILED_PRECONDITION,
  status.DEADLINE_EXCEEDED,
  status.INVALID_ARGUMENT,
  status.ABORTED,
];
const USAGE = `A bot is started by the arena: try \`arena run --game ambush --bot . --bot random\`.
To play as a remote entrant, set ARENA_ADDRESS and ARENA_TOKEN.`;

// No pings: they would time out while a sandboxed bot is paused.
const LOCAL_OPTIONS = {
  "grpc.enable_http_proxy": 0,
  "grpc.enable_retries": 0,
  "grpc.max_receive_message_length": -1,
};
const REMOTE_OPTIONS = {
  ...LOCAL_OPTIONS,
  "grpc.keepalive_time_ms": 10_000,
  // A new channel starts without the old one's back-off.
  "grpc.use_local_subchannel_pool": 1,
};

/**
 * Plays until the referee has no more matches, and then ends the program.
 * @param {(new () => { act(turn: import("./player.js").Turn): string | Promise<string> }) & { capacity?: number }} Bot
 *   An instance is made before each match, off the clock. Its static `capacity` is how many
 *   matches the process may play at once, if the organiser asks for that; the default is 1.
 */
export async function run(Bot) {
  const { ARENA_ADDRESS: address, ARENA_TOKEN: token } = process.env;
  if (!address || !token) exit(2, USAGE);
  const isRemote = !address.startsWith("unix:");
  const security = trusting(isRemote && process.env.ARENA_TLS);
  const options = isRemote ? REMOTE_OPTIONS : LOCAL_OPTIONS;
  const hello = {
    protocolVersion: PROTOCOL_VERSION,
    token,
    capacity: Bot.capacity ?? 1,
  };
  const rules = await dialRules(LOCAL_OPTIONS).catch((error) =>
    exit(1, error.message),
  );
  let dropped = null;
  for (;;) {
    const client = new RefereeService(address, security, options);
    const player = new Player(Bot, rules);
    const { code, details, wasHeard } = await play(client, hello, player);
    client.close();
    if (code === status.OK) process.exit(0);
    const failure = `Referee at ${address}: ${status[code]}: ${details}`;
    if (!isRemote || REFUSALS.includes(code)) exit(1, failure);
    if (wasHeard || dropped === null) {
      dropped = performance.now();
      console.error(`${failure}\nTrying again for ${REDIAL_SECONDS} s.`);
    } else if (performance.now() > dropped + REDIAL_SECONDS * 1000) {
      exit(1, failure);
    }
    await setTimeout(200);
  }
}

function trusting(trusted) {
  if (!trusted) return credentials.createInsecure();
  if (trusted === "system") return credentials.createSsl();
  try {
    return credentials.createSsl(readFileSync(trusted));
  } catch (error) {
    exit(1, `ARENA_TLS must be \`system\` or a certificate: ${error.message}`);
  }
}

/** Plays on one stream, and returns the status with which it ends. */
async function play(client, hello, player) {
  const stream = client.play();
  const inbox = [];
  let wasHeard = false;
  let isOver = false;
  let work = Promise.resolve();

  async function answer() {
    // Take all that has arrived, so that a bot that has fallen behind can catch up.
    await setImmediate();
    for (const { events, arrived } of inbox.splice(0)) {
      player.hear(events, arrived);
    }
    if (isOver) return;
    const answers = await player.answer();
    while (answers.length > 0 && !isOver) {
      stream.write({ events: answers.splice(0, EVENTS_PER_MESSAGE) });
    }
  }

  stream.on("data", ({ events }) => {
    wasHeard = true;
    inbox.push({ events, arrived: performance.now() });
    work = work.then(answer);
  });
  stream.on("error", () => {}); // The status says the same.
  stream.write({ events: [{ hello }] });
  const ending = await new Promise((resolve) => stream.on("status", resolve));
  isOver = true;
  await work;
  return { ...ending, wasHeard };
}

function exit(code, message) {
  console.error(message);
  process.exit(code);
}
