package arena

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"bot/pb"
)

const (
	longestError = 300
	longestNote  = 1000
)

// A player turns the referee's events into calls on each match's Bot. It knows no network.
type player struct {
	newBot  func() Bot
	rules   pb.RulesServiceClient
	seats   map[string]*seat // by match
	asked   []*seat          // in the order of their prompts
	answers []*pb.BotEvent
}

// A seat is what is kept of a match between its turns.
type seat struct {
	bot        Bot
	failure    string // why there is no bot
	match      *pb.MatchStart
	history    []*pb.PlayedAction
	rand       *rand.Rand
	rulesCalls atomic.Uint64
	prompt     *pb.Prompt // nil unless it owes a decision
	arrived    time.Time
}

func newPlayer(newBot func() Bot, rules pb.RulesServiceClient) *player {
	return &player{newBot: newBot, rules: rules, seats: map[string]*seat{}}
}

// hear takes in one message's events.
func (p *player) hear(events []*pb.RefereeEvent, arrived time.Time) {
	for _, event := range events {
		switch event := event.Event.(type) {
		case *pb.RefereeEvent_MatchStart:
			p.start(event.MatchStart)
		case *pb.RefereeEvent_Prompt:
			p.ask(event.Prompt, arrived)
		case *pb.RefereeEvent_MatchEnd:
			p.end(event.MatchEnd)
		case *pb.RefereeEvent_Notice:
			fmt.Fprintln(os.Stderr, "Referee:", event.Notice.Text)
		}
	}
}

// answer makes the decisions that are still owed, and returns all that there is to say.
func (p *player) answer() []*pb.BotEvent {
	answers := p.answers
	for _, s := range p.asked {
		if s.prompt != nil {
			answers = append(answers, &pb.BotEvent{Event: &pb.BotEvent_Reply{Reply: p.reply(s)}})
			s.prompt = nil
		}
	}
	p.answers, p.asked = nil, nil
	return answers
}

func (p *player) start(match *pb.MatchStart) {
	s := &seat{match: match, rand: rand.New(rand.NewPCG(match.Seed, 0))}
	p.seats[match.MatchId] = s
	s.failure = attempt(func() { s.bot = p.newBot() })
	ready := &pb.Ready{MatchId: match.MatchId, WantsPositionText: WantsPositionText}
	p.answers = append(p.answers, &pb.BotEvent{Event: &pb.BotEvent_Ready{Ready: ready}})
}

// ask replaces any earlier prompt of the match, which has run out of time.
func (p *player) ask(prompt *pb.Prompt, arrived time.Time) {
	s := p.seats[prompt.MatchId]
	s.prompt, s.arrived = prompt, arrived
	s.history = append(s.history[:prompt.HistoryStart], prompt.History...)
	p.asked = append(p.asked, s)
}

func (p *player) end(end *pb.MatchEnd) {
	s, ok := p.seats[end.MatchId]
	if !ok {
		return
	}
	delete(p.seats, end.MatchId)
	s.prompt = nil
	for _, forfeit := range end.Forfeits {
		if forfeit.Seat == s.match.Seat {
			fmt.Fprintf(os.Stderr, "Referee: you forfeited match %s (%s): %s\n", end.MatchId, forfeit.Reason, forfeit.Detail)
		}
	}
}

func (p *player) reply(s *seat) *pb.Reply {
	reply := &pb.Reply{MatchId: s.prompt.MatchId, PromptId: s.prompt.PromptId, Error: s.failure}
	if s.failure != "" {
		return reply
	}
	turn := &Turn{
		Game:         s.match.Game,
		Seat:         int(s.match.Seat),
		Observation:  unpack(s.prompt.Observation),
		LegalActions: s.prompt.LegalActions,
		History:      slices.Clone(s.history),
		Rand:         s.rand,
		Parameters:   s.match.Parameters,
		Rules:        &Rules{Service: p.rules, seat: s, prompt: s.prompt},
		Match:        s.match,
		Prompt:       s.prompt,
	}
	if len(s.prompt.SecondsLeft) > 0 {
		turn.countdown = startCountdown(s.prompt.SecondsLeft[turn.Seat], len(p.seats), s.arrived)
	}
	reply.Error = attempt(func() { reply.Action = strings.ToValidUTF8(s.bot.Act(turn), "\uFFFD") })
	reply.Note, reply.Value = cut(strings.Join(turn.notes, "\n"), longestNote), turn.value
	return reply
}

// attempt runs the author's code. If that panics, it prints the stack and returns the cause.
func attempt(code func()) (failure string) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "panic: %v\n\n%s", cause, debug.Stack())
			failure = cut(fmt.Sprint("panic: ", cause), longestError)
		}
	}()
	code()
	return ""
}

// cut returns the first characters of text, as the valid UTF-8 that protobuf demands.
func cut(text string, characters int) string {
	return strings.ToValidUTF8(fmt.Sprintf("%.*s", characters, text), "\uFFFD")
}
