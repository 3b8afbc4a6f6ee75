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

export const { RefereeService, RulesService } =
  loadPackageDefinition(definitions).pyramidarena.v1;

/** @returns {Observation | null} null for a game whose schema is not in proto/ */
export function unpack(any) {
  const name = any.type_url.split("/").pop();
  const message = definitions[name]?.deserialize(any.value);
  return message ? { type: name.split(".").pop(), ...message } : null;
}
