package arena;

import arena.nativerules.Library;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import pyramidarena.v1.BotEvent;
import pyramidarena.v1.Forfeit;
import pyramidarena.v1.MatchEnd;
import pyramidarena.v1.MatchStart;
import pyramidarena.v1.PlayedAction;
import pyramidarena.v1.Prompt;
import pyramidarena.v1.Ready;
import pyramidarena.v1.RefereeEvent;
import pyramidarena.v1.Reply;
import pyramidarena.v1.RulesServiceGrpc.RulesServiceBlockingStub;

/** Turns the referee's events into calls on each match's bot. No network. */
final class Player {
  private static final int LONGEST_ERROR = 300;
  private static final int LONGEST_NOTE = 1000;

  /** What is kept of a match between its turns. */
  private static final class Seat {
    final MatchStart match;
    final Random random;
    final List<PlayedAction> history = new ArrayList<>();
    final AtomicLong rulesCalls = new AtomicLong();
    Bot bot;
    String failure; // why there is no bot

    Seat(MatchStart match) {
      this.match = match;
      random = new Random(match.getSeed());
    }
  }

  private record Question(Seat seat, Prompt prompt, long arrived) {}

  private final Callable<? extends Bot> newBot;
  private final RulesServiceBlockingStub service;
  private final Map<String, Seat> seats = new HashMap<>();
  private final Map<String, Question> asked = new LinkedHashMap<>();
  private final List<BotEvent> answers = new ArrayList<>();

  /** {@code service} is null for a bot that has no rules service. */
  Player(Callable<? extends Bot> newBot, RulesServiceBlockingStub service) {
    this.newBot = newBot;
    this.service = service;
  }

  /** Takes in one message's events. */
  void hear(List<RefereeEvent> events, long arrived) {
    for (RefereeEvent event : events) {
      switch (event.getEventCase()) {
        case MATCH_START -> start(event.getMatchStart());
        case PROMPT -> ask(event.getPrompt(), arrived);
        case MATCH_END -> end(event.getMatchEnd());
        case NOTICE -> System.err.println("Referee: " + event.getNotice().getText());
        default -> {}
      }
    }
  }

  /** Makes the decisions that are still owed, and returns all that there is to say. */
  List<BotEvent> answer() {
    for (Question question : asked.values()) {
      answers.add(BotEvent.newBuilder().setReply(reply(question)).build());
    }
    List<BotEvent> all = List.copyOf(answers);
    asked.clear();
    answers.clear();
    return all;
  }

  private void start(MatchStart match) {
    Seat seat = new Seat(match);
    seats.put(match.getMatchId(), seat);
    try {
      seat.bot = newBot.call();
    } catch (Throwable error) {
      seat.failure = report(error);
    }
    Ready.Builder ready =
        Ready.newBuilder().setMatchId(match.getMatchId()).setWantsPositionText(Library.IS_BUILT);
    answers.add(BotEvent.newBuilder().setReady(ready).build());
  }

  /** Replaces any earlier prompt of the match, which has run out of time. */
  private void ask(Prompt prompt, long arrived) {
    Seat seat = seats.get(prompt.getMatchId());
    seat.history.subList(prompt.getHistoryStart(), seat.history.size()).clear();
    seat.history.addAll(prompt.getHistoryList());
    asked.put(prompt.getMatchId(), new Question(seat, prompt, arrived));
  }

  private void end(MatchEnd end) {
    asked.remove(end.getMatchId());
    Seat seat = seats.remove(end.getMatchId());
    for (Forfeit forfeit : end.getForfeitsList()) {
      if (seat != null && forfeit.getSeat() == seat.match.getSeat()) {
        System.err.printf(
            "Referee: you forfeited match %s (%s): %s%n",
            end.getMatchId(), forfeit.getReason(), forfeit.getDetail());
      }
    }
  }

  private Reply.Builder reply(Question question) {
    Seat seat = question.seat();
    Prompt prompt = question.prompt();
    Reply.Builder reply =
        Reply.newBuilder().setMatchId(prompt.getMatchId()).setPromptId(prompt.getPromptId());
    if (seat.failure != null) {
      return reply.setError(seat.failure);
    }
    List<PlayedAction> history = List.copyOf(seat.history);
    Turn turn =
        new Turn(
            seat.match,
            prompt,
            Observations.unpack(prompt.getObservation()),
            history,
            seat.random,
            question.arrived(),
            seats.size(),
            new Rules(service, seat.match, prompt.getObservation(), history, seat.rulesCalls));
    try {
      reply.setAction(Objects.requireNonNull(seat.bot.act(turn), "act returned null"));
    } catch (Throwable error) { // A stack overflow, too, should cost only this match.
      reply.setError(report(error));
    }
    turn.notedValue().ifPresent(reply::setValue);
    return reply.setNote(cut(turn.notedText(), LONGEST_NOTE));
  }

  /** Prints the stack for the log, and returns its first line for the referee. */
  private static String report(Throwable error) {
    error.printStackTrace();
    return cut(error.toString(), LONGEST_ERROR);
  }

  private static String cut(String text, int characters) {
    int kept = Math.min(characters, text.codePointCount(0, text.length()));
    return text.substring(0, text.offsetByCodePoints(0, kept));
  }
}
