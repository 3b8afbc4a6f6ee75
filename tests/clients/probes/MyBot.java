package bot;

import arena.Arena;
import arena.Bot;
import arena.Turn;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pyramidarena.v1.AmbushObservation;
import pyramidarena.v1.CaptureTheFlagObservation;
import pyramidarena.v1.InfiltrateObservation;
import pyramidarena.v1.MartianStrategoObservation;
import pyramidarena.v1.PyramidBallObservation;

/** Does what its first legal action says, to show what the kit has given it. */
public final class MyBot implements Bot {
  private int turns;

  @Override
  public String act(Turn turn) throws InterruptedException {
    turns++;
    return switch (turn.legalActions().get(0)) {
      case "see" -> see(turn.observation());
      case "history" ->
          turn.history().stream()
              .map(played -> played.getSeat() + played.getAction() + ",")
              .collect(Collectors.joining());
      case "random" -> Long.toString(turn.random().nextLong());
      case "time" -> turn.timeLeft().map(left -> Long.toString(left.toSeconds())).orElse("none");
      case "turns" -> Integer.toString(turns);
      case "note" -> {
        turn.note("é \\n\nsecond", 0.1);
        turn.note("", -2.5e-7);
        turn.note("third");
        yield "noted";
      }
      case "essay" -> {
        turn.note("🔺".repeat(300_000));
        yield "written";
      }
      case "wait" -> {
        System.err.println("thinking");
        while (!Files.exists(Path.of(turn.legalActions().get(1)))) {
          Thread.sleep(10);
        }
        yield "waited";
      }
      case "ahead" -> ahead(turn);
      default -> throw new IllegalStateException("out of ideas");
    };
  }

  private static String ahead(Turn turn) {
    var rules = turn.rules();
    var line = turn.legalActions().stream().skip(1).toArray(String[]::new);
    var guesses = rules.imagine(3);
    var children = rules.expand(guesses.get(0));
    var after = rules.advance(guesses.get(0), line);
    var seen = (AmbushObservation) rules.observe(List.of(after)).get(0);
    var outcome = rules.playouts(List.of(after), 5, 2).get(0);
    return Stream.of(
            guesses.size(),
            guesses.get(0).getLegalActionsCount(),
            children.size(),
            children.get(0).getAction(),
            after.getToAct(0),
            after.getScores(1),
            Math.round(after.getValue()),
            seen.getTurn(),
            outcome.getPlayouts(),
            outcome.getPoints(1))
        .map(String::valueOf)
        .collect(Collectors.joining(","));
  }

  private static String see(Object observation) {
    if (observation instanceof AmbushObservation seen) {
      return seen.getStacks(0).getSquare();
    } else if (observation instanceof CaptureTheFlagObservation seen) {
      return seen.getPlayers(0).getPyramids(0).getSpace();
    } else if (observation instanceof InfiltrateObservation seen) {
      return seen.getStacks(0).getSquare();
    } else if (observation instanceof MartianStrategoObservation seen) {
      return seen.getNests(0).getSquare();
    } else if (observation instanceof PyramidBallObservation seen) {
      return seen.getPause().getPrograms(0).getAction();
    }
    return "unknown";
  }

  public static void main(String[] args) {
    Arena.run(MyBot::new, 1024);
  }
}
