#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "arena/arena.hpp"
#include "arena/native.hpp"

using arena::Turn;
using namespace arena::native;

constexpr int win = 100'000;
constexpr int infinity = 100 * win;
constexpr int max_depth = 30;
// The most that one decision looks at. Raise it to use more of a long clock.
constexpr int max_positions = 200'000;
// How many answers of the other seat to try, where both decide at once.
constexpr int guesses = 20;
// The most random matches for one decision, in a game that is not built in.
constexpr int max_playouts = 200;

// Says when to stop thinking. It leaves room for later turns and for a busy
// machine.
class Budget {
public:
  explicit Budget(const Turn &turn) : turn(turn), reserve(turn.time_left()) {
    if (reserve) {
      *reserve -= *reserve / (turn.per_move ? 3 : 30);
    }
  }

  bool is_spent() const { return reserve && turn.time_left() <= reserve; }

private:
  const Turn &turn;
  std::optional<arena::milliseconds> reserve;
};

// Alpha-beta search for one decision, in one guess at whatever is hidden.
class Search {
public:
  Search(Turn &turn, const State &root)
      : turn(turn), budget(turn), root(root), facts(root.facts()) {
    for (Piece piece : root.pieces()) {
      if (piece.kind == Kind::Home) {
        homes.push_back(piece);
      }
    }
    for (const auto &text : turn.legal_actions) {
      actions.push_back(root.action(text));
    }
    // Equals are chosen between at random.
    std::shuffle(actions.begin(), actions.end(), turn.random);
  }

  // Looks one decision deeper each time, until the budget is spent.
  Action deepen() {
    int depth = 0;
    int best = 0;
    for (; depth < max_depth && !stopped && std::abs(best) < win; ++depth) {
      int floor = -infinity;
      for (auto each = actions.begin(); each != actions.end(); ++each) {
        int value = search(root.play(*each), depth, floor, infinity);
        if (!stopped && value > floor) {
          best = floor = value;
          // The best goes first, so that the next depth tries it first.
          std::rotate(actions.begin(), each, each + 1);
        }
      }
    }
    turn.note("depth " + std::to_string(depth), best);
    return actions.front();
  }

  // The action that does best against some random answers of the other seat.
  Action choose_in_secret() {
    if (root.game() == Game::Infiltrate) {
      return root.action("SSSSMMMML");
    }
    std::vector<int> totals(actions.size());
    for (int guess = 0; guess < guesses && !budget.is_spent(); ++guess) {
      Action answer = root.random_action(1 - turn.seat, turn.random());
      for (std::size_t place = 0; place < actions.size(); ++place) {
        Action own = actions[place];
        totals[place] += evaluate(turn.seat == 0 ? root.play_both(own, answer)
                                                 : root.play_both(answer, own));
      }
    }
    auto best = std::max_element(totals.begin(), totals.end());
    return actions[best - totals.begin()];
  }

private:
  // How good a position is for this bot. Write a better one for your game.
  int evaluate(const State &state) const {
    int value = 0;
    for (int seat = 0; seat < state.seats(); ++seat) {
      value += win * (state.rank(seat) - state.rank(turn.seat));
      value += 100 * (state.score(turn.seat) - state.score(seat));
    }
    if (!state.is_over() && state.game() != Game::Ambush) {
      for (Piece piece : state.pieces()) {
        value += piece.seat == turn.seat ? worth(piece) : -worth(piece);
      }
    }
    return value;
  }

  // What a piece is worth to its own seat.
  int worth(Piece piece) const {
    if (piece.kind == Kind::Ball) {
      return 60 - 5 * rows_to_go(piece);
    }
    if (piece.kind != Kind::Pyramid) {
      return 0;
    }
    if (root.game() == Game::Infiltrate) {
      int gained = 5 - rows_to_go(piece);
      int uncovered = piece.size == 1 ? 3 + gained : 10 + 2 * gained * gained;
      return piece.is(Flag::Top) ? uncovered : 0;
    }
    return 20 + piece.size * (12 - steps_to_a_home(piece));
  }

  int rows_to_go(Piece piece) const {
    return std::abs(facts.goal_row[piece.seat] - piece.row);
  }

  int steps_to_a_home(Piece piece) const {
    int least = 10;
    for (Piece home : homes) {
      if (home.seat != piece.seat) {
        int q = home.column - piece.column;
        int r = home.row - piece.row;
        int steps = (std::abs(q) + std::abs(r) + std::abs(q + r)) / 2;
        least = std::min(least, steps);
      }
    }
    return least;
  }

  // The value of `state` if all the other seats play against this one.
  int search(const State &state, int depth, int floor, int ceiling) {
    if (++positions % 256 == 0) { // Reading the clock costs more than a move.
      stopped = stopped || positions > max_positions || budget.is_spent();
    }
    auto mover = state.mover();
    if (stopped || depth == 0 || !mover) {
      // A quick win is the best.
      return evaluate(state) * (state.is_over() ? 1 + depth : 1);
    }
    Actions replies = state.legal_actions(*mover);
    // Trying every space to remove after a capture would hide the recapture.
    if (!homes.empty() && state.facts().phase == Phase::FollowUp) {
      return search(state.play(replies[0]), depth, floor, ceiling);
    }
    // What ended the last search at this depth may well end this one.
    auto killer = std::find(replies.begin(), replies.end(), killers[depth]);
    if (killer != replies.end()) {
      std::iter_swap(replies.begin(), killer);
    }
    for (Action reply : replies) {
      int value = search(state.play(reply), depth - 1, floor, ceiling);
      if (mover == turn.seat) {
        floor = std::max(floor, value);
      } else {
        ceiling = std::min(ceiling, value);
      }
      if (floor >= ceiling) {
        killers[depth] = reply;
        break;
      }
    }
    return mover == turn.seat ? floor : ceiling;
  }

  Turn &turn;
  Budget budget;
  State root;
  Facts facts;
  std::vector<Piece> homes;
  std::vector<Action> actions;
  std::array<Action, max_depth> killers{};
  int positions = 0;
  bool stopped = false;
};

// For a game that is not built in: the action that wins most random matches.
std::string by_playouts(Turn &turn) {
  Budget budget(turn);
  auto moves = turn.rules.expand(turn.rules.imagine(1).front());
  std::shuffle(moves.begin(), moves.end(), turn.random);
  std::vector<double> points(moves.size());
  for (int played = 0; played < max_playouts && !budget.is_spent(); ++played) {
    std::size_t place = played % moves.size();
    auto outcome = turn.rules.playouts({moves[place]}, 1, 200).front();
    points[place] += outcome.points[turn.seat] - 0.5;
  }
  auto best = std::max_element(points.begin(), points.end());
  return moves[best - points.begin()].action;
}

// One of these plays one match.
// Print only to std::cerr, because std::cout carries the answers.
struct MyBot {
  // Returns the action to play, or "forfeit" to resign.
  std::string act(Turn &turn) {
    if (turn.legal_actions.size() == 1) {
      return turn.legal_actions.front();
    }
    if (auto state = State::imagine(turn)) {
      Search search(turn, *state);
      return state->spell(state->mover() ? search.deepen()
                                         : search.choose_in_secret());
    }
    try {
      return by_playouts(turn);
    } catch (const std::invalid_argument &refusal) {
      // Some games with secrets can't be imagined.
      turn.note(refusal.what());
      return turn.legal_actions[turn.random() % turn.legal_actions.size()];
    }
  }
};

int main() { arena::run<MyBot>(); }
