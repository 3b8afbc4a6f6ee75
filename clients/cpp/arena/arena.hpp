// Speaks the arena's line protocol on standard input and output.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <exception>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include <unistd.h>

#include "clock.hpp"
#include "observations.hpp"
#include "rules.hpp"
#include "words.hpp"

namespace arena {

using std::chrono::milliseconds;

// The seat of a die or a card, in a history or as a position's `next_seat`.
constexpr int chance = -1;

struct PlayedAction {
  int seat = 0;
  std::string action; // "?" if it is hidden
};

// All that a seat knows when it owes a decision.
struct Turn {
  std::string game; // such as "ambush"
  int seat = 0;     // counting from 0
  int seats = 0;
  std::map<std::string, std::string> options;
  // Numbers that the user gave to this bot, as `arena tune` does.
  std::map<std::string, double> parameters;

  // The position. It is a JsonObservation for a game in one file, and
  // std::monostate for a plug-in. In both, `facts` has each value by its path.
  Observation observation;
  Facts facts;
  // What the native rules read. Empty unless the bot includes native.hpp.
  std::string position_text;
  // Never empty. Only a sample unless `legal_actions_complete`.
  std::vector<std::string> legal_actions;
  bool legal_actions_complete = true;
  // Every action of the match so far.
  std::vector<PlayedAction> history;
  // Seeded by the referee, so that a match can be played again.
  std::mt19937_64 random;
  // Looks ahead in any game. For a built-in one, native.hpp is far faster.
  Rules rules;

  std::vector<milliseconds> clocks; // by seat; empty if the match has none
  milliseconds increment{0};
  bool per_move = false;       // whether each decision has its time afresh
  milliseconds last_charge{0}; // what the previous answer cost
  std::chrono::steady_clock::time_point arrived;
  std::chrono::nanoseconds processor_time_at_arrival{0};

  // What is on this seat's clock now, if the match has clocks. On the cpu
  // clock it falls with processor time.
  std::optional<milliseconds> time_left() const {
    if (clocks.empty()) {
      return std::nullopt;
    }
    auto spent =
        detail::charge_file() < 0
            ? std::chrono::steady_clock::now() - arrived
            : detail::processor_time_charged(processor_time_at_arrival);
    auto left = clocks[seat] - spent;
    return std::max(milliseconds(0), std::chrono::floor<milliseconds>(left));
  }

  // Keeps what the bot thought beside this decision, in the match's record.
  // No opponent sees it. `value` is the bot's own estimate, higher being better
  // for it. Each call adds a line.
  void note(const std::string &text,
            std::optional<double> value = std::nullopt) const {
    auto lines = detail::plain_stream();
    if (!text.empty()) {
      lines << "note " << detail::escaped(text) << '\n';
    }
    if (value) {
      lines << "value " << *value << '\n';
    }
    std::cout << lines.str();
  }
};

namespace detail {

inline bool wants_position_text = false;

// Takes in what one line says. Unknown keywords are ignored.
inline void hear(const std::string &keyword, std::istream &words, Turn &turn) {
  if (hear_observation(keyword, words, turn.observation, turn.facts)) {
    return;
  }
  if (keyword == "match") {
    turn = Turn();
  } else if (keyword == "game") {
    words >> turn.game;
  } else if (keyword == "seat") {
    words >> turn.seat;
  } else if (keyword == "seats") {
    words >> turn.seats;
  } else if (keyword == "option") {
    read_pair(words, turn.options);
  } else if (keyword == "parameter") {
    auto name = next<std::string>(words);
    words >> turn.parameters[name];
  } else if (keyword == "clock") {
    next<std::int64_t>(words); // Each prompt says what is left.
    turn.increment = milliseconds(next<std::int64_t>(words));
    turn.per_move = next<std::string>(words) == "move";
  } else if (keyword == "seed") {
    turn.random.seed(next<std::uint64_t>(words));
  } else if (keyword == "played") {
    turn.history.resize(next<std::size_t>(words) + 1);
    words >> turn.history.back().seat >> turn.history.back().action;
  } else if (keyword == "prompt") {
    turn.arrived = std::chrono::steady_clock::now();
    turn.processor_time_at_arrival = processor_time();
    turn.facts.clear();
  } else if (keyword == "position_text") {
    turn.position_text = rest(words);
  } else if (keyword == "time") {
    turn.clocks.clear();
    for (auto left : all<std::int64_t>(words)) {
      turn.clocks.emplace_back(left);
    }
  } else if (keyword == "charged") {
    turn.last_charge = milliseconds(next<std::int64_t>(words));
  } else if (keyword == "complete") {
    words >> std::boolalpha >> turn.legal_actions_complete;
  } else if (keyword == "go") {
    turn.legal_actions = all<std::string>(words);
    fill(turn.observation, turn.facts);
  }
}

// Runs the author's code, and returns the `error` line for it if it throws.
template <typename Code> std::string attempt(Code code) {
  std::string cause;
  try {
    code();
    return "";
  } catch (const std::exception &error) {
    cause = error.what();
  } catch (...) {
    cause = "not a std::exception";
  }
  std::cerr << "exception: " << cause << '\n';
  return "error exception: " + cause.substr(0, cause.find('\n'));
}

template <typename Bot> std::string answer(Bot &bot, Turn &turn) {
  std::string action;
  std::string failure = attempt([&] { action = bot.act(turn); });
  if (!failure.empty()) {
    return failure;
  }
  if (action.find_first_not_of(" \t\r\n") == std::string::npos) {
    return "error act returned an empty string";
  }
  // A second line would be taken for the next answer.
  if (action.find('\n') < action.find_last_not_of(" \t\r\n")) {
    return "error act returned more than one line";
  }
  return action;
}

} // namespace detail

// Plays until the referee has no more matches. A `Bot` is made before each,
// off the clock. An exception costs that match alone.
template <typename Bot> void run() {
  if (isatty(STDIN_FILENO)) {
    std::cerr << "A bot is started by the arena: try `arena run --game ambush "
                 "--bot . --bot random`.\nThis one is now reading the line "
                 "protocol from the terminal.\n";
  }
  std::ios::sync_with_stdio(false);
  std::unique_ptr<Bot> bot;
  std::string failure;
  Turn turn;
  for (std::string line; std::getline(std::cin, line);) {
    auto words = detail::plain_stream(line);
    auto keyword = detail::next<std::string>(words);
    detail::hear(keyword, words, turn);
    if (keyword == "start") {
      bot.reset(); // Its memory is freed before the next one takes its own.
      failure = detail::attempt([&] { bot = std::make_unique<Bot>(); });
      std::cout << (detail::wants_position_text ? "ready position_text"
                                                : "ready")
                << std::endl;
    } else if (keyword == "go") {
      std::cout << (failure.empty() ? detail::answer(*bot, turn) : failure)
                << std::endl;
    }
  }
}

} // namespace arena
