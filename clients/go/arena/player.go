package arena

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"bot/pb"
)

// A player turns the referee's events into calls on a Bot, one match at a time.
type player struct {
	newBot  func() Bot
	bot     Bot
	failure string // why there is no bot for this match
	match   *pb.MatchStart
	history []*pb.PlayedAction
	rand    *rand.Rand
}

// handle returns the answers to events, which arrived together.
func (p *player) handle(events []*pb.RefereeEvent, arrived time.Time) []*pb.BotEvent {
	var answers []*pb.BotEvent
	var open *pb.Prompt // Any earlier prompt has run out of time.
	for _, event := range events {
		switch event := event.Event.(type) {
		case *pb.RefereeEvent_MatchStart:
			p.start(event.MatchStart)
			ready := &pb.Ready{MatchId: p.match.MatchId}
			answers = append(answers, &pb.BotEvent{Event: &pb.BotEvent_Ready{Ready: ready}})
		case *pb.RefereeEvent_Prompt:
			open = event.Prompt
			p.history = append(p.history[:open.HistoryStart], open.History...)
		case *pb.RefereeEvent_MatchEnd:
			open = nil
			p.end(event.MatchEnd)
		case *pb.RefereeEvent_Notice:
			fmt.Fprintln(os.Stderr, "Referee:", event.Notice.Text)
		}
	}
	if open != nil {
		answers = append(answers, &pb.BotEvent{Event: &pb.BotEvent_Reply{Reply: p.reply(open, arrived)}})
	}
	return answers
}

func (p *player) start(match *pb.MatchStart) {
	p.match, p.history, p.rand = match, nil, rand.New(rand.NewPCG(match.Seed, 0))
	p.failure = attempt(func() { p.bot = p.newBot() })
}

func (p *player) end(end *pb.MatchEnd) {
	for _, forfeit := range end.Forfeits {
		if forfeit.Seat == p.match.GetSeat() {
			fmt.Fprintf(os.Stderr, "Referee: you forfeited match %s (%s): %s\n", end.MatchId, forfeit.Reason, forfeit.Detail)
		}
	}
}

func (p *player) reply(prompt *pb.Prompt, arrived time.Time) *pb.Reply {
	reply := &pb.Reply{MatchId: prompt.MatchId, PromptId: prompt.PromptId, Error: p.failure}
	if p.failure != "" {
		return reply
	}
	observation, err := prompt.Observation.UnmarshalNew()
	if err != nil {
		observation = nil // A plug-in's game can still be played from its legal actions.
	}
	turn := &Turn{
		Game:         p.match.Game,
		Seat:         int(p.match.Seat),
		Observation:  observation,
		LegalActions: prompt.LegalActions,
		History:      slices.Clip(p.history),
		Rand:         p.rand,
		Match:        p.match,
		Prompt:       prompt,
		arrived:      arrived,
	}
	reply.Error = attempt(func() { reply.Action = strings.ToValidUTF8(p.bot.Act(turn), "\uFFFD") })
	return reply
}

// attempt runs the author's code. If that panics, it prints the stack and returns the cause.
func attempt(code func()) (failure string) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "panic: %v\n\n%s", cause, debug.Stack())
			failure = strings.ToValidUTF8(fmt.Sprintf("panic: %.300s", fmt.Sprint(cause)), "\uFFFD")
		}
	}()
	code()
	return ""
}
