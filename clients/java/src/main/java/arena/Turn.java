package arena;

import arena.nativerules.Library;
import arena.nativerules.State;
import com.google.protobuf.Message;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicLong;
import pyramidarena.v1.MatchStart;
import pyramidarena.v1.PlayedAction;
import pyramidarena.v1.Prompt;

/** All that a seat knows when it owes a decision. */
public final class Turn {
  /** The seat of a die or a card, in a history or a position's {@code toAct}. */
  public static final int CHANCE = -1;

  private final MatchStart match;
  private final Prompt prompt;
  private final Message observation;
  private final List<PlayedAction> history;
  private final Random random;
  private final long arrived;
  private final Countdown countdown; // null if the match has no clocks
  private final Rules rules;
  private final StringJoiner notes = new StringJoiner("\n");
  private OptionalDouble value = OptionalDouble.empty();

  /** A turn for your own tests. It has no rules service. */
  public Turn(
      MatchStart match,
      Prompt prompt,
      Message observation,
      List<PlayedAction> history,
      Random random,
      long arrived) {
    this(
        match,
        prompt,
        observation,
        history,
        random,
        arrived,
        1,
        new Rules(null, match, prompt.getObservation(), history, new AtomicLong()));
  }

  /** {@code sharing} is how many matches the process is playing. */
  Turn(
      MatchStart match,
      Prompt prompt,
      Message observation,
      List<PlayedAction> history,
      Random random,
      long arrived,
      int sharing,
      Rules rules) {
    this.match = match;
    this.prompt = prompt;
    this.observation = observation;
    this.history = history;
    this.random = random;
    this.arrived = arrived;
    this.rules = rules;
    boolean hasClock = prompt.getSecondsLeftCount() > 0;
    countdown = hasClock ? new Countdown(prompt.getSecondsLeft(seat()), sharing, arrived) : null;
  }

  /** The game's id, such as "ambush". */
  public String game() {
    return match.getGame();
  }

  /** The seat that this bot plays, counting from 0. */
  public int seat() {
    return match.getSeat();
  }

  /**
   * The position, such as an {@code AmbushObservation}. It is a {@code JsonObservation} for a game
   * in one file, and for a plug-in the {@code Any} in which it came.
   */
  public Message observation() {
    return observation;
  }

  /** Never empty. Only a sample unless {@code prompt().getLegalActionsComplete()}. */
  public List<String> legalActions() {
    return prompt.getLegalActionsList();
  }

  /** Every action of the match so far, with "?" for one that is hidden. */
  public List<PlayedAction> history() {
    return history;
  }

  /** Seeded by the referee: a bot that draws only from it plays the same way again. */
  public Random random() {
    return random;
  }

  /** Numbers that the user gave to this bot, as {@code arena tune} does. */
  public Map<String, Double> parameters() {
    return match.getParametersMap();
  }

  /**
   * The position for the native rules, if the game is built in. What is hidden is drawn anew on
   * each call. The bot must be built with {@code sh build.sh native}.
   */
  public Optional<State> imagine() {
    Library.require();
    String text = prompt.getPositionText();
    return text.isEmpty() ? Optional.empty() : Optional.of(State.parse(text, random.nextLong()));
  }

  /** Looks ahead in any game, for a bot with {@code rules = true} in its bot.toml. */
  public Rules rules() {
    return rules;
  }

  /** The referee's own message, with the game's options and the time control. */
  public MatchStart match() {
    return match;
  }

  /** The referee's own message, with every seat's clock. */
  public Prompt prompt() {
    return prompt;
  }

  /** The {@link System#nanoTime} at which the prompt was read. */
  public long arrived() {
    return arrived;
  }

  /**
   * What is on this seat's clock now, if the match has clocks. With several matches at once, it is
   * this one's share. On the cpu clock it falls with processor time.
   */
  public Optional<Duration> timeLeft() {
    return countdown == null ? Optional.empty() : Optional.of(countdown.left());
  }

  /**
   * Keeps what the bot thought beside this decision, in the match's record. No opponent sees it.
   * Each call adds a line.
   */
  public void note(String text) {
    if (!text.isEmpty()) {
      notes.add(text);
    }
  }

  /** Like {@link #note(String)}, with the bot's own estimate, higher being better for it. */
  public void note(String text, double value) {
    note(text);
    this.value = OptionalDouble.of(value);
  }

  String notedText() {
    return notes.toString();
  }

  OptionalDouble notedValue() {
    return value;
  }
}
