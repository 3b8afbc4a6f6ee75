// Command lookahead works the rules service for benchmarks/lookahead.py, in the Go kit's folder.
//
// It reads lines of `JOB GAME AMOUNT`, and prints how many positions each job made.
package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"bot/pb"
)

var ctx = context.Background()

func main() {
	rules := pb.NewRulesServiceClient(must(grpc.NewClient(os.Args[1], grpc.WithNoProxy(),
		grpc.WithStaticStreamWindowSize(1<<20), grpc.WithStaticConnWindowSize(1<<20), // as in the kit
		grpc.WithTransportCredentials(insecure.NewCredentials()))))
	session := must(rules.Session(ctx))
	for {
		var job, game string
		var amount int
		if _, err := fmt.Scan(&job, &game, &amount); err != nil {
			return
		}
		start := must(rules.Start(ctx, &pb.StartRequest{Game: game})).Position.State
		switch job {
		case "playouts":
			fmt.Println(playouts(rules, start, amount))
		case "expand-1":
			fmt.Println(expand(session, start, amount, 1))
		case "expand-32":
			fmt.Println(expand(session, start, amount, 32))
		}
	}
}

// playouts asks for a hundred whole games in each call.
func playouts(rules pb.RulesServiceClient, start uint64, amount int) (made int) {
	for seed := uint64(1); made < amount; seed++ {
		request := &pb.PlayoutsRequest{States: []uint64{start}, Count: 100, Seed: seed}
		made += int(must(rules.Playouts(ctx, request)).Outcomes[0].Decisions)
	}
	return made
}

// expand plays random games side by side, and expands the position of each in one message.
func expand(session pb.RulesService_SessionClient, start uint64, amount, games int) (made int) {
	random := rand.New(rand.NewPCG(1, 1))
	states := slices.Repeat([]uint64{start}, games)
	for made < amount {
		request := &pb.ExpandRequest{States: states, Detail: &pb.Detail{SkipLegalActions: true}}
		_ = session.Send(&pb.SessionRequest{Call: &pb.SessionRequest_Expand{Expand: request}}) // Recv says why.
		for game, expansion := range must(session.Recv()).GetExpand().Expansions {
			made += len(expansion.Children)
			states[game] = start
			if child := expansion.Children[random.IntN(len(expansion.Children))]; len(child.ToAct) > 0 {
				states[game] = child.State
			}
		}
	}
	return made
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
