package arena;

import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import java.util.ArrayList;
import java.util.List;
import pyramidarena.v1.BotEvent;
import pyramidarena.v1.Hello;
import pyramidarena.v1.PlayRequest;
import pyramidarena.v1.PlayResponse;
import pyramidarena.v1.RefereeEvent;
import pyramidarena.v1.RefereeServiceGrpc;

/** One stream to the referee. The network's thread fills the inbox, and the bot's empties it. */
final class Call implements StreamObserver<PlayResponse> {
  private static final int PROTOCOL_VERSION = 1;

  private final Player player;
  private final List<RefereeEvent> inbox = new ArrayList<>();
  private Status ending;
  private boolean answered;

  Call(Player player) {
    this.player = player;
  }

  /** Plays until the stream ends, closes the channel, and returns the stream's status. */
  Status play(ManagedChannel channel, String token) throws InterruptedException {
    try {
      StreamObserver<PlayRequest> requests = RefereeServiceGrpc.newStub(channel).play(this);
      Hello.Builder hello = Hello.newBuilder().setProtocolVersion(PROTOCOL_VERSION).setToken(token);
      requests.onNext(
          PlayRequest.newBuilder().addEvents(BotEvent.newBuilder().setHello(hello)).build());
      for (var events = collect(); !events.isEmpty(); events = collect()) {
        answered = true;
        PlayRequest answers = player.handle(events);
        if (answers.getEventsCount() > 0) {
          requests.onNext(answers);
        }
      }
      return ending;
    } finally {
      channel.shutdownNow();
    }
  }

  boolean wasAnswered() {
    return answered;
  }

  /** Takes all that has arrived, so that a bot that has fallen behind can catch up. */
  private synchronized List<RefereeEvent> collect() throws InterruptedException {
    while (inbox.isEmpty() && ending == null) {
      wait();
    }
    List<RefereeEvent> events = List.copyOf(inbox);
    inbox.clear();
    return events;
  }

  @Override
  public synchronized void onNext(PlayResponse message) {
    inbox.addAll(message.getEventsList());
    notifyAll();
  }

  @Override
  public synchronized void onError(Throwable error) {
    ending = Status.fromThrowable(error);
    notifyAll();
  }

  @Override
  public synchronized void onCompleted() {
    ending = Status.OK;
    notifyAll();
  }
}
