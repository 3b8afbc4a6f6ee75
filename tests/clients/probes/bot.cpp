#include <cmath>
#include <fstream>
#include <stdexcept>
#include <string>
#include <thread>

#include "arena/arena.hpp"
#include "arena/native.hpp"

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
std::string see(const JsonObservation &seen) { return seen.json; }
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

std::string describe(Turn &turn) {
  auto state = native::State::imagine(turn);
  if (!state) {
    return "not built in";
  }
  auto root = native::State::parse(turn.position_text, 7);
  int seat = root.mover().value_or(0);
  auto action = root.random_action(seat, 8);
  auto next = root.mover() ? root.play(action)
                           : root.play_both(action, root.random_action(1, 9));
  auto outcome = next.playouts(8, 10);
  auto facts = next.facts();
  std::ostringstream all;
  all << state->text(1) << ';' << root.spell(root.action(root.spell(action)))
      << ';' << root.is_legal(seat, action) << ';' << next.redraw(1, 11).text()
      << ';' << next.hash() << ';' << next.seats() << ';' << next.is_over()
      << ';' << next.rank(1) << ';' << next.score(1) << ';' << outcome.actions
      << ';' << 32 * outcome.points[1] << ';' << 8 * outcome.scores[1] << ';'
      << facts.turns << ';' << facts.limit << ';' << +facts.in_hand[1][2] << ';'
      << +facts.goal_row[0];
  for (auto piece : next.pieces()) {
    all << ';' << next.square(piece.column, piece.row) << +piece.seat
        << +piece.size << +piece.height << (piece.kind == native::Kind::Pyramid)
        << (piece.colour == native::Colour::Green)
        << piece.is(native::Flag::Top);
  }
  if (root.mover()) {
    all << ';' << root.legal_actions(seat).size() << ';' << root.perft(1);
  }
  return all.str();
}

std::string misuse() {
  auto start = native::State::start("ambush");
  std::string errors;
  auto attempt = [&](auto call) {
    try {
      call();
    } catch (const native::Error &error) {
      errors += error.what();
    }
    errors += ';';
  };
  attempt([] { native::State::start("chess"); });
  attempt([] { native::State::parse(std::string(100'000, 'x')); });
  attempt([&] { start.action("é"); });
  attempt([&] { start.play(start.action("L@c3")); });
  attempt([&] { start.play(-5); });
  attempt([&] { start.legal_actions(1); });
  attempt([&] { start.play(start.action("forfeit")).play(0); });
  attempt([&] { start.perft(99); });
  return errors;
}

// The milliseconds that a nap costs. It then works until its clock has moved.
std::string nap(const Turn &turn) {
  auto before = *turn.time_left();
  std::this_thread::sleep_for(milliseconds(400));
  auto after = *turn.time_left();
  while (turn.time_left() > after - milliseconds(30)) {
  }
  return std::to_string((before - after).count());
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
    if (order == "describe") {
      return describe(turn);
    }
    if (order == "misuse") {
      return misuse();
    }
    if (order == "nap") {
      return nap(turn);
    }
    if (order == "given") {
      turn.note(std::get<JsonObservation>(turn.observation).text,
                turn.parameters.at("greed"));
      return turn.history.at(0).seat == chance ? "chance" : "a seat";
    }
    if (order == "lines") {
      return "one\ntwo";
    }
    throw std::runtime_error("out of ideas");
  }
};

int main() { run<Probe>(); }
