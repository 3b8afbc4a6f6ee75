// Follows a decision by the clock that the referee charges.

import { openSync, readSync } from "node:fs";

// On the cpu clock, it holds what the referee has charged for the open decision.
const chargeFile = process.env.ARENA_CLOCK
  ? openSync(process.env.ARENA_CLOCK)
  : null;
const charge = Buffer.alloc(8);

/** Milliseconds from a fixed moment, as this process spends them. */
function now() {
  if (chargeFile === null) return performance.now();
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The file lags a little, but only the referee sees our other processes. */
function charged(arrived) {
  if (chargeFile === null) return performance.now() - arrived;
  readSync(chargeFile, charge, 0, charge.length, 0);
  return Number(charge.readBigUInt64LE()) / 1e6;
}

/** Returns a function that gives the seconds left. All the matches share the time. */
export function startCountdown(seconds, matches, arrived) {
  const clock = 1000 * seconds;
  const shareEnds = now() + clock / matches;
  return () =>
    Math.max(0, Math.min(shareEnds - now(), clock - charged(arrived))) / 1000;
}
