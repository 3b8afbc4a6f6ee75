// Loads proto/. The types that editors use are generated into types/ by `npm install`.

import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { loadPackageDefinition } from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";

/**
 * @typedef {import("../types/pyramidarena/v1/AmbushObservation").AmbushObservation__Output} Ambush
 * @typedef {import("../types/pyramidarena/v1/CaptureTheFlagObservation").CaptureTheFlagObservation__Output} CaptureTheFlag
 * @typedef {import("../types/pyramidarena/v1/InfiltrateObservation").InfiltrateObservation__Output} Infiltrate
 * @typedef {import("../types/pyramidarena/v1/MartianStrategoObservation").MartianStrategoObservation__Output} MartianStratego
 * @typedef {import("../types/pyramidarena/v1/PyramidBallObservation").PyramidBallObservation__Output} PyramidBall
 * @typedef {(
 *   | { type: "AmbushObservation" } & Ambush
 *   | { type: "CaptureTheFlagObservation" } & CaptureTheFlag
 *   | { type: "InfiltrateObservation" } & Infiltrate
 *   | { type: "MartianStrategoObservation" } & MartianStratego
 *   | { type: "PyramidBallObservation" } & PyramidBall
 *   | { type?: undefined, [key: string]: any }
 * )} Observation
 */

const folder = fileURLToPath(new URL("../proto", import.meta.url));
const files = readdirSync(folder, { recursive: true });
const definitions = loadSync(
  files.filter((file) => file.endsWith(".proto")),
  {
    includeDirs: [folder],
    defaults: true,
    oneofs: true,
    longs: Number,
    enums: String,
  },
);

// A message's codecs are compiled when they are first used, which must not be on the clock.
for (const definition of Object.values(definitions)) {
  definition.deserialize?.(definition.serialize({}));
}

/** The seat of a die or a card, in a history or a position's `toAct`. */
export const CHANCE = -1;

/** A seat as it was sent, with chance's made -1. Sending it back undoes that. */
export const readSeat = (seat) => seat | 0;

export const { RefereeService, RulesService } =
  loadPackageDefinition(definitions).pyramidarena.v1;

/**
 * A game in one file has its JSON, parsed, and text too. A plug-in whose schema is not in proto/
 * has null.
 * @returns {{ observation: Observation | null, observationText: string }}
 */
export function unpack(any) {
  const name = any.type_url.split("/").pop();
  const message = definitions[name]?.deserialize(any.value);
  if (name === "pyramidarena.v1.JsonObservation") {
    return {
      observation: JSON.parse(message.json),
      observationText: message.text,
    };
  }
  const observation = message
    ? { type: name.split(".").pop(), ...message }
    : null;
  return { observation, observationText: "" };
}
