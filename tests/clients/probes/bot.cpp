#include <cmath>
#include <fstream>
#include <stdexcept>
#include <string>
#include <thread>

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

std::string ahead(const Turn &turn) {
  const auto &legal = turn.legal_actions;
  auto guesses = turn.rules.imagine(3);
  auto children = turn.rules.expand(guesses[0]);
  auto after = turn.rules.advance(guesses[0], {legal.begin() + 1, legal.end()});
  auto seen = std::get<AmbushObservation>(turn.rules.observe({after})[0]);
  auto outcome = turn.rules.playouts({after}, 5, 2)[0];
  std::ostringstream facts;
  facts << guesses.size() << ',' << guesses[0].legal_actions.size() << ','
        << children.size() << ',' << children[0].action << ','
        << after.next_seat.value() << ',' << after.scores[1] << ','
        << std::lround(after.value) << ',' << seen.turn << ','
        << outcome.playouts << ',' << outcome.points[1];
  return facts.str();
}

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
    if (order == "note") {
      turn.note("é \\n\nsecond", 0.1);
      turn.note("", -2.5e-7);
      turn.note("third");
      return "noted";
    }
    if (order == "essay") {
      std::string essay;
      for (int count = 0; count < 300'000; ++count) {
        essay += "🔺";
      }
      turn.note(essay);
      return "written";
    }
    if (order == "wait") {
      std::cerr << "thinking\n";
      while (!std::ifstream(turn.legal_actions[1])) {
        std::this_thread::sleep_for(milliseconds(10));
      }
      return "waited";
    }
    if (order == "ahead") {
      return ahead(turn);
    }
    if (order == "lines") {
      return "one\ntwo";
    }
    throw std::runtime_error("out of ideas");
  }
};

int main() { run<Probe>(); }
