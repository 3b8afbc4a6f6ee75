package arena;

import arena.nativerules.Library;
import arena.nativerules.Piece;
import arena.nativerules.State;
import com.google.protobuf.Any;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import java.util.Comparator;
import java.util.List;
import pyramidarena.v1.MatchEnd;
import pyramidarena.v1.MatchStart;
import pyramidarena.v1.PlayRequest;
import pyramidarena.v1.PlayResponse;
import pyramidarena.v1.Prompt;
import pyramidarena.v1.RefereeEvent;

/** Rehearses a turn of each game, so that no class of the kit is loaded on the clock. */
final class WarmUp {
  private static final int REHEARSALS = 50;

  private WarmUp() {}

  static void run() throws InvalidProtocolBufferException {
    Player player = new Player(() -> WarmUp::act, null);
    for (Message observation : Observations.KNOWN) {
      byte[] message = match(filled(observation.newBuilderForType()));
      for (int i = 0; i < REHEARSALS; i++) {
        player.hear(PlayResponse.parseFrom(message).getEventsList(), System.nanoTime());
        PlayRequest.newBuilder().addAllEvents(player.answer()).build().toByteArray();
      }
    }
    if (Library.IS_BUILT) {
      lookAhead(State.start("ambush").children()[0].state());
    }
  }

  private static void lookAhead(State state) {
    Piece piece = state.play(state.legalActions(state.mover())[0]).pieces().get(0);
    piece.is(Piece.Flag.TOP);
    state.playouts(1, state.facts().phase().ordinal());
  }

  /** Uses what most bots do: the first stream, lambda or joined string is slow to set up. */
  private static String act(Turn turn) {
    List<String> legal = turn.legalActions().stream().filter(action -> !action.isEmpty()).toList();
    String longest = legal.stream().max(Comparator.comparingInt(String::length)).orElseThrow();
    turn.note(longest + turn.parameters().size(), 0);
    return longest + turn.random().nextInt(legal.size()) + turn.timeLeft();
  }

  private static byte[] match(Message observation) {
    Prompt.Builder prompt =
        Prompt.newBuilder().setObservation(Any.pack(observation)).addLegalActions("action");
    prompt.addSecondsLeft(1).addHistoryBuilder().setAction("action");
    MatchStart.Builder start = MatchStart.newBuilder();
    return PlayResponse.newBuilder()
        .addEvents(RefereeEvent.newBuilder().setMatchEnd(MatchEnd.newBuilder().addRanks(1)))
        .addEvents(RefereeEvent.newBuilder().setMatchStart(start))
        .addEvents(RefereeEvent.newBuilder().setPrompt(prompt))
        .build()
        .toByteArray();
  }

  /** A message with one of every message that it can contain. */
  private static Message filled(Message.Builder message) {
    for (FieldDescriptor field : message.getDescriptorForType().getFields()) {
      if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
        Message inner = filled(message.newBuilderForField(field));
        message.setField(field, field.isRepeated() ? List.of(inner) : inner);
      }
    }
    return message.build();
  }
}
