package arena.nativerules;

import java.util.Objects;

/** What is not on the board. What a game lacks is 0. */
public final class Facts {
  /** A kind of decision. The last four are Pyramid Ball's. */
  public enum Phase {
    OVER,
    /** Both seats choose an army or colours. */
    SETUP,
    /** Infiltrate. */
    DEPLOY,
    /** An ordinary move. */
    MOVE,
    /** Choose a capture, remove a space, retreat, or place the ball. */
    FOLLOW_UP,
    TOSS,
    SIDE,
    PROGRAM,
    PICK
  }

  static final int BYTES = 40;

  /** Those of a pr_facts. */
  private final byte[] bytes;

  Facts(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Those that count towards the limit. */
  public int turns() {
    return field(0) + 256 * field(1);
  }

  public int limit() {
    return field(2) + 256 * field(3);
  }

  public Phase phase() {
    return Phase.values()[field(4)];
  }

  /** The coaster that can't turn: sw, se, nw and ne, from 1. */
  public int locked() {
    return field(5);
  }

  /** Ambush's tree tops, or Infiltrate's reserves. */
  public int inHand(int seat, int pips) {
    return field(6 + 3 * Objects.checkIndex(seat, 2) + Objects.checkIndex(pips - 1, 3));
  }

  /** How many of this colour the seat has taken. */
  public int captured(int seat, Piece.Colour colour) {
    int place = Objects.checkIndex(colour.ordinal() - 1, 4);
    return field(12 + 4 * Objects.checkIndex(seat, 2) + place);
  }

  /** The row that the seat heads for. */
  public int goalRow(int seat) {
    return bySeat(20, seat);
  }

  /** Whether that row is closed to it. */
  public boolean closed(int seat) {
    return bySeat(22, seat) != 0;
  }

  /** Those held: dash 1, quick 2 and blitz 4. */
  public int specials(int seat) {
    return bySeat(24, seat);
  }

  /** The special moves that it has picked, spent or not. */
  public int picked(int seat) {
    return bySeat(26, seat);
  }

  /** Its fouls in a row. */
  public int fouls(int seat) {
    return bySeat(28, seat);
  }

  /** 1 for the first seat out, and 2 for the next. */
  public int out(int seat) {
    return field(30 + Objects.checkIndex(seat, 3));
  }

  private int bySeat(int first, int seat) {
    return field(first + Objects.checkIndex(seat, 2));
  }

  private int field(int place) {
    return bytes[place] & 0xff;
  }
}
