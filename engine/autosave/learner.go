package autosave

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"tilik/engine"
	"tilik/engine/autosave/judge"
	"tilik/engine/journal"
	"tilik/memory"
)

// A Learner holds the takeaways of many past turns for review. It compares by words alone, and only reads the store.
// It is safe for concurrent use.
type Learner struct {
	engine *engine.Engine
	dryRun bool
	lock   *flock.Flock
	read   map[string]string // bookmarks of earlier runs

	mu          sync.Mutex
	judged      map[int64]struct{}
	indexes     map[string]*index // by project
	storeFailed bool

	// What has not been written yet.
	captures  []journal.Capture
	texts     map[string]string
	bookmarks map[string]string
	writtenAt time.Time
}

// PastTurn is a turn from a transcript.
type PastTurn struct {
	Turn
	At time.Time
	// IsNote marks a reply that is a memory already, and is taken whole.
	IsNote bool
}

// Lesson is what came of a past turn. Memory is nil unless it was held.
type Lesson struct {
	Memory   *memory.Memory
	Reason   string
	IsRepeat bool
}

// NewLearner fails if another process is learning into the same journal. The caller must Close it.
func NewLearner(ctx context.Context, e *engine.Engine, dryRun bool) (*Learner, error) {
	l := &Learner{
		engine: e, dryRun: dryRun, lock: flock.New(e.Journal.Path() + ".learn"), writtenAt: time.Now(),
		judged: map[int64]struct{}{}, indexes: map[string]*index{}, texts: map[string]string{}, bookmarks: map[string]string{},
	}
	if err := os.MkdirAll(filepath.Dir(l.lock.Path()), 0o700); err != nil {
		return nil, err
	}
	locked, err := l.lock.TryLock()
	if err == nil && !locked {
		err = errors.New("another tilik is learning from transcripts right now; wait for it to finish")
	}
	var judged []int64
	if err == nil {
		judged, err = e.Journal.JudgedTurns(ctx)
	}
	if err == nil {
		l.read, err = e.Journal.Bookmarks(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, l.lock.Close())
	}
	for _, fingerprint := range judged {
		l.judged[fingerprint] = struct{}{}
	}
	return l, nil
}

// Bookmark returns what an earlier run noted of a transcript.
func (l *Learner) Bookmark(path string) string { return l.read[path] }

// SetBookmark notes that a transcript has been read. It is written with the takeaways that came before it.
func (l *Learner) SetBookmark(ctx context.Context, path, bookmark string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.bookmarks[path] = bookmark
	return l.writeNowAndThen(ctx)
}

// Learn judges a turn and holds its takeaway, unless that is known already.
func (l *Learner) Learn(ctx context.Context, turn PastTurn) (Lesson, error) {
	if !l.isNew(turn.fingerprint()) {
		return Lesson{IsRepeat: true}, nil
	}
	var j judge.Judgement
	if turn.IsNote {
		j = judge.Note(turn.Assistant)
	} else {
		j = judge.Sift(turn.User, turn.Assistant)
	}
	if j.Verdict == judge.Skip {
		return Lesson{}, nil
	}
	c := capture(l.engine, &turn.Turn, j)
	c.State, c.Memory.CreatedAt = journal.Held, turn.At
	signature := journal.Sign(c.Memory.Content)

	l.mu.Lock()
	defer l.mu.Unlock()
	known, err := l.indexOf(ctx, turn.Project)
	if err != nil {
		return Lesson{}, err
	}
	s := screener{Engine: l.engine, capture: &c, pending: l.texts}
	if err := s.against(ctx, known.near(signature)); err != nil {
		return Lesson{}, err
	}
	if c.State == journal.Skipped {
		return Lesson{IsRepeat: true}, l.restate(ctx, s.repeated, turn.At)
	}
	known.add(neighbour{trace: journal.Trace{Kind: journal.Waiting, MemoryID: c.Memory.ID}}, signature)
	l.captures, l.texts[c.Memory.ID] = append(l.captures, c), c.Memory.Content
	return Lesson{Memory: &c.Memory, Reason: c.Reason}, l.writeNowAndThen(ctx)
}

// restate dates a waiting takeaway by its latest repeat, so that it outranks what was said in between.
func (l *Learner) restate(ctx context.Context, repeated journal.Trace, at time.Time) error {
	if repeated.Kind != journal.Waiting || l.dryRun {
		return nil
	}
	if i := slices.IndexFunc(l.captures, func(c journal.Capture) bool { return c.Memory.ID == repeated.MemoryID }); i >= 0 {
		if m := &l.captures[i].Memory; at.After(m.CreatedAt) {
			m.CreatedAt = at
		}
		return nil
	}
	written, err := l.engine.Journal.CapturesOf(ctx, []string{repeated.MemoryID})
	if len(written) == 0 || !at.After(written[0].Memory.CreatedAt) {
		return err
	}
	written[0].Memory.CreatedAt = at
	return l.engine.Journal.UpdateCapture(ctx, &written[0])
}

func (l *Learner) isNew(fingerprint int64) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, judged := l.judged[fingerprint]
	l.judged[fingerprint] = struct{}{}
	return !judged
}

// indexOf gathers what a project knows, the first time that it is asked for.
func (l *Learner) indexOf(ctx context.Context, project string) (*index, error) {
	if known := l.indexes[memory.ProjectKey(project)]; known != nil {
		return known, nil
	}
	known := &index{postings: map[uint16][]int32{}}
	l.indexes[memory.ProjectKey(project)] = known
	// The store is only asked in order to leave out repeats, so learning goes on without it.
	if project != "" && !l.storeFailed {
		live, err := l.engine.List(ctx, memory.Filter{Namespace: l.engine.Namespace(), Project: project}, 0)
		l.storeFailed = err != nil
		for i := range live {
			known.add(neighbour{live: &live[i]}, journal.Sign(live[i].Content))
		}
	}
	return known, l.engine.Journal.Traces(ctx, project, l.engine.Now(), func(trace journal.Trace) {
		known.add(neighbour{trace: trace}, trace.Signature)
	})
}

func (l *Learner) writeNowAndThen(ctx context.Context) error {
	const mostPending = 500
	if len(l.captures) < mostPending && time.Since(l.writtenAt) < time.Second {
		return nil
	}
	return l.write(ctx)
}

func (l *Learner) write(ctx context.Context) error {
	if !l.dryRun {
		if err := l.engine.Journal.Learn(ctx, l.captures, l.bookmarks); err != nil {
			return err
		}
		clear(l.texts)
	}
	clear(l.bookmarks)
	l.captures, l.writtenAt = nil, time.Now()
	return nil
}

// Close writes what is left.
func (l *Learner) Close(ctx context.Context) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return errors.Join(l.write(ctx), l.lock.Close())
}
