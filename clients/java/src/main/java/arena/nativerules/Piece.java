package arena.nativerules;

/** Something on the board. */
public final class Piece {
  /** What it is. */
  public enum Kind {
    PYRAMID,
    /** Capture the Flag: the home of a seat that is still in. */
    HOME,
    /** Capture the Flag: a space that has left the board. */
    REMOVED,
    /** Martian Stratego. */
    MOUNTAIN,
    /** Pyramid Ball. Its seat is the one that attacks. */
    BALL
  }

  /** Each colour beats the next, and blue beats red. */
  public enum Colour {
    NONE,
    RED,
    YELLOW,
    GREEN,
    BLUE
  }

  /** What may be true of it. */
  public enum Flag {
    /** It tops its stack, or fights for its nest. */
    TOP,
    /** It adds to an Ambush stack, or both seats know its colour. */
    VISIBLE,
    /** It has moved in this Infiltrate turn, or is stunned. */
    RESTING,
    /** Its Ambush stack is threatened, or its nest must retreat. */
    PENDING,
    /** It has the ball. */
    CARRIER
  }

  private static final Kind[] KINDS = Kind.values();
  private static final Colour[] COLOURS = Colour.values();

  /** The bytes of a pr_piece. */
  private final long bits;

  Piece(long bits) {
    this.bits = bits;
  }

  public Kind kind() {
    return KINDS[field(0)];
  }

  public int seat() {
    return field(1);
  }

  /** A pyramid's pips: 1, 2 or 3. */
  public int size() {
    return field(2);
  }

  /** On a square board, 0 for a. In Capture the Flag, q from the centre, to the east. */
  public int column() {
    return field(3);
  }

  /** On a square board, 0 for row 1. In Capture the Flag, r from the centre, to the south-east. */
  public int row() {
    return field(4);
  }

  /** How many pyramids lie under it. */
  public int height() {
    return field(5);
  }

  public Colour colour() {
    return COLOURS[field(6)];
  }

  public boolean is(Flag flag) {
    return (field(7) >> flag.ordinal() & 1) != 0;
  }

  private int field(int place) {
    return (byte) (bits >> 8 * place);
  }
}
