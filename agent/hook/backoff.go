package hook

import (
	"os"
	"path/filepath"
	"time"

	"tilik/config"
)

// After a timeout, hooks allow the store only a moment. A store that is well again answers
// within it and so ends the back-off at once; one that still hangs is hardly noticed.
const (
	briefRecall    = 300 * time.Millisecond
	briefSave      = 600 * time.Millisecond
	firstBackoff   = time.Minute
	longestBackoff = 16 * time.Minute
)

// backoff is a file whose time says until when hooks are brief, and whose text is how long that was set for.
// It is not in the journal, whose lock may be what hung. Saves have one of their own,
// so that a store that is slow to write still gets its full time to recall.
type backoff struct {
	path  string
	saves bool
	until time.Time // zero if there is no file
}

func loadBackoff(settings *config.Settings, saves bool) *backoff {
	b := &backoff{path: settings.JournalPath() + ".slow-recall", saves: saves}
	if saves {
		b.path = settings.JournalPath() + ".slow-save"
	}
	if info, err := os.Stat(b.path); err == nil {
		b.until = info.ModTime()
	}
	return b
}

// active ignores a time further off than any back-off, which means that the clock was set back.
func (b *backoff) active() bool {
	left := time.Until(b.until)
	return left > 0 && left <= longestBackoff
}

func (b *backoff) deadline(settings *config.Settings) time.Duration {
	switch {
	case b.saves && (b.active() || loadBackoff(settings, false).active()):
		return min(settings.Deadline, briefSave)
	case b.active():
		return min(settings.Deadline, briefRecall)
	}
	return settings.Deadline
}

// start begins a back-off twice as long as the last, unless one is running.
func (b *backoff) start() {
	if b.active() {
		return
	}
	text, _ := os.ReadFile(b.path)
	last, _ := time.ParseDuration(string(text))
	length := min(max(2*last, firstBackoff), longestBackoff)
	_ = os.MkdirAll(filepath.Dir(b.path), 0o700)
	// On a full disk the text is lost, but the empty file and its time still do the job.
	_ = os.WriteFile(b.path, []byte(length.String()), 0o600)
	_ = os.Chtimes(b.path, time.Time{}, time.Now().Add(length))
}

func (b *backoff) end() {
	if !b.until.IsZero() {
		_ = os.Remove(b.path)
	}
}

// BackoffUntil returns when hooks go back to their full deadline after a timeout, or false if they have it now.
func BackoffUntil(settings *config.Settings) (time.Time, bool) {
	for _, saves := range []bool{false, true} {
		if b := loadBackoff(settings, saves); b.active() {
			return b.until, true
		}
	}
	return time.Time{}, false
}
