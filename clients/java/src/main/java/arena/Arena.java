package arena;

import io.grpc.Status;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;

/** The entry point of a bot's program. */
public final class Arena {
  private static final Duration REDIAL_FOR = Duration.ofSeconds(60);
  private static final String USAGE =
      """
      A bot is started by the arena: try `arena run --game ambush --bot . --bot random`.
      To play as a remote entrant, set ARENA_ADDRESS and ARENA_TOKEN.\
      """;

  private Arena() {}

  /**
   * Plays until the referee has no more matches, and then ends the program.
   *
   * @param newBot called before each match, off the clock
   */
  public static void run(Callable<? extends Bot> newBot) {
    String address = setting("ARENA_ADDRESS");
    String token = setting("ARENA_TOKEN");
    if (address.isEmpty() || token.isEmpty()) {
      System.err.println(USAGE);
      System.exit(2);
    }
    try {
      WarmUp.run();
      keepPlaying(new Referee(address, setting("ARENA_TLS")), token, newBot);
    } catch (IOException | IllegalArgumentException | InterruptedException failure) {
      System.err.println(failure.getMessage());
      System.exit(1);
    }
    System.exit(0);
  }

  private static String setting(String name) {
    return System.getenv().getOrDefault(name, "");
  }

  private static void keepPlaying(Referee referee, String token, Callable<? extends Bot> newBot)
      throws IOException, InterruptedException {
    Instant dropped = null;
    while (true) {
      Call call = new Call(new Player(newBot));
      Status ending = call.play(referee.dial(), token);
      if (ending.isOk()) {
        return;
      }
      String failure = referee.describe(ending);
      if (!referee.isRemote() || ending.getCode() != Status.Code.UNAVAILABLE) {
        throw new IOException(failure);
      }
      if (dropped == null || call.wasAnswered()) {
        dropped = Instant.now();
        System.err.printf("%s%nTrying again for %d s.%n", failure, REDIAL_FOR.toSeconds());
      } else if (Instant.now().isAfter(dropped.plus(REDIAL_FOR))) {
        throw new IOException(failure);
      }
      Thread.sleep(200);
    }
  }
}
