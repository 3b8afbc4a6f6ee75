// benchmarks/depth_first.c, in the C++ kit.
#include <cstdint>
#include <ctime>
#include <iostream>
#include <string>

#include "arena/native.hpp"

using arena::native::State;

std::int64_t visit(const State &state, int depth) {
  auto mover = state.mover();
  if (depth == 0 || !mover) {
    return 1;
  }
  std::int64_t positions = 1;
  for (auto action : state.legal_actions(*mover)) {
    positions += visit(state.play(action), depth - 1);
  }
  return positions;
}

int main(int, char **arguments) {
  auto state = State::parse(arguments[1]);
  auto began = std::clock();
  auto positions = visit(state, std::stoi(arguments[2]));
  auto seconds = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
  std::cout << positions << ' ' << seconds << '\n';
}
