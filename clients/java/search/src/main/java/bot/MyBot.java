package bot;

import arena.Arena;
import arena.Bot;
import arena.Turn;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import pyramidarena.v1.Position;

/** One instance plays one match, and looks two actions ahead. */
public final class MyBot implements Bot {
  /** How many of the best-looking actions are tried against every reply. */
  private static final int CANDIDATES = 8;

  private static final Comparator<Position> BY_VALUE =
      Comparator.comparingDouble(Position::getValue);

  /** Returns the action to play, or "forfeit" to resign. */
  @Override
  public String act(Turn turn) {
    // Stop early once a twentieth of the clock is spent.
    Duration clock = turn.timeLeft().orElse(Duration.ZERO);
    Duration reserve = clock.minus(clock.dividedBy(20));

    // One guess at what is hidden. More would be steadier.
    Position position = turn.rules().imagine(1).get(0);
    List<Position> moves = new ArrayList<>(turn.rules().expand(position));
    // The best-looking first, and equals in a random order.
    Collections.shuffle(moves, turn.random());
    moves.sort(BY_VALUE.reversed());

    Position best = moves.get(0);
    double bestValue = best.getValue();
    int tried = 0;
    for (Position move : moves.subList(0, Math.min(CANDIDATES, moves.size()))) {
      if (turn.timeLeft().orElse(Duration.ZERO).compareTo(reserve) < 0) {
        break;
      }
      double value = afterReply(turn, move);
      if (tried == 0 || value > bestValue) {
        best = move;
        bestValue = value;
      }
      tried++;
    }
    turn.note("tried " + tried + " of " + moves.size() + " actions", bestValue);
    return best.getAction();
  }

  /**
   * A position's value once the next seat has done its best. {@code getValue} is the built-in bots'
   * opinion. To form your own, use {@code turn.rules().observe}.
   */
  private static double afterReply(Turn turn, Position position) {
    if (position.getToActCount() == 0) {
      return position.getValue();
    }
    List<Position> replies = turn.rules().expand(position);
    if (position.getToAct(0) == turn.seat()) {
      return Collections.max(replies, BY_VALUE).getValue();
    }
    return Collections.min(replies, BY_VALUE).getValue();
  }

  public static void main(String[] args) {
    Arena.run(MyBot::new);
  }
}
