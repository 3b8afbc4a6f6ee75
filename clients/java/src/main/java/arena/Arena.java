package arena;

import io.grpc.Status;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import pyramidarena.v1.Hello;

/** The entry point of a bot's program. */
public final class Arena {
  private static final int PROTOCOL_VERSION = 1;
  private static final Duration REDIAL_FOR = Duration.ofSeconds(60);

  /** The referee's own statuses. Any other comes from a broken connection or a proxy. */
  private static final Set<Status.Code> REFUSALS =
      EnumSet.of(
          Status.Code.UNAUTHENTICATED,
          Status.Code.FAILED_PRECONDITION,
          Status.Code.DEADLINE_EXCEEDED,
          Status.Code.INVALID_ARGUMENT,
          Status.Code.ABORTED);

  private static final String USAGE =
      """
      A bot is started by the arena: try `arena run --game ambush --bot . --bot random`.
      To play as a remote entrant, set ARENA_ADDRESS and ARENA_TOKEN.\
      """;

  private Arena() {}

  /**
   * Plays one match at a time until the referee has no more, and then ends the program.
   *
   * @param newBot called before each match, off the clock
   */
  public static void run(Callable<? extends Bot> newBot) {
    run(newBot, 1);
  }

  /**
   * Plays until the referee has no more matches, and then ends the program.
   *
   * @param newBot called before each match, off the clock
   * @param capacity how many matches the process may play at once, if the organiser asks for that.
   *     Their turns come one after another, and share its time.
   */
  public static void run(Callable<? extends Bot> newBot, int capacity) {
    String address = setting("ARENA_ADDRESS");
    String token = setting("ARENA_TOKEN");
    if (address.isEmpty() || token.isEmpty()) {
      System.err.println(USAGE);
      System.exit(2);
    }
    Hello hello =
        Hello.newBuilder()
            .setProtocolVersion(PROTOCOL_VERSION)
            .setToken(token)
            .setCapacity(capacity)
            .build();
    try {
      var rules = Rules.dial(setting("ARENA_RULES_ADDRESS"));
      WarmUp.run();
      Server referee = new Server(address, setting("ARENA_TLS"));
      keepPlaying(referee, hello, () -> new Player(newBot, rules));
    } catch (IOException | IllegalArgumentException | InterruptedException failure) {
      System.err.println(failure.getMessage());
      System.exit(1);
    }
    System.exit(0);
  }

  private static String setting(String name) {
    return System.getenv().getOrDefault(name, "");
  }

  private static void keepPlaying(Server referee, Hello hello, Supplier<Player> newPlayer)
      throws IOException, InterruptedException {
    Long dropped = null; // by System.nanoTime, which a change of the date does not move
    while (true) {
      Call call = new Call(newPlayer.get());
      Status ending = call.play(referee.dial(), hello);
      if (ending.isOk()) {
        return;
      }
      String failure = "Referee at " + referee.describe(ending);
      if (!referee.isRemote() || REFUSALS.contains(ending.getCode())) {
        throw new IOException(failure);
      }
      if (dropped == null || call.wasAnswered()) {
        dropped = System.nanoTime();
        System.err.printf("%s%nTrying again for %d s.%n", failure, REDIAL_FOR.toSeconds());
      } else if (System.nanoTime() - dropped > REDIAL_FOR.toNanos()) {
        throw new IOException(failure);
      }
      Thread.sleep(200);
    }
  }
}
