package bot;

import arena.nativerules.State;
import java.time.Duration;

/** benchmarks/depth_first.c, in the Java kit. Its time includes compiling. */
public final class MyBot {
  private static long visit(State state, int depth) {
    long positions = 1;
    if (depth > 0) {
      for (State.Child child : state.children()) {
        positions += visit(child.state(), depth - 1);
      }
    }
    return positions;
  }

  private static Duration processorTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }

  public static void main(String[] args) {
    State state = State.parse(args[0], 1);
    Duration began = processorTime();
    long positions = visit(state, Integer.parseInt(args[1]));
    double seconds = processorTime().minus(began).toNanos() / 1e9;
    System.out.println(positions + " " + seconds);
  }
}
