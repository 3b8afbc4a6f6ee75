// Looks ahead, by putting questions to the arena's bridge.
#pragma once

#include <cstdint>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "observations.hpp"
#include "words.hpp"

namespace arena {

// A state of the game, and what follows from it.
struct Position {
  std::uint64_t state = 0;      // names it in later questions
  std::string action;           // the one that led here
  std::optional<int> next_seat; // none once the game is over
  // How good it is for this bot, as the built-in bots judge. A win is 1e6.
  double value = 0;
  // Empty after `expand`, and where there are too many to list.
  std::vector<std::string> legal_actions;
  // Where chance acts next, how likely each outcome is, in `expand`'s order.
  std::vector<double> probabilities;
  std::vector<int> scores; // by seat, in games that have scores
  std::vector<int> ranks;  // by seat, once the game is over
};

// The averages of the playouts from one position.
struct Outcome {
  int playouts = 0;
  double value = 0;           // where they stopped
  std::vector<double> points; // by seat: 1 for always winning, 0 for last
  std::vector<double> scores; // by seat, in games that have scores
};

namespace detail {

// Takes in a line of an observation, and returns whether it was one.
inline bool hear_observation(const std::string &keyword, std::istream &words,
                             Observation &observation, Facts &facts) {
  auto *plain = std::get_if<JsonObservation>(&observation);
  if (keyword == "see") {
    read_pair(words, facts);
  } else if (keyword == "observation") {
    observation = blank_observation(next<std::string>(words));
  } else if (keyword == "json" && plain != nullptr) {
    std::getline(words >> std::ws, plain->json); // Its escapes are JSON's own.
  } else if (keyword == "text" && plain != nullptr) {
    plain->text = rest(words);
  } else {
    return false;
  }
  return true;
}

inline void fill(Observation &observation, const Facts &facts) {
  if (!std::holds_alternative<JsonObservation>(observation)) {
    std::visit([&](auto &seen) { read(Field{facts, ""}, seen); }, observation);
  }
}

// Passes the keyword and the words of each line of the answer to `hear`.
template <typename Hear> void ask(const std::string &question, Hear hear) {
  std::cout << question << std::endl;
  for (std::string line; std::getline(std::cin, line);) {
    auto words = plain_stream(line);
    auto keyword = next<std::string>(words);
    if (keyword == "done") {
      return;
    }
    if (keyword == "refused") {
      throw std::invalid_argument(rest(words));
    }
    hear(keyword, words);
  }
  throw std::runtime_error("the arena has gone");
}

inline std::vector<Position> ask_for_positions(const std::string &question) {
  std::vector<Position> found;
  ask(question, [&](const std::string &keyword, std::istream &words) {
    if (keyword == "position") {
      Position &position = found.emplace_back();
      words >> position.state;
      if (auto seat = next<std::string>(words); seat != "-") {
        position.next_seat = std::stoi(seat);
      }
      words >> position.value >> position.action;
    } else if (keyword == "legal") {
      found.back().legal_actions = all<std::string>(words);
    } else if (keyword == "probabilities") {
      found.back().probabilities = all<double>(words);
    } else if (keyword == "scores") {
      found.back().scores = all<int>(words);
    } else if (keyword == "ranks") {
      found.back().ranks = all<int>(words);
    }
  });
  return found;
}

inline std::string states(const std::vector<Position> &positions) {
  std::string words;
  for (const auto &position : positions) {
    words += " " + std::to_string(position.state);
  }
  return words;
}

} // namespace detail

// Use it inside `act`, from one thread at a time. It is on the bot's clock.
// A question that is refused throws std::invalid_argument, which says why.
struct Rules {
  // Guesses at the position now. With nothing hidden, each is the true one.
  std::vector<Position> imagine(int count = 1) const {
    return detail::ask_for_positions("imagine " + std::to_string(count));
  }

  // The position after each legal action, or after a sample if there are too
  // many.
  std::vector<Position> expand(const Position &position) const {
    return detail::ask_for_positions("expand" + detail::states({position}));
  }

  // The position after the actions, each by the seat that acts next.
  Position advance(const Position &position,
                   const std::vector<std::string> &actions) const {
    std::string question = "advance" + detail::states({position});
    for (const auto &action : actions) {
      question += " " + detail::escaped(action);
    }
    return detail::ask_for_positions(question).at(0);
  }

  // What the bot would see of each position.
  std::vector<Observation>
  observe(const std::vector<Position> &positions) const {
    std::vector<Observation> seen;
    std::vector<Facts> facts;
    detail::ask("observe" + detail::states(positions),
                [&](const std::string &keyword, std::istream &words) {
                  if (keyword == "observation") {
                    seen.emplace_back();
                    facts.emplace_back();
                  }
                  detail::hear_observation(keyword, words, seen.back(),
                                           facts.back());
                });
    for (std::size_t index = 0; index < seen.size(); ++index) {
      detail::fill(seen[index], facts[index]);
    }
    return seen;
  }

  // The averages of `count` random games from each position. A game stops after
  // `depth` decisions, or with 0 at its end.
  std::vector<Outcome> playouts(const std::vector<Position> &positions,
                                int count, int depth = 0) const {
    std::vector<Outcome> found;
    auto limits = std::to_string(count) + " " + std::to_string(depth);
    detail::ask("playouts " + limits + detail::states(positions),
                [&](const std::string &keyword, std::istream &words) {
                  if (keyword == "outcome") {
                    Outcome &outcome = found.emplace_back();
                    words >> outcome.playouts >> outcome.value;
                    outcome.points = detail::all<double>(words);
                  } else if (keyword == "scores") {
                    found.back().scores = detail::all<double>(words);
                  }
                });
    return found;
  }
};

} // namespace arena
