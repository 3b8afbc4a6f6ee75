package arena;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import pyramidarena.v1.Forfeit;
import pyramidarena.v1.MatchEnd;
import pyramidarena.v1.MatchStart;
import pyramidarena.v1.PlayRequest;
import pyramidarena.v1.PlayedAction;
import pyramidarena.v1.Prompt;
import pyramidarena.v1.Ready;
import pyramidarena.v1.RefereeEvent;
import pyramidarena.v1.Reply;

/** Turns the referee's events into calls on a bot, one match at a time. No network. */
final class Player {
  private static final int LONGEST_ERROR = 300;

  private final Callable<? extends Bot> newBot;
  private final List<PlayedAction> history = new ArrayList<>();
  private MatchStart match = MatchStart.getDefaultInstance();
  private Random random;
  private Bot bot;
  private String failure; // why there is no bot for this match

  Player(Callable<? extends Bot> newBot) {
    this.newBot = newBot;
  }

  /** Returns the answers to events that arrived together. */
  PlayRequest handle(List<RefereeEvent> events) {
    long arrived = System.nanoTime();
    PlayRequest.Builder answers = PlayRequest.newBuilder();
    Prompt open = null; // Any earlier prompt has run out of time.
    for (RefereeEvent event : events) {
      switch (event.getEventCase()) {
        case MATCH_START -> {
          start(event.getMatchStart());
          answers.addEventsBuilder().setReady(Ready.newBuilder().setMatchId(match.getMatchId()));
        }
        case PROMPT -> {
          open = event.getPrompt();
          history.subList(open.getHistoryStart(), history.size()).clear();
          history.addAll(open.getHistoryList());
        }
        case MATCH_END -> {
          open = null;
          end(event.getMatchEnd());
        }
        case NOTICE -> System.err.println("Referee: " + event.getNotice().getText());
        default -> {}
      }
    }
    if (open != null) {
      answers.addEventsBuilder().setReply(reply(open, arrived));
    }
    return answers.build();
  }

  private void start(MatchStart start) {
    match = start;
    history.clear();
    random = new Random(start.getSeed());
    failure = null;
    try {
      bot = newBot.call();
    } catch (Throwable error) {
      failure = report(error);
    }
  }

  private void end(MatchEnd end) {
    bot = null;
    for (Forfeit forfeit : end.getForfeitsList()) {
      if (forfeit.getSeat() == match.getSeat()) {
        System.err.printf(
            "Referee: you forfeited match %s (%s): %s%n",
            end.getMatchId(), forfeit.getReason(), forfeit.getDetail());
      }
    }
  }

  private Reply.Builder reply(Prompt prompt, long arrived) {
    Reply.Builder reply =
        Reply.newBuilder().setMatchId(prompt.getMatchId()).setPromptId(prompt.getPromptId());
    if (failure != null) {
      return reply.setError(failure);
    }
    try {
      Message observation = Observations.unpack(prompt.getObservation());
      Turn turn = new Turn(match, prompt, observation, List.copyOf(history), random, arrived);
      return reply.setAction(Objects.requireNonNull(bot.act(turn), "act returned null"));
    } catch (Throwable error) { // A stack overflow, too, should cost only this match.
      return reply.setError(report(error));
    }
  }

  /** Prints the stack for the log, and returns its first line for the referee. */
  private static String report(Throwable error) {
    error.printStackTrace();
    String line = error.toString();
    return line.substring(0, Math.min(line.length(), LONGEST_ERROR));
  }
}
