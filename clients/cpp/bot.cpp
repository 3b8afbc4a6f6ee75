#include <algorithm>
#include <string>

#include "arena/arena.hpp"

// One of these plays one match. Give it members for what it should remember.
// Print only to std::cerr, because std::cout carries the answers.
struct MyBot {
  // Returns the action to play, or "forfeit" to resign.
  std::string act(arena::Turn &turn) {
    const auto &legal = turn.legal_actions;
    // Each game has its own type of observation, in arena/observations.hpp.
    auto *ambush = std::get_if<arena::AmbushObservation>(&turn.observation);
    if (ambush && ambush->turn == 0 &&
        std::find(legal.begin(), legal.end(), "S@c3") != legal.end()) {
      return "S@c3";
    }
    // A game in one file has JSON. `facts` holds its values, such as "steps.0".
    if (turn.game == "climb") {
      return turn.facts["roll"] == "1" && legal.size() > 1 ? "push" : "climb";
    }
    return legal[turn.random() % legal.size()];
  }
};

int main() { arena::run<MyBot>(); }
