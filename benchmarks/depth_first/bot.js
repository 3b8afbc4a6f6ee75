// benchmarks/depth_first.c, in the JavaScript kit. Its time includes compiling.

import { State } from "./arena/native.js";

function visit(state, depth) {
  if (depth === 0 || state.isOver) return 1;
  let positions = 1;
  for (const action of state.legalActions(state.mover)) {
    state.play(action);
    positions += visit(state, depth - 1);
    state.undo();
  }
  return positions;
}

const root = State.parse(process.argv[2]);
const began = process.cpuUsage();
const visited = visit(root, Number(process.argv[3]));
const { user, system } = process.cpuUsage(began);
console.log(visited, (user + system) / 1e6);
