package bot;

import arena.Arena;
import arena.Bot;
import arena.Turn;
import arena.nativerules.Facts;
import arena.nativerules.Piece;
import arena.nativerules.State;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import pyramidarena.v1.Position;

/** One instance plays one match. */
public final class MyBot implements Bot {
  private static final int WIN = 100_000;
  private static final int INFINITY = 100 * WIN;
  private static final int MAX_DEPTH = 30;

  /** The most that one decision looks at. Raise it to use more of a long clock. */
  private static final int MAX_POSITIONS = 200_000;

  /** How many answers of the other seat to try, where both decide at once. */
  private static final int GUESSES = 20;

  /** The most random matches for one decision, in a game that is not built in. */
  private static final int MAX_PLAYOUTS = 200;

  /** Returns the action to play, or "forfeit" to resign. */
  @Override
  public String act(Turn turn) {
    if (turn.legalActions().size() == 1) {
      return turn.legalActions().get(0);
    }
    State state = turn.imagine().orElse(null);
    if (state == null) {
      return byPlayouts(turn);
    }
    Search search = new Search(turn, state);
    return state.spell(state.mover() == State.NO_MOVER ? search.chooseInSecret() : search.deepen());
  }

  /** Says when to stop thinking. It leaves room for later turns and for a busy machine. */
  private static final class Budget {
    private final Turn turn;
    private final long reserve;

    Budget(Turn turn) {
      this.turn = turn;
      long left = turn.timeLeft().orElse(Duration.ZERO).toNanos();
      reserve = left - left / (turn.match().getTimeControl().getPerMove() ? 3 : 30);
    }

    boolean isSpent() {
      var left = turn.timeLeft();
      return left.isPresent() && left.get().toNanos() <= reserve;
    }
  }

  /** Alpha-beta search for one decision, in one guess at whatever is hidden. */
  private static final class Search {
    private final Turn turn;
    private final int seat;
    private final Budget budget;
    private final State root;
    private final Facts facts;
    private final List<Piece> homes = new ArrayList<>();
    private final List<Integer> actions = new ArrayList<>();
    private final int[] killers = new int[MAX_DEPTH];
    private int positions;
    private boolean stopped;

    Search(Turn turn, State root) {
      this.turn = turn;
      this.root = root;
      seat = turn.seat();
      budget = new Budget(turn);
      facts = root.facts();
      for (Piece piece : root.pieces()) {
        if (piece.kind() == Piece.Kind.HOME) {
          homes.add(piece);
        }
      }
      for (String text : turn.legalActions()) {
        actions.add(root.action(text));
      }
      Collections.shuffle(actions, turn.random()); // Equals are chosen between at random.
    }

    /** How good a position is for this bot. Write a better one for your game. */
    private int evaluate(State state) {
      int value = 0;
      for (int other = 0; other < state.seats(); other++) {
        value += WIN * (state.rank(other) - state.rank(seat));
        value += 100 * (state.score(seat) - state.score(other));
      }
      if (!state.isOver() && state.game() != State.Game.AMBUSH) {
        for (Piece piece : state.pieces()) {
          value += piece.seat() == seat ? worth(piece) : -worth(piece);
        }
      }
      return value;
    }

    /** What a piece is worth to its own seat. */
    private int worth(Piece piece) {
      if (piece.kind() == Piece.Kind.BALL) {
        return 60 - 5 * rowsToGo(piece);
      }
      if (piece.kind() != Piece.Kind.PYRAMID) {
        return 0;
      }
      if (root.game() == State.Game.INFILTRATE) {
        int gained = 5 - rowsToGo(piece);
        int uncovered = piece.size() == 1 ? 3 + gained : 10 + 2 * gained * gained;
        return piece.is(Piece.Flag.TOP) ? uncovered : 0;
      }
      return 20 + piece.size() * (12 - stepsToAHome(piece));
    }

    private int rowsToGo(Piece piece) {
      return Math.abs(facts.goalRow(piece.seat()) - piece.row());
    }

