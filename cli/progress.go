package cli

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"tilik/engine"
)

// progressBar shows a long job on standard error: as a bar on a terminal, else as a line now and then.
// A quick job shows nothing.
type progressBar struct {
	out      io.Writer
	label    string
	terminal bool
	inBytes  bool

	mu    sync.Mutex
	next  time.Time
	shown bool
}

func (s *shell) progress(label string) *progressBar {
	const quick = 300 * time.Millisecond
	return &progressBar{out: s.errOut, label: label, terminal: isTerminal(s.errOut), next: time.Now().Add(quick)}
}

// report is a memory.Progress.
func (p *progressBar) report(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Now().Before(p.next) || total == 0 || done >= total {
		return
	}
	p.shown = true
	count := engine.Number(done) + " of " + engine.Number(total)
	if p.inBytes {
		count = fmt.Sprintf("%d of %d MB", done/1e6, total/1e6)
	}
	if !p.terminal {
		p.next = time.Now().Add(2 * time.Second)
		fmt.Fprintf(p.out, "%s: %s\n", p.label, count)
		return
	}
	const width = 24
	p.next = time.Now().Add(80 * time.Millisecond)
	filled := width * done / total
	fmt.Fprintf(p.out, "\r%s %s%s %s\x1b[K", p.label, strings.Repeat("█", filled), strings.Repeat("░", width-filled), count)
}

func (p *progressBar) finish() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shown && p.terminal {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}
