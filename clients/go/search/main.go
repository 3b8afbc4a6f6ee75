// Command bot plays in Pyramid Arena. Its decisions are made in bot.go.
package main

import "bot/arena"

func main() {
	arena.Run(func() arena.Bot { return &myBot{} })
}
