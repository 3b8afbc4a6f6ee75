// The rules of the built-in games, compiled into the bot.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "arena.hpp"
#include "board.hpp"
#include "pyramid_rules.h"

namespace arena::native {

// A number means the same action in every position of one game.
using Action = std::int32_t;

// What the rules throw for a bad text, action, seat or count.
struct Error : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

// A list that needs no allocation.
template <typename T, int Capacity> class List {
public:
  int size() const { return size_; }
  T &operator[](int place) { return items_[place]; }
  const T &operator[](int place) const { return items_[place]; }
  auto begin() { return items_.begin(); }
  auto end() { return items_.begin() + size_; }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.begin() + size_; }

private:
  friend class State;
  std::array<T, Capacity> items_;
  int size_ = 0;
};

using Actions = List<Action, PR_MAX_ACTIONS>;
using Pieces = List<Piece, PR_MAX_PIECES>;

// A position, with its game and options. It never changes, and is cheap to
// copy. The same seed gives the same draws on every machine.
class State {
public:
  // The turn's position, or none in a game that is not built in. What is
  // hidden is drawn anew on each call.
  static std::optional<State> imagine(Turn &turn) {
    if (turn.position_text.empty()) {
      return std::nullopt;
    }
    return parse(turn.position_text, turn.random());
  }

  // The start of a game, such as "ambush" or "infiltrate,turn_limit=50".
  static State start(std::string_view game) {
    State state;
    checked(pr_start(game.data(), length(game), &state.raw_), game);
    return state;
  }

  // The position that a text describes. Each `?` is drawn from what fits.
  static State parse(std::string_view text, std::uint64_t seed = 0) {
    State state;
    checked(pr_parse_position(text.data(), length(text), &seed, &state.raw_),
            text);
    return state;
  }

  Game game() const { return static_cast<Game>(raw_.game); }
  int seats() const { return raw_.seats; }
  bool is_over() const { return raw_.to_act == 0; }

  // The seat that acts. None at the end, and where both decide at once.
  std::optional<int> mover() const {
    if (raw_.to_act == 0 || raw_.to_act == 3) {
      return std::nullopt;
    }
    return raw_.to_act / 2;
  }

  // 1 plus the number of seats that did better. 0 until the end.
  int rank(int seat) const { return raw_.ranks[checked_seat(seat)]; }

  // 0 in a game that has no scores.
  int score(int seat) const {
    const auto index = static_cast<unsigned>(checked_seat(seat));
    return index < 2 ? raw_.scores[index] : 0;
  }

  // In the referee's order. A Pyramid Ball program has too many to list.
  Actions legal_actions(int seat) const {
    Actions list;
    list.size_ = checked(pr_legal_actions(&raw_, seat, list.items_.data()));
    return list;
  }

  bool is_legal(int seat, Action action) const {
    return pr_check(&raw_, seat, action) == 0;
  }

  // It works even where there are too many to list.
  Action random_action(int seat, std::uint64_t seed) const {
    return checked(pr_random_action(&raw_, seat, &seed));
  }

  // The position after the mover's action.
  State play(Action action) const {
    State next;
    checked(pr_play(&raw_, action, &next.raw_));
    return next;
  }

  // The position after seats 0 and 1 have decided at once.
  State play_both(Action first, Action second) const {
    State next;
    checked(pr_play_both(&raw_, first, second, &next.raw_));
    return next;
  }

  // The action that a text spells, whether or not it is legal now.
  Action action(std::string_view text) const {
    return checked(pr_parse_action(&raw_, text.data(), length(text)), text);
  }

  // An action in the game's notation, as `act` returns it.
  std::string spell(Action action) const {
    Text text;
    return written(text, pr_format_action(&raw_, action, text.data()));
  }

  // The position on one line, as `seat` sees it; by default, all of it.
  std::string text(int seat = PR_SEES_ALL) const {
    Text text;
    return written(text, pr_format_position(&raw_, seat, text.data()));
  }

  // A position that `seat` can't tell from this one.
  State redraw(int seat, std::uint64_t seed) const {
    State guess;
    checked(pr_redraw(&raw_, seat, &seed, &guess.raw_));
    return guess;
  }

  // Finishes the match `count` times at random.
  Outcome playouts(int count, std::uint64_t seed) const {
    Outcome outcome;
    checked(pr_playouts(&raw_, count, &seed, as<pr_outcome>(&outcome)));
    return outcome;
  }

  // How many ways there are to play `depth` more decisions.
  std::int64_t perft(int depth) const {
    return checked(pr_perft(&raw_, depth));
  }

  std::uint64_t hash() const { return pr_hash(&raw_); }

  // What is on the board, each stack from the bottom up.
  Pieces pieces() const {
    Pieces list;
    list.size_ = pr_pieces(&raw_, as<pr_piece>(list.items_.data()));
    return list;
  }

  Facts facts() const {
    Facts facts;
    pr_get_facts(&raw_, as<pr_facts>(&facts));
    return facts;
  }

  // The name of a piece's place, such as "c3".
  std::string square(int column, int row) const {
    Text text;
    return written(text, pr_format_square(&raw_, column, row, text.data()));
  }

  bool operator==(const State &other) const {
    return std::memcmp(&raw_, &other.raw_, sizeof raw_) == 0;
  }
  bool operator!=(const State &other) const { return !(*this == other); }

private:
  using Text = std::array<char, PR_MAX_POSITION_TEXT>;

  State() = default;

  [[noreturn]] static void fail(int error, std::string_view subject) {
    std::string quoted = "'" + std::string(subject.substr(0, 100)) + "': ";
    throw Error((subject.empty() ? "" : quoted) + pr_error_text(error));
  }

  template <typename T> static T checked(T result, std::string_view text = {}) {
    if (result < 0) {
      fail(static_cast<int>(result), text);
    }
    return result;
  }

  int checked_seat(int seat) const {
    return checked(seat >= 0 && seat < seats() ? seat : PR_OUT_OF_RANGE);
  }

  static std::string written(const Text &text, int size) {
    return {text.begin(), text.begin() + checked(size)};
  }

  static int length(std::string_view text) {
    return static_cast<int>(std::min<std::size_t>(text.size(), INT32_MAX));
  }

  template <typename Twin, typename T> static Twin *as(T *value) {
    static_assert(sizeof(Twin) == sizeof(T));
    return reinterpret_cast<Twin *>(value);
  }

  pr_state raw_;
};

} // namespace arena::native

namespace arena::detail {
// Only a bot that includes this file has the referee write the text.
inline const bool asked_for_position_text = wants_position_text = true;
} // namespace arena::detail
