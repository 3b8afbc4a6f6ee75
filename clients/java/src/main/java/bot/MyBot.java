package bot;

import arena.Arena;
import arena.Bot;
import arena.Turn;
import com.google.gson.JsonParser;
import java.util.List;
import pyramidarena.v1.AmbushObservation;
import pyramidarena.v1.JsonObservation;

/** One instance plays one match. Give it fields for what it should remember between turns. */
public final class MyBot implements Bot {
  /** Returns the action to play, or "forfeit" to resign. */
  @Override
  public String act(Turn turn) {
    List<String> legal = turn.legalActions();
    // Each game has its own type of observation, described in proto/.
    if (turn.observation() instanceof AmbushObservation position) {
      if (position.getTurn() == 0 && legal.contains("S@c3")) {
        return "S@c3";
      }
    }
    // A game in one file has JSON.
    if (turn.observation() instanceof JsonObservation position && turn.game().equals("climb")) {
      int roll =
          JsonParser.parseString(position.getJson()).getAsJsonObject().get("roll").getAsInt();
      return roll == 1 && legal.contains("push") ? "push" : "climb";
    }
    return legal.get(turn.random().nextInt(legal.size()));
  }

  public static void main(String[] args) {
    // Matches at once. Make it 1 if they share static fields, or each wants its whole clock.
    int capacity = 1024;
    Arena.run(MyBot::new, capacity);
  }
}
