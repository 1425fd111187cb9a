package ui

import (
	"errors"
	"os"
	"sync/atomic"

	"github.com/charmbracelet/x/ansi"
)

var errNoAnswerDue = errors.New("the terminal owes no answer")

// output is the terminal. On quitting within a second of the start, Bubble Tea sends one more query, and waits
// half a second for its answer so that none reaches the shell. A terminal answers before it passes on a key that
// was pressed at the sight of the rows, so after such a key that query is refused, and a mute terminal costs no wait.
type output struct {
	*os.File
	quitOnSight *atomic.Bool
}

func (o output) Write(data []byte) (int, error) {
	if o.quitOnSight.Load() && string(data) == ansi.RequestPrimaryDeviceAttributes {
		return 0, errNoAnswerDue
	}
	return o.File.Write(data)
}
