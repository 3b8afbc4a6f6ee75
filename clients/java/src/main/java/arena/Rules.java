package arena;

import com.google.protobuf.Any;
import com.google.protobuf.Message;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import pyramidarena.v1.AdvanceRequest;
import pyramidarena.v1.Detail;
import pyramidarena.v1.ExpandRequest;
import pyramidarena.v1.ImagineRequest;
import pyramidarena.v1.MatchStart;
import pyramidarena.v1.Outcome;
import pyramidarena.v1.PlayedAction;
import pyramidarena.v1.PlayoutsRequest;
import pyramidarena.v1.Position;
import pyramidarena.v1.RulesServiceGrpc;
import pyramidarena.v1.RulesServiceGrpc.RulesServiceBlockingStub;
import pyramidarena.v1.StartRequest;

/**
 * Looks ahead from a turn, on the bot's clock. Values and observations are for the bot's seat.
 *
 * <p>The comments in proto/pyramidarena/v1/rules.proto say what each field means. A call that is
 * refused throws a {@link StatusRuntimeException} that says why.
 */
public final class Rules {
  private final RulesServiceBlockingStub service;
  private final MatchStart match;
  private final Any observation;
  private final List<PlayedAction> history;
  private final AtomicLong calls;

  Rules(
      RulesServiceBlockingStub service,
      MatchStart match,
      Any observation,
      List<PlayedAction> history,
      AtomicLong calls) {
    this.service = service;
    this.match = match;
    this.observation = observation;
    this.history = history;
    this.calls = calls;
  }

  /** Guesses at the position now. With nothing hidden, each is the true one. */
  public List<Position> imagine(int count) {
    var request =
        ImagineRequest.newBuilder()
            .setMatch(match)
            .setObservation(observation)
            .addAllHistory(history)
            .setCount(count)
            .setSeed(nextSeed())
            .setDetail(detail().setValue(true));
    return service().imagine(request.build()).getPositionsList();
  }

  /**
   * The position after each legal action, or after a sample if there are too many. Their own legal
   * actions are left out.
   */
  public List<Position> expand(Position position) {
    var request =
        ExpandRequest.newBuilder()
            .addStates(position.getState())
            .setSeed(nextSeed())
            .setDetail(detail().setValue(true).setSkipLegalActions(true));
    return service().expand(request.build()).getExpansions(0).getChildrenList();
  }

  /** The position after the actions, each by the seat that acts next. */
  public Position advance(Position position, String... actions) {
    var request = AdvanceRequest.newBuilder().setDetail(detail().setValue(true));
    request.addLinesBuilder().setState(position.getState()).addAllActions(List.of(actions));
    return service().advance(request.build()).getPositions(0);
  }

  /** What the bot would see of each position, in the form of {@link Turn#observation}. */
  public List<Message> observe(List<Position> positions) {
    var request =
        AdvanceRequest.newBuilder()
            .setDetail(detail().setObservation(true).setSkipLegalActions(true));
    positions.forEach(position -> request.addLinesBuilder().setState(position.getState()));
    return service().advance(request.build()).getPositionsList().stream()
        .map(position -> Observations.unpack(position.getObservation()))
        .toList();
  }

  /**
   * The averages of {@code count} random games from each position. A game stops after {@code depth}
   * decisions, or with 0 at its end.
   */
  public List<Outcome> playouts(List<Position> positions, int count, int depth) {
    var request =
        PlayoutsRequest.newBuilder()
            .setCount(count)
            .setDepth(depth)
            .setSeed(nextSeed())
            .setValueSeat(match.getSeat());
    positions.forEach(position -> request.addStates(position.getState()));
    return service().playouts(request.build()).getOutcomesList();
  }

  /** The service itself, for the calls and fields that the other methods leave out. */
  public RulesServiceBlockingStub service() {
    if (service == null) {
      throw new IllegalStateException(
          "there is no rules service: put `rules = true` in bot.toml, or set ARENA_RULES_ADDRESS");
    }
    return service;
  }

  private Detail.Builder detail() {
    return Detail.newBuilder().setSeat(match.getSeat());
  }

  /** It follows from the match's seed, so that the match can be played again. */
  private long nextSeed() {
    return match.getSeed() + calls.incrementAndGet();
  }

  /** Returns null if the address is empty. */
  static RulesServiceBlockingStub dial(String address) throws IOException {
    if (address.isEmpty()) {
      return null;
    }
    Server server = new Server(address, "");
    RulesServiceBlockingStub service = RulesServiceGrpc.newBlockingStub(server.dial());
    try {
      rehearse(service);
    } catch (StatusRuntimeException error) {
      String failure = server.describe(error.getStatus());
      throw new IOException("No rules service answers at ARENA_RULES_ADDRESS, " + failure, error);
    }
    return service;
  }

  /** Makes each call once, so that its classes are not loaded on the clock. */
  private static void rehearse(RulesServiceBlockingStub service) {
    MatchStart match = MatchStart.newBuilder().setGame("ambush").build();
    var request = StartRequest.newBuilder().setGame(match.getGame());
    request.getDetailBuilder().setObservation(true);
    Any seen = service.start(request.build()).getPosition().getObservation();
    Rules rules = new Rules(service, match, seen, List.of(), new AtomicLong());
    List<Position> guesses = rules.imagine(1);
    rules.advance(guesses.get(0), rules.expand(guesses.get(0)).get(0).getAction());
    rules.observe(guesses);
    rules.playouts(guesses, 1, 1);
  }
}
