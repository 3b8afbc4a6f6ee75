// Command bot plays in Pyramid Arena. Its decisions are made in bot.go.
package main

import "bot/arena"

func main() {
	// Leave out the capacity if your matches share variables, or each wants its whole clock.
	arena.Run(func() arena.Bot { return &myBot{} }, arena.Capacity(1024))
}
