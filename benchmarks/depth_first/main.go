// Command bot is benchmarks/depth_first.c, in the Go kit.
package main

import (
	"fmt"
	"log"
	"os"
	"strconv"
	"syscall"

	"bot/arena/native"
)

func visit(state native.State, depth int) int {
	positions := 1
	if depth > 0 {
		for _, child := range state.Children() {
			positions += visit(child, depth-1)
		}
	}
	return positions
}

func processorSeconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

func main() {
	state, err := native.Parse(os.Args[1], 1)
	if err != nil {
		log.Fatal(err)
	}
	depth, _ := strconv.Atoi(os.Args[2])
	began := processorSeconds()
	positions := visit(state, depth)
	fmt.Println(positions, processorSeconds()-began)
}
