package arena

import (
	"encoding/binary"
	"os"
	"time"
)

// chargeFile holds what the referee has charged for the open decision. It is nil on the wall clock.
var chargeFile, _ = os.Open(os.Getenv("ARENA_CLOCK"))

// A countdown follows one decision by the clock that the referee charges.
type countdown struct {
	clock, share   time.Duration
	arrived, begun time.Time
	processorBegun time.Duration
}

// startCountdown shares the clock among the matches: their prompts may be on their way.
func startCountdown(seconds float64, matches int, arrived time.Time) countdown {
	clock := time.Duration(seconds * float64(time.Second))
	c := countdown{clock: clock, share: clock / time.Duration(matches), arrived: arrived, begun: time.Now()}
	if chargeFile != nil {
		c.processorBegun = processorTime()
	}
	return c
}

func (c *countdown) left() time.Duration {
	if chargeFile == nil {
		return max(0, min(c.share-time.Since(c.begun), c.clock-time.Since(c.arrived)))
	}
	// The file lags a little, but only the referee sees our other processes.
	var charged [8]byte
	_, _ = chargeFile.ReadAt(charged[:], 0)
	thought := processorTime() - c.processorBegun
	return max(0, min(c.share-thought, c.clock-time.Duration(binary.LittleEndian.Uint64(charged[:]))))
}