    private int stepsToAHome(Piece piece) {
      int least = 10;
      for (Piece home : homes) {
        if (home.seat() != piece.seat()) {
          int q = home.column() - piece.column();
          int r = home.row() - piece.row();
          least = Math.min(least, (Math.abs(q) + Math.abs(r) + Math.abs(q + r)) / 2);
        }
      }
      return least;
    }

    /** Looks one decision deeper each time, until the budget is spent. */
    int deepen() {
      int depth = 0;
      int best = 0;
      for (; depth < MAX_DEPTH && !stopped && Math.abs(best) < WIN; depth++) {
        int floor = -INFINITY;
        for (int place = 0; place < actions.size(); place++) {
          int value = value(root.play(actions.get(place)), depth, floor, INFINITY);
          if (!stopped && value > floor) {
            best = floor = value;
            // The best goes first, so that the next depth tries it first.
            actions.add(0, actions.remove(place));
          }
        }
      }
      turn.note("depth " + depth, best);
      return actions.get(0);
    }

    /** What a position is worth if all the other seats play against this one. */
    private int value(State state, int depth, int floor, int ceiling) {
      if (++positions % 256 == 0) { // Reading the clock costs more than a move.
        stopped = stopped || positions > MAX_POSITIONS || budget.isSpent();
      }
      int mover = state.mover();
      if (stopped || depth == 0 || mover == State.NO_MOVER) {
        return evaluate(state) * (state.isOver() ? 1 + depth : 1); // A quick win is the best.
      }
      int[] replies = state.legalActions(mover);
      // Trying every space to remove after a capture would hide the recapture.
      if (!homes.isEmpty() && state.facts().phase() == Facts.Phase.FOLLOW_UP) {
        return value(state.play(replies[0]), depth, floor, ceiling);
      }
      // What ended the last search at this depth may well end this one.
      for (int place = 1; place < replies.length; place++) {
        if (replies[place] == killers[depth]) {
          replies[place] = replies[0];
          replies[0] = killers[depth];
        }
      }
      for (int reply : replies) {
        int value = value(state.play(reply), depth - 1, floor, ceiling);
        if (mover == seat) {
          floor = Math.max(floor, value);
        } else {
          ceiling = Math.min(ceiling, value);
        }
        if (floor >= ceiling) {
          killers[depth] = reply;
          break;
        }
      }
      return mover == seat ? floor : ceiling;
    }

    /** The action that does best against some random answers of the other seat. */
    int chooseInSecret() {
      if (root.game() == State.Game.INFILTRATE) {
        return root.action("SSSSMMMML");
      }
      double[] totals = new double[actions.size()];
      for (int guess = 0; guess < GUESSES && !budget.isSpent(); guess++) {
        int answer = root.randomAction(1 - seat, turn.random().nextLong());
        for (int place = 0; place < totals.length; place++) {
          int own = actions.get(place);
          totals[place] +=
              evaluate(seat == 0 ? root.playBoth(own, answer) : root.playBoth(answer, own));
        }
      }
      return actions.get(bestPlace(totals));
    }
  }

  /** For a game that is not built in: the action that wins most random matches. */
  private static String byPlayouts(Turn turn) {
    Budget budget = new Budget(turn);
    Position position;
    try {
      position = turn.rules().imagine(1).get(0);
    } catch (StatusRuntimeException refusal) { // Some games with secrets can't be imagined.
      turn.note(refusal.getMessage());
      return turn.legalActions().get(turn.random().nextInt(turn.legalActions().size()));
    }
    List<Position> moves = new ArrayList<>(turn.rules().expand(position));
    Collections.shuffle(moves, turn.random());
    double[] points = new double[moves.size()];
    for (int played = 0; played < MAX_PLAYOUTS && !budget.isSpent(); played++) {
      int place = played % moves.size();
      var outcome = turn.rules().playouts(List.of(moves.get(place)), 1, 200).get(0);
      points[place] += outcome.getPoints(turn.seat()) - 0.5;
    }
    return moves.get(bestPlace(points)).getAction();
  }

  private static int bestPlace(double[] values) {
    int best = 0;
    for (int place = 1; place < values.length; place++) {
      best = values[place] > values[best] ? place : best;
    }
    return best;
  }

  public static void main(String[] args) {
    Arena.run(MyBot::new);
  }
}
