package arena.nativerules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.LongBuffer;

/** One thread's memory for calls into C. Its layout is that of the struct in jni.c. */
final class Scratch {
  private static final int WORDS = 27;
  private static final int TEXT = 8 * WORDS;
  private static final int LONGEST_TEXT = 1024;
  static final int RESULT = TEXT + LONGEST_TEXT;
  private static final int MADE = RESULT + 4 * 576;
  private static final int SIZE = MADE + 288 * 8 * WORDS;

  private static final ThreadLocal<Scratch> OWN = ThreadLocal.withInitial(Scratch::new);

  final ByteBuffer bytes = ByteBuffer.allocateDirect(SIZE).order(ByteOrder.nativeOrder());
  final long at;
  private final IntBuffer ints = bytes.asIntBuffer();
  private final LongBuffer longs = bytes.asLongBuffer();
  private long[] held;

  private Scratch() {
    Library.require();
    at = Library.address(bytes);
  }

  static Scratch own() {
    return OWN.get();
  }

  static Scratch holding(long[] state) {
    Scratch scratch = own();
    if (scratch.held != state) {
      scratch.longs.put(0, state);
      scratch.held = state;
    }
    return scratch;
  }

  long[] made(int place) {
    long[] state = new long[WORDS];
    longs.get(MADE / 8 + WORDS * place, state);
    return state;
  }

  int[] actions(int count) {
    int[] actions = new int[count];
    ints.get(RESULT / 4, actions);
    return actions;
  }

  /** Returns its length. Text that doesn't fit is cut, and is still too long for the library. */
  int write(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    int length = Math.min(encoded.length, LONGEST_TEXT);
    bytes.put(TEXT, encoded, 0, length);
    return length;
  }

  String text(int length) {
    return new String(copy(TEXT, length), UTF_8);
  }

  byte[] copy(int from, int length) {
    byte[] copied = new byte[length];
    bytes.get(from, copied);
    return copied;
  }
}
