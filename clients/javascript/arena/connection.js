// The stream to the referee: dialling, the handshake, and dialling again after a drop.

import { readFileSync } from "node:fs";
import { setImmediate, setTimeout } from "node:timers/promises";

import { credentials, status } from "@grpc/grpc-js";

import { Player } from "./player.js";
import { RefereeService } from "./schemas.js";

const PROTOCOL_VERSION = 1;
const REDIAL_SECONDS = 60;
// grpc-js reports some broken connections with the last two, which the referee never sends.
const DROPS = [status.UNAVAILABLE, status.INTERNAL, status.CANCELLED];
const USAGE = `A bot is started by the arena: try \`arena run --game ambush --bot . --bot random\`.
To play as a remote entrant, set ARENA_ADDRESS and ARENA_TOKEN.`;

// No pings: they would time out while a sandboxed bot is paused.
const LOCAL_OPTIONS = { "grpc.enable_http_proxy": 0, "grpc.enable_retries": 0 };
const REMOTE_OPTIONS = {
  ...LOCAL_OPTIONS,
  "grpc.keepalive_time_ms": 10_000,
  // A new channel starts without the old one's back-off.
  "grpc.use_local_subchannel_pool": 1,
};

/**
 * Plays until the referee has no more matches, and then ends the program.
 * @param {new () => { act(turn: import("./player.js").Turn): string | Promise<string> }} Bot
 *   An instance is made before each match, off the clock.
 */
export async function run(Bot) {
  const { ARENA_ADDRESS: address, ARENA_TOKEN: token } = process.env;
  if (!address || !token) exit(2, USAGE);
  const isRemote = !address.startsWith("unix:");
  const security = trusting(isRemote && process.env.ARENA_TLS);
  const options = isRemote ? REMOTE_OPTIONS : LOCAL_OPTIONS;
  let dropped = null;
  for (;;) {
    const client = new RefereeService(address, security, options);
    const { code, details, wasHeard } = await play(client, token, Bot);
    client.close();
    if (code === status.OK) process.exit(0);
    const failure = `Referee at ${address}: ${status[code]}: ${details}`;
    if (!isRemote || !DROPS.includes(code)) exit(1, failure);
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
async function play(client, token, Bot) {
  const stream = client.play();
  const player = new Player(Bot);
  const inbox = [];
  let wasHeard = false;
  let work = Promise.resolve();

  async function answer() {
    // Take all that has arrived, so that a bot that has fallen behind can catch up.
    await setImmediate();
    const events = await player.handle(inbox.splice(0));
    if (events.length > 0 && stream.writable) stream.write({ events });
  }

  stream.on("data", ({ events }) => {
    wasHeard = true;
    inbox.push(...events);
    work = work.then(answer);
  });
  stream.on("error", () => {}); // The status says the same.
  const hello = { protocolVersion: PROTOCOL_VERSION, token };
  stream.write({ events: [{ hello }] });
  const ending = await new Promise((resolve) => stream.on("status", resolve));
  await work;
  return { ...ending, wasHeard };
}

function exit(code, message) {
  console.error(message);
  process.exit(code);
}
