#include <stdexcept>
#include <string>

#include "arena/arena.hpp"

using namespace arena;

std::string see(const AmbushObservation &seen) {
  const auto &stack = seen.stacks.at(0);
  bool is_whole = stack.pyramids == std::vector{Size::Large, Size::Small};
  return is_whole ? stack.square : "lost its pyramids";
}
std::string see(const CaptureTheFlagObservation &seen) {
  const auto &pyramid = seen.players.at(0).pyramids.at(0);
  return pyramid.q == -2 ? pyramid.space : "lost its q";
}
std::string see(const InfiltrateObservation &seen) {
  return seen.stacks.at(0).top ? "gained a top" : seen.stacks.at(0).square;
}
std::string see(const MartianStrategoObservation &seen) {
  return seen.nests.at(0).shown ? seen.nests.at(0).square : "is not shown";
}
std::string see(const PyramidBallObservation &seen) {
  return seen.pause.value().programs.at(0).action;
}
std::string see(const std::monostate &) { return "unknown"; }

// Does what its first legal action says, to show what the kit has given it.
struct Probe {
  int turns = 0;

  std::string act(Turn &turn) {
    ++turns;
    const std::string &order = turn.legal_actions[0];
    if (order == "see") {
      return std::visit([](auto &seen) { return see(seen); }, turn.observation);
    }
    if (order == "history") {
      std::string history;
      for (const auto &played : turn.history) {
        history += std::to_string(played.seat) + played.action + ",";
      }
      return history;
    }
    if (order == "random") {
      return std::to_string(turn.random());
    }
    if (order == "time") {
      auto left = turn.time_left();
      return left ? std::to_string(left->count() / 1000) : "none";
    }
    if (order == "turns") {
      return std::to_string(turns);
    }
    throw std::runtime_error("out of ideas");
  }
};

int main() { run<Probe>(); }
