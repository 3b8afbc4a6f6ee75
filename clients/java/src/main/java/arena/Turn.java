package arena;

import com.google.protobuf.Message;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import pyramidarena.v1.MatchStart;
import pyramidarena.v1.PlayedAction;
import pyramidarena.v1.Prompt;

/**
 * All that a seat knows when it owes a decision.
 *
 * @param match the referee's own message, with the game's options and the time control
 * @param prompt the referee's own message, with every seat's clock
 * @param observation the position, such as an {@code AmbushObservation}; for a plug-in's game, the
 *     {@code Any} in which it came
 * @param history every action of the match so far, with "?" for one that is hidden
 * @param random seeded by the referee: a bot that draws only from it plays the same way again
 * @param arrived the {@link System#nanoTime} at which the prompt was read
 */
public record Turn(
    MatchStart match,
    Prompt prompt,
    Message observation,
    List<PlayedAction> history,
    Random random,
    long arrived) {

  /** The game's id, such as "ambush". */
  public String game() {
    return match.getGame();
  }

  /** The seat that this bot plays, counting from 0. */
  public int seat() {
    return match.getSeat();
  }

  /** Never empty. Only a sample unless {@code prompt().getLegalActionsComplete()}. */
  public List<String> legalActions() {
    return prompt.getLegalActionsList();
  }

  /** What is on this seat's clock now, if the match has clocks. */
  public Optional<Duration> timeLeft() {
    if (prompt.getSecondsLeftCount() == 0) {
      return Optional.empty();
    }
    long clock = (long) (prompt.getSecondsLeft(seat()) * 1e9);
    return Optional.of(Duration.ofNanos(Math.max(0, clock - (System.nanoTime() - arrived))));
  }
}
