package arena

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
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
	usage           = "A bot is started by the arena: try `arena run --game ambush --bot . --bot random`.\n" +
		"To play as a remote entrant, set ARENA_ADDRESS and ARENA_TOKEN."
)

// Run plays until the referee has no more matches, and exits the program if anything goes wrong.
// It calls newBot before each match, off the clock.
func Run(newBot func() Bot) {
	c := connection{address: os.Getenv("ARENA_ADDRESS"), token: os.Getenv("ARENA_TOKEN"), newBot: newBot}
	if c.address == "" || c.token == "" {
		fmt.Fprintln(os.Stderr, usage)
		os.Exit(2)
	}
	if err := c.keepPlaying(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

type connection struct {
	address, token string
	newBot         func() Bot
	dropped        time.Time // zero while the referee is within reach
}

func (c *connection) isRemote() bool {
	return !strings.HasPrefix(c.address, "unix:")
}

func (c *connection) keepPlaying() error {
	options, err := c.dialOptions()
	if err != nil {
		return err
	}
	for {
		err := c.play(options)
		if errors.Is(err, io.EOF) {
			return nil
		}
		ending := status.Convert(err)
		failure := fmt.Errorf("referee at %s: %s: %s", c.address, ending.Code(), ending.Message())
		switch {
		case !c.isRemote() || ending.Code() != codes.Unavailable:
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

func (c *connection) dialOptions() ([]grpc.DialOption, error) {
	options := []grpc.DialOption{grpc.WithNoProxy(), grpc.WithDisableServiceConfig()}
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
func (c *connection) play(options []grpc.DialOption) error {
	client, err := grpc.NewClient(c.address, options...)
	if err != nil {
		return err
	}
	defer client.Close()
	stream, err := pb.NewRefereeServiceClient(client).Play(context.Background())
	if err != nil {
		return err
	}
	inbox := make(chan delivery, 64)
	go receive(stream, inbox)

	player := player{newBot: c.newBot}
	hello := &pb.Hello{ProtocolVersion: protocolVersion, Token: c.token}
	answers := []*pb.BotEvent{{Event: &pb.BotEvent_Hello{Hello: hello}}}
	for {
		if len(answers) > 0 {
			_ = stream.Send(&pb.PlayRequest{Events: answers}) // If the stream is over, Recv says why.
		}
		mail := collect(inbox)
		if len(mail.events) > 0 {
			c.dropped = time.Time{}
		}
		answers = player.handle(mail.events, mail.arrived)
		if mail.err != nil {
			return mail.err
		}
	}
}

// A delivery is some events, the end of the stream, or both.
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

// collect takes all that has arrived, so that a bot that has fallen behind can catch up.
func collect(inbox <-chan delivery) delivery {
	mail := <-inbox
	for len(inbox) > 0 {
		next := <-inbox
		mail = delivery{append(mail.events, next.events...), next.arrived, next.err}
	}
	return mail
}
