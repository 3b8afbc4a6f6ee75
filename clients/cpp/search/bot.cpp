#include <algorithm>
#include <cstddef>
#include <string>

#include "arena/arena.hpp"

using arena::Position;
using arena::Turn;

// How many of the best-looking actions are tried against every reply.
constexpr std::size_t candidates = 8;

bool is_better(const Position &a, const Position &b) {
  return a.value > b.value;
}

// A position's value once the next seat has done its best.
// `value` is the built-in bots' opinion. To form your own, use
// `turn.rules.observe`.
double after_reply(const Turn &turn, const Position &position) {
  if (!position.next_seat) {
    return position.value;
  }
  auto replies = turn.rules.expand(position);
  std::sort(replies.begin(), replies.end(), is_better);
  bool is_ours = position.next_seat == turn.seat;
  return is_ours ? replies.front().value : replies.back().value;
}

// One of these plays one match, and looks two actions ahead.
// Print only to std::cerr, because std::cout carries the answers.
struct MyBot {
  // Returns the action to play, or "forfeit" to resign.
  std::string act(Turn &turn) {
    // Stop early once a twentieth of the clock is spent.
    auto reserve = turn.time_left();
    if (reserve) {
      *reserve -= *reserve / 20;
    }

    // One guess at what is hidden. More would be steadier.
    auto moves = turn.rules.expand(turn.rules.imagine(1).front());
    // The best-looking first, and equals in a random order.
    std::shuffle(moves.begin(), moves.end(), turn.random);
    std::stable_sort(moves.begin(), moves.end(), is_better);

    Position best = moves.front();
    std::size_t tried = 0;
    for (Position move : moves) {
      if (tried == candidates || turn.time_left() < reserve) {
        break;
      }
      move.value = after_reply(turn, move);
      if (tried == 0 || is_better(move, best)) {
        best = move;
      }
      ++tried;
    }
    turn.note("tried " + std::to_string(tried) + " of " +
                  std::to_string(moves.size()) + " actions",
              best.value);
    return best.action;
  }
};

int main() { arena::run<MyBot>(); }
