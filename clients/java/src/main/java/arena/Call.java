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
  /** The referee takes messages of 1 MiB, and a reply with a note can have over 5 KB. */
  private static final int EVENTS_PER_MESSAGE = 100;

  private record Delivery(List<RefereeEvent> events, long arrived) {}

  private final Player player;
  private final List<Delivery> inbox = new ArrayList<>();
  private volatile Status ending;
  private boolean answered;

  Call(Player player) {
    this.player = player;
  }

  /** Plays until the stream ends, closes the channel, and returns the stream's status. */
  Status play(ManagedChannel channel, Hello hello) throws InterruptedException {
    try {
      StreamObserver<PlayRequest> requests = RefereeServiceGrpc.newStub(channel).play(this);
      send(List.of(BotEvent.newBuilder().setHello(hello).build()), requests);
      for (var mail = collect(); !mail.isEmpty(); mail = collect()) {
        answered = true;
        for (Delivery delivery : mail) {
          player.hear(delivery.events(), delivery.arrived());
        }
        if (ending == null) {
          send(player.answer(), requests);
        }
      }
      return ending;
    } finally {
      channel.shutdownNow();
    }
  }

  private static void send(List<BotEvent> events, StreamObserver<PlayRequest> requests) {
    for (int from = 0; from < events.size(); from += EVENTS_PER_MESSAGE) {
      int to = Math.min(events.size(), from + EVENTS_PER_MESSAGE);
      requests.onNext(PlayRequest.newBuilder().addAllEvents(events.subList(from, to)).build());
    }
  }

  boolean wasAnswered() {
    return answered;
  }

  /** Takes all that has arrived, so that a bot that has fallen behind can catch up. */
  private synchronized List<Delivery> collect() throws InterruptedException {
    while (inbox.isEmpty() && ending == null) {
      wait();
    }
    List<Delivery> mail = List.copyOf(inbox);
    inbox.clear();
    return mail;
  }

  @Override
  public synchronized void onNext(PlayResponse message) {
    inbox.add(new Delivery(message.getEventsList(), System.nanoTime()));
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
