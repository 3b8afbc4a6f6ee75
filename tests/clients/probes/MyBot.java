package bot;

import arena.Arena;
import arena.Bot;
import arena.Turn;
import arena.nativerules.Piece;
import arena.nativerules.State;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pyramidarena.v1.AmbushObservation;
import pyramidarena.v1.CaptureTheFlagObservation;
import pyramidarena.v1.InfiltrateObservation;
import pyramidarena.v1.JsonObservation;
import pyramidarena.v1.MartianStrategoObservation;
import pyramidarena.v1.PyramidBallObservation;

/** Does what its first legal action says, to show what the kit has given it. */
public final class MyBot implements Bot {
  private int turns;

  @Override
  public String act(Turn turn) throws InterruptedException {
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
      case "note" -> {
        turn.note("é \\n\nsecond", 0.1);
        turn.note("", -2.5e-7);
        turn.note("third");
        yield "noted";
      }
      case "essay" -> {
        turn.note("🔺".repeat(300_000));
        yield "written";
      }
      case "wait" -> {
        System.err.println("thinking");
        while (!Files.exists(Path.of(turn.legalActions().get(1)))) {
          Thread.sleep(10);
        }
        yield "waited";
      }
      case "describe" -> turn.imagine().map(state -> describe(turn, state)).orElse("not built in");
      case "misuse" -> misuse();
      case "nap" -> {
        long before = turn.timeLeft().orElseThrow().toMillis();
        Thread.sleep(400);
        long after = turn.timeLeft().orElseThrow().toMillis();
        while (turn.timeLeft().orElseThrow().toMillis() > after - 30) {}
        yield Long.toString(before - after);
      }
      case "given" -> {
        turn.note(((JsonObservation) turn.observation()).getText(), turn.parameters().get("greed"));
        yield turn.history().get(0).getSeat() == Turn.CHANCE ? "chance" : "a seat";
      }
      case "ahead" -> ahead(turn);
      default -> throw new IllegalStateException("out of ideas");
    };
  }

  private static String ahead(Turn turn) {
    var rules = turn.rules();
    var line = turn.legalActions().stream().skip(1).toArray(String[]::new);
    var guesses = rules.imagine(3);
    var children = rules.expand(guesses.get(0));
    var after = rules.advance(guesses.get(0), line);
    var seen = (AmbushObservation) rules.observe(List.of(after)).get(0);
    var outcome = rules.playouts(List.of(after), 5, 2).get(0);
    return Stream.of(
            guesses.size(),
            guesses.get(0).getLegalActionsCount(),
            children.size(),
            children.get(0).getAction(),
            after.getToAct(0),
            after.getScores(1),
            Math.round(after.getValue()),
            seen.getTurn(),
            outcome.getPlayouts(),
            outcome.getPoints(1))
        .map(String::valueOf)
        .collect(Collectors.joining(","));
  }

  private static String describe(Turn turn, State state) {
    State root = State.parse(turn.prompt().getPositionText(), 7);
    boolean hasMover = root.mover() != State.NO_MOVER;
    int seat = hasMover ? root.mover() : 0;
    int action = root.randomAction(seat, 8);
    State next = hasMover ? root.play(action) : root.playBoth(action, root.randomAction(1, 9));
    var outcome = next.playouts(8, 10);
    var facts = next.facts();
    List<Object> all = new ArrayList<>();
    all.addAll(List.of(state.text(1), root.spell(root.action(root.spell(action)))));
    all.addAll(List.of(bit(root.isLegal(seat, action)), next.redraw(1, 11)));
    all.addAll(List.of(Long.toUnsignedString(next.hash()), next.seats(), bit(next.isOver())));
    all.addAll(List.of(next.rank(1), next.score(1), outcome.actions()));
    all.addAll(List.of((int) (32 * outcome.points()[1]), (int) (8 * outcome.scores()[1])));
    all.addAll(List.of(facts.turns(), facts.limit(), facts.inHand(1, 3), facts.goalRow(0)));
    for (Piece p : next.pieces()) {
      String place = next.square(p.column(), p.row()) + p.seat() + p.size() + p.height();
      String kind = bit(p.kind() == Piece.Kind.PYRAMID) + bit(p.colour() == Piece.Colour.GREEN);
      all.add(place + kind + bit(p.is(Piece.Flag.TOP)));
    }
    if (hasMover) {
      var agreeing =
          Stream.of(root.children()).filter(c -> c.state().equals(root.play(c.action())));
      all.addAll(
          List.of(Math.min(agreeing.count(), root.legalActions(seat).length), root.perft(1)));
    }
    return all.stream().map(String::valueOf).collect(Collectors.joining(";"));
  }

  private static String bit(boolean truth) {
    return truth ? "1" : "0";
  }

  private static String misuse() {
    State start = State.start("ambush");
    return failure(() -> State.start("chess"))
        + failure(() -> State.parse("x".repeat(100_000), 0))
        + failure(() -> start.action("é"))
        + failure(() -> start.play(start.action("L@c3")))
        + failure(() -> start.play(-5))
        + failure(() -> start.legalActions(1))
        + failure(() -> start.play(start.action("forfeit")).play(0))
        + failure(() -> start.perft(99));
  }

  private static String failure(Runnable call) {
    try {
      call.run();
      return ";";
    } catch (IllegalArgumentException error) {
      return error.getMessage() + ";";
    }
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
    } else if (observation instanceof JsonObservation seen) {
      return seen.getJson();
    } else if (observation instanceof PyramidBallObservation seen) {
      return seen.getPause().getPrograms(0).getAction();
    }
    return "unknown";
  }

  public static void main(String[] args) {
    Arena.run(MyBot::new, 1024);
  }
}
