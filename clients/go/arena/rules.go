package arena

import (
	"context"
	"errors"
	"fmt"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/proto"

	"bot/pb"
)

var errNoRules = errors.New("there is no rules service: put `rules = true` in bot.toml, or set ARENA_RULES_ADDRESS")

// Rules looks ahead from a turn, on the bot's clock. Values and observations are for the bot's seat.
// The comments in proto/pyramidarena/v1/rules.proto say what each field means.
type Rules struct {
	// Service has the calls and fields that the methods leave out. It is nil if the bot has none.
	Service pb.RulesServiceClient

	seat   *seat
	prompt *pb.Prompt
}

// Imagine returns count guesses at the position now. With nothing hidden, each is the true one.
func (r *Rules) Imagine(count int) ([]*pb.Position, error) {
	response, err := call(r, pb.RulesServiceClient.Imagine, &pb.ImagineRequest{
		Match:       r.seat.match,
		Observation: r.prompt.Observation,
		History:     r.seat.history,
		Count:       uint32(count),
		Seed:        r.nextSeed(),
		Detail:      &pb.Detail{Seat: r.seat.match.Seat, Value: true},
	})
	return response.GetPositions(), err
}

// Expand returns the position after each legal action, or after a sample if there are too many.
// Their own legal actions are left out.
func (r *Rules) Expand(position *pb.Position) ([]*pb.Position, error) {
	response, err := call(r, pb.RulesServiceClient.Expand, &pb.ExpandRequest{
		States: []uint64{position.State},
		Seed:   r.nextSeed(),
		Detail: &pb.Detail{Seat: r.seat.match.Seat, Value: true, SkipLegalActions: true},
	})
	if err != nil {
		return nil, err
	}
	return response.Expansions[0].Children, nil
}

// Advance returns the position after the actions, each by the seat that acts next.
func (r *Rules) Advance(position *pb.Position, actions ...string) (*pb.Position, error) {
	response, err := call(r, pb.RulesServiceClient.Advance, &pb.AdvanceRequest{
		Lines:  []*pb.Line{{State: position.State, Actions: actions}},
		Detail: &pb.Detail{Seat: r.seat.match.Seat, Value: true},
	})
	if err != nil {
		return nil, err
	}
	return response.Positions[0], nil
}

// Observe returns what the bot would see of each position, in the form of [Turn.Observation].
func (r *Rules) Observe(positions []*pb.Position) ([]proto.Message, error) {
	request := &pb.AdvanceRequest{Detail: &pb.Detail{Seat: r.seat.match.Seat, Observation: true, SkipLegalActions: true}}
	for _, position := range positions {
		request.Lines = append(request.Lines, &pb.Line{State: position.State})
	}
	response, err := call(r, pb.RulesServiceClient.Advance, request)
	var observations []proto.Message
	for _, position := range response.GetPositions() {
		observations = append(observations, unpack(position.Observation))
	}
	return observations, err
}

// Playouts plays count random games from each position, and returns the averages for each.
// A game stops after depth decisions, or with 0 at its end.
func (r *Rules) Playouts(positions []*pb.Position, count, depth int) ([]*pb.Outcome, error) {
	request := &pb.PlayoutsRequest{Count: uint32(count), Depth: uint32(depth), Seed: r.nextSeed(), ValueSeat: &r.seat.match.Seat}
	for _, position := range positions {
		request.States = append(request.States, position.State)
	}
	response, err := call(r, pb.RulesServiceClient.Playouts, request)
	return response.GetOutcomes(), err
}

// nextSeed follows from the match's seed, so that the match can be played again.
func (r *Rules) nextSeed() uint64 {
	return r.seat.match.Seed + r.seat.rulesCalls.Add(1)
}

func call[Request, Response any](
	r *Rules,
	method func(pb.RulesServiceClient, context.Context, *Request, ...grpc.CallOption) (*Response, error),
	request *Request,
) (*Response, error) {
	if r.Service == nil {
		return nil, errNoRules
	}
	return method(r.Service, context.Background(), request)
}

// dialRules makes a first call too, so that no clock runs while it connects.
func dialRules(address string) (pb.RulesServiceClient, error) {
	if address == "" {
		return nil, nil
	}
	client, err := grpc.NewClient(address, append(plainOptions(), grpc.WithTransportCredentials(insecure.NewCredentials()))...)
	if err != nil {
		return nil, fmt.Errorf("ARENA_RULES_ADDRESS: %w", err)
	}
	service := pb.NewRulesServiceClient(client)
	if _, err := service.Start(context.Background(), &pb.StartRequest{Game: "ambush"}); err != nil {
		return nil, fmt.Errorf("no rules service answers at ARENA_RULES_ADDRESS, %s: %w", address, err)
	}
	return service, nil
}
