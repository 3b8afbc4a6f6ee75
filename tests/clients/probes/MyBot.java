package bot;

import arena.Arena;
import arena.Bot;
import arena.Turn;
import java.util.stream.Collectors;
import pyramidarena.v1.AmbushObservation;
import pyramidarena.v1.CaptureTheFlagObservation;
import pyramidarena.v1.InfiltrateObservation;
import pyramidarena.v1.MartianStrategoObservation;
import pyramidarena.v1.PyramidBallObservation;

/** Does what its first legal action says, to show what the kit has given it. */
public final class MyBot implements Bot {
  private int turns;

  @Override
  public String act(Turn turn) {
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
      default -> throw new IllegalStateException("out of ideas");
    };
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
    Arena.run(MyBot::new);
  }
}
