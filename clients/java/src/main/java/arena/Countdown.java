package arena;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;

/** Follows one decision by the clock that the referee charges. */
final class Countdown {
  /** On the cpu clock, it holds what the referee has charged for the open decision. Else null. */
  private static final RandomAccessFile CHARGE_FILE = open(System.getenv("ARENA_CLOCK"));

  private final long clock;
  private final long arrived;
  private final long shareEnds;

  @SuppressWarnings("deprecation") // threadId needs Java 19
  private final long thinker = Thread.currentThread().getId();

  /** All the matches share the time: their prompts may be on their way. */
  Countdown(double seconds, int matches, long arrived) {
    this.arrived = arrived;
    clock = (long) (seconds * 1e9);
    shareEnds = now() + clock / matches;
  }

  Duration left() {
    return Duration.ofNanos(Math.max(0, Math.min(shareEnds - now(), clock - charged())));
  }

  /** Java gives a whole process's time only in steps of 10 ms, which is no better than the file. */
  private long now() {
    return CHARGE_FILE == null
        ? System.nanoTime()
        : ManagementFactory.getThreadMXBean().getThreadCpuTime(thinker);
  }

  private long charged() {
    if (CHARGE_FILE == null) {
      return System.nanoTime() - arrived;
    }
    byte[] charge = new byte[Long.BYTES];
    synchronized (CHARGE_FILE) {
      try {
        CHARGE_FILE.seek(0);
        CHARGE_FILE.readFully(charge);
      } catch (IOException error) {
        throw new UncheckedIOException(error);
      }
    }
    return ByteBuffer.wrap(charge).order(ByteOrder.LITTLE_ENDIAN).getLong();
  }

  private static RandomAccessFile open(String path) {
    try {
      return path == null || path.isEmpty() ? null : new RandomAccessFile(path, "r");
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
