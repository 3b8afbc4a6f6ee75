package arena;

/** One instance plays one match. */
@FunctionalInterface
public interface Bot {
  /** Returns the action to play, or "forfeit" to resign. An exception forfeits the match. */
  String act(Turn turn) throws Exception;
}
