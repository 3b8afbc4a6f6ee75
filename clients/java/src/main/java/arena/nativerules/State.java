package arena.nativerules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A position of a built-in game, with its options. It never changes, and any thread may use it.
 * {@code turn.imagine()} gives a turn's.
 *
 * <p>An action is an int, which means the same in every position of one game. A bad text, action,
 * seat or count throws an {@link IllegalArgumentException}. The same seed gives the same draws on
 * every machine.
 */
public final class State {
  /** The built-in games. */
  public enum Game {
    AMBUSH,
    INFILTRATE,
    CAPTURE_THE_FLAG,
    CAPTURE_THE_FLAG_3P,
    MARTIAN_STRATEGO,
    MARTIAN_STRATEGO_SCRAMBLED,
    PYRAMID_BALL,
    PYRAMID_BALL_ADVANCED
  }

  /** An action, and the position after it. */
  public record Child(int action, State state) {}

  /**
   * How some random matches ended.
   *
   * @param points the mean by seat, from 0 for last to 1
   * @param scores the mean by seat
   * @param actions how many were played in all
   */
  public record Outcome(double[] points, double[] scores, long actions) {}

  /** What {@link #mover} gives at the end, and where both seats decide at once. */
  public static final int NO_MOVER = -2;

  private static final int SEES_ALL = -1;
  private static final Game[] GAMES = Game.values();

  private final long[] words;

  private State(long[] words) {
    this.words = words;
  }

  /** The start of a game, such as "ambush" or "infiltrate,turn_limit=50". */
  public static State start(String game) {
    Scratch scratch = Scratch.own();
    return made(scratch, checked(Library.start(scratch.at, scratch.write(game)), game));
  }

  /** The position that a text describes. Each ? is drawn from what fits. */
  public static State parse(String text, long seed) {
    Scratch scratch = Scratch.own();
    int length = scratch.write(text);
    return made(scratch, checked(Library.parsePosition(scratch.at, length, seed), text));
  }

  public Game game() {
    return GAMES[head(0) - 1];
  }

  public int seats() {
    return head(1);
  }

  public boolean isOver() {
    return head(2) == 0;
  }

  /** The seat that acts, or {@link #NO_MOVER}. */
  public int mover() {
    return head(2) == 0 || head(2) == 3 ? NO_MOVER : head(2) / 2;
  }

  /** 1 plus the number of seats that did better. 0 until the end. */
  public int rank(int seat) {
    return seat >= 0 && seat < 3 ? head(3 + seat) : 0;
  }

  /** 0 in a game that has no scores. */
  public int score(int seat) {
    return seat >= 0 && seat < 2 ? head(6 + seat) : 0;
  }

  /** In the referee's order. A Pyramid Ball program has too many to list. */
  public int[] legalActions(int seat) {
    Scratch scratch = Scratch.holding(words);
    return scratch.actions(checked(Library.legalActions(scratch.at, seat)));
  }

  public boolean isLegal(int seat, int action) {
    return Library.check(Scratch.holding(words).at, seat, action) == 0;
  }

  /** It works even where there are too many to list. */
  public int randomAction(int seat, long seed) {
    return checked(Library.randomAction(Scratch.holding(words).at, seat, seed));
  }

  /** The position after the mover's action. */
  public State play(int action) {
    Scratch scratch = Scratch.holding(words);
    return made(scratch, Library.play(scratch.at, action));
  }

  /** The position after seats 0 and 1 have decided at once. */
  public State playBoth(int first, int second) {
    Scratch scratch = Scratch.holding(words);
    return made(scratch, Library.playBoth(scratch.at, first, second));
  }

  /**
   * Each of the mover's actions, with the position after it. It calls into C once, so it is faster
   * than {@link #play} for a search that visits them all.
   */
  public Child[] children() {
    Scratch scratch = Scratch.holding(words);
    int[] actions = scratch.actions(checked(Library.children(scratch.at)));
    Child[] children = new Child[actions.length];
    for (int place = 0; place < actions.length; place++) {
      children[place] = new Child(actions[place], new State(scratch.made(place)));
    }
    return children;
  }

  /** The action that a text spells, whether or not it is legal now. */
  public int action(String text) {
    Scratch scratch = Scratch.holding(words);
    return checked(Library.parseAction(scratch.at, scratch.write(text)), text);
  }

  /** An action in the game's notation, as {@code act} returns it. */
  public String spell(int action) {
    Scratch scratch = Scratch.holding(words);
    return scratch.text(checked(Library.formatAction(scratch.at, action)));
  }

  /** The position on one line, as a seat sees it. {@link #toString} hides nothing. */
  public String text(int seat) {
    Scratch scratch = Scratch.holding(words);
    return scratch.text(checked(Library.formatPosition(scratch.at, seat)));
  }

  /** A position that the seat can't tell from this one. */
  public State redraw(int seat, long seed) {
    Scratch scratch = Scratch.holding(words);
    return made(scratch, Library.redraw(scratch.at, seat, seed));
  }

  /** Finishes the match {@code count} times at random. */
  public Outcome playouts(int count, long seed) {
    Scratch scratch = Scratch.holding(words);
    checked(Library.playouts(scratch.at, count, seed));
    double[] means = new double[5];
    scratch.bytes.asDoubleBuffer().get(Scratch.RESULT / 8, means);
    long actions = scratch.bytes.getLong(Scratch.RESULT + 40);
    return new Outcome(Arrays.copyOf(means, seats()), Arrays.copyOfRange(means, 3, 5), actions);
  }

  /** How many ways there are to play {@code depth} more decisions. */
  public long perft(int depth) {
    long total = Library.perft(Scratch.holding(words).at, depth);
    return total < 0 ? checked((int) total) : total;
  }

  /** 64 bits that are the same in every kit. */
  public long hash() {
    return Library.hash(Scratch.holding(words).at);
  }

  /** What is on the board, each stack from the bottom up. */
  public List<Piece> pieces() {
    Scratch scratch = Scratch.holding(words);
    int count = Library.pieces(scratch.at);
    List<Piece> pieces = new ArrayList<>(count);
    for (int place = 0; place < count; place++) {
      pieces.add(new Piece(scratch.bytes.getLong(Scratch.RESULT + 8 * place)));
    }
    return pieces;
  }

  /** What is not on the board. */
  public Facts facts() {
    Scratch scratch = Scratch.holding(words);
    Library.facts(scratch.at);
    return new Facts(scratch.copy(Scratch.RESULT, Facts.BYTES));
  }

  /** The name of a piece's place, such as "c3". */
  public String square(int column, int row) {
    Scratch scratch = Scratch.holding(words);
    return scratch.text(checked(Library.formatSquare(scratch.at, column, row)));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof State state && Arrays.equals(words, state.words);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(words);
  }

  @Override
  public String toString() {
    return text(SEES_ALL);
  }

  private int head(int place) {
    return (int) (words[0] >>> 8 * place) & 0xff;
  }

  private static State made(Scratch scratch, int result) {
    checked(result);
    return new State(scratch.made(0));
  }

  private static int checked(int result) {
    if (result < 0) {
      throw new IllegalArgumentException(Library.errorText(result));
    }
    return result;
  }

  private static int checked(int result, String text) {
    if (result < 0) {
      throw new IllegalArgumentException("'%.100s': %s".formatted(text, Library.errorText(result)));
    }
    return result;
  }
}
