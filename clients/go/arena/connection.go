package arena

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/status"

	"bot/pb"
)

const (
	protocolVersion = 1
	redialFor       = 60 * time.Second
	// The referee takes messages of 1 MiB, and a reply with a note can have over 5 KB.
	eventsPerMessage = 100
	usage            = "A bot is started by the arena: try `arena run --game ambush --bot . --bot random`.\n" +
		"To play as a remote entrant, set ARENA_ADDRESS and ARENA_TOKEN."
)

// refusals are the referee's own statuses. Any other comes from a broken connection or a proxy.
var refusals = []codes.Code{
	codes.Unauthenticated, codes.FailedPrecondition, codes.DeadlineExceeded, codes.InvalidArgument, codes.Aborted,
}

// An Option changes how [Run] plays.
type Option func(*connection)

// Capacity lets the process play this many matches at once, if the organiser asks for that.
// Their turns come one after another, and share its time. The default is 1.
func Capacity(matches uint32) Option {
	return func(c *connection) { c.capacity = matches }
}

// Run plays until the referee has no more matches, and exits the program if anything goes wrong.
// It calls newBot before each match, off the clock.
func Run(newBot func() Bot, options ...Option) {
	c := connection{address: os.Getenv("ARENA_ADDRESS"), token: os.Getenv("ARENA_TOKEN"), newBot: newBot, capacity: 1}
	if c.address == "" || c.token == "" {
		fmt.Fprintln(os.Stderr, usage)
		os.Exit(2)
	}
	for _, option := range options {
		option(&c)
	}
	if err := c.keepPlaying(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

type connection struct {
	address, token string
	newBot         func() Bot
	capacity       uint32
	rules          pb.RulesServiceClient // nil if the bot has no rules service
	dropped        time.Time             // zero while the referee is within reach
}

func (c *connection) isRemote() bool {
	return !strings.HasPrefix(c.address, "unix:")
}

func (c *connection) keepPlaying() error {
	options, err := c.dialOptions()
	if err != nil {
		return err
	}
	if c.rules, err = dialRules(os.Getenv("ARENA_RULES_ADDRESS")); err != nil {
		return err
	}
	for {
		// A new client starts without the old one's back-off.
		client, err := grpc.NewClient(c.address, options...)
		if err != nil {
			return fmt.Errorf("ARENA_ADDRESS: %w", err)
		}
		err = c.play(pb.NewRefereeServiceClient(client))
		client.Close()
		if errors.Is(err, io.EOF) {
			return nil
		}
		ending := status.Convert(err)
		failure := fmt.Errorf("referee at %s: %s: %s", c.address, ending.Code(), ending.Message())
		switch {
		case !c.isRemote() || slices.Contains(refusals, ending.Code()):
			return failure
		case c.dropped.IsZero():
			c.dropped = time.Now()
			fmt.Fprintf(os.Stderr, "%v\nTrying again for %.0f s.\n", failure, redialFor.Seconds())
		case time.Since(c.dropped) > redialFor:
			return failure
		}
		time.Sleep(200 * time.Millisecond)
	}
}

// plainOptions suit the referee and the rules service alike.
func plainOptions() []grpc.DialOption {
	return []grpc.DialOption{
		grpc.WithNoProxy(),
		grpc.WithDisableServiceConfig(),
		// With fixed windows, gRPC doesn't follow each message with a ping to size them.
		grpc.WithStaticStreamWindowSize(1 << 20),
		grpc.WithStaticConnWindowSize(1 << 20),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32)),
	}
}

func (c *connection) dialOptions() ([]grpc.DialOption, error) {
	options := plainOptions()
	transport := insecure.NewCredentials()
	// A local stream gets no pings: they would time out while a sandboxed bot is paused.
	if c.isRemote() {
		options = append(options, grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 10 * time.Second}))
		if trusted := os.Getenv("ARENA_TLS"); trusted == "system" {
			transport = credentials.NewTLS(nil)
		} else if trusted != "" {
			var err error
			if transport, err = credentials.NewClientTLSFromFile(trusted, ""); err != nil {
				return nil, fmt.Errorf("ARENA_TLS must be `system` or a certificate: %w", err)
			}
		}
	}
	return append(options, grpc.WithTransportCredentials(transport)), nil
}

// play plays on one stream, and returns io.EOF if the referee ends it with OK.
func (c *connection) play(referee pb.RefereeServiceClient) error {
	stream, err := referee.Play(context.Background())
	if err != nil {
		return err
	}
	inbox := make(chan delivery, 64)
	go receive(stream, inbox)

	player := newPlayer(c.newBot, c.rules)
	hello := &pb.Hello{ProtocolVersion: protocolVersion, Token: c.token, Capacity: c.capacity}
	answers := []*pb.BotEvent{{Event: &pb.BotEvent_Hello{Hello: hello}}}
	for {
		for events := range slices.Chunk(answers, eventsPerMessage) {
			_ = stream.Send(&pb.PlayRequest{Events: events}) // If the stream is over, Recv says why.
		}
		// Take all that has arrived, so that a bot that has fallen behind can catch up.
		for more := true; more; more = len(inbox) > 0 {
			mail := <-inbox
			if mail.err != nil {
				return mail.err
			}
			c.dropped = time.Time{}
			player.hear(mail.events, mail.arrived)
		}
		answers = player.answer()
	}
}

// A delivery is a message's events, or the end of the stream.
type delivery struct {
	events  []*pb.RefereeEvent
	arrived time.Time
	err     error
}

func receive(stream pb.RefereeService_PlayClient, inbox chan<- delivery) {
	for {
		message, err := stream.Recv()
		inbox <- delivery{message.GetEvents(), time.Now(), err}
		if err != nil {
			return
		}
	}
}
