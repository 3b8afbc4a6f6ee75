//go:build !unix

package arena

import "time"

// processorTime is never needed here: such a bot is remote, and so on the wall clock.
func processorTime() time.Duration { return 0 }
