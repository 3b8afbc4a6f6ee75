package arena.nativerules;

import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** The functions of src/main/c/jni.c. {@code at} is the address of a {@link Scratch}. */
public final class Library {
  /** Whether build.sh was asked to compile the native rules. */
  public static final boolean IS_BUILT = load();

  private Library() {}

  /** It throws unless {@link #IS_BUILT}, and says what to do. */
  public static void require() {
    if (!IS_BUILT) {
      throw new IllegalStateException(
          "the native rules are not built: put `build = \"sh build.sh native\"` in bot.toml");
    }
  }

  private static boolean load() {
    try {
      var jar = Library.class.getProtectionDomain().getCodeSource().getLocation().toURI();
      Path file = Path.of(jar).resolveSibling("libpyramid_rules.so");
      if (!Files.exists(file)) {
        return false;
      }
      System.load(file.toString());
      return true;
    } catch (URISyntaxException error) {
      throw new IllegalStateException(error);
    }
  }

  static native long address(ByteBuffer buffer);

  static native String errorText(int error);

  static native int start(long at, int length);

  static native int parsePosition(long at, int length, long seed);

  static native int formatPosition(long at, int seat);

  static native int redraw(long at, int seat, long seed);

  static native long hash(long at);

  static native int parseAction(long at, int length);

  static native int formatAction(long at, int action);

  static native int legalActions(long at, int seat);

  static native int check(long at, int seat, int action);

  static native int randomAction(long at, int seat, long seed);

  static native int play(long at, int action);

  static native int playBoth(long at, int first, int second);

  static native int children(long at);

  static native int playouts(long at, int count, long seed);

  static native long perft(long at, int depth);

  static native int pieces(long at);

  static native int formatSquare(long at, int column, int row);

  static native int facts(long at);
}
