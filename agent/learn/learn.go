// Package learn puts the takeaways of past conversations into Review. It never writes to a store.
package learn

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"tilik/agent/transcript"
	"tilik/engine"
	"tilik/engine/autosave"
	"tilik/internal/task"
	"tilik/memory"
)

// Find lists the user's transcripts, quickly: it reads none of them.
func Find() []transcript.File {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil
	}
	return transcript.Find(home)
}

// Options adjust a run.
type Options struct {
	DryRun   bool
	Project  string          // only this project's turns; "" means all
	Progress memory.Progress // in kilobytes, from several goroutines
	// Found hears of each takeaway, one at a time.
	Found func(m memory.Memory, reason string)
}

// Report says what a run did.
type Report struct {
	DryRun     bool           `json:"dry_run,omitempty"`
	Files      int            `json:"files"`
	Unchanged  int            `json:"unchanged"` // files that an earlier run had read
	Turns      int            `json:"turns"`
	Held       int            `json:"held"`    // takeaways put into Review
	Repeats    int            `json:"repeats"` // of what is stored, held, forgotten or already learned
	Broken     int            `json:"broken_lines"`
	Projects   map[string]int `json:"projects"`
	Unreadable []string       `json:"unreadable,omitempty"` // each with its cause
}

// String is a sentence or two for the user.
func (r Report) String() string {
	if r.Files == 0 && r.Unchanged > 0 {
		return "Nothing new in " + engine.Plural(r.Unchanged, "transcript", "transcripts") + " since the last time."
	}
	verb := "Put %s from %s into Review"
	if r.DryRun {
		verb = "Would put %s from %s into Review"
	}
	text := fmt.Sprintf("Read %s in %s. "+verb, engine.Plural(r.Turns, "turn", "turns"), engine.Plural(r.Files, "transcript", "transcripts"),
		engine.Plural(r.Held, "takeaway", "takeaways"), engine.Plural(len(r.Projects), "project", "projects"))
	if r.Repeats > 0 {
		text += ", leaving out " + engine.Plural(r.Repeats, "repeat", "repeats")
	}
	if r.Broken > 0 {
		text += ". Skipped " + engine.Plural(r.Broken, "broken line", "broken lines")
	}
	return text + "."
}

// mostReaders bounds memory, since each may hold a very long line.
const mostReaders = 3

// Run reads the files that have changed since the last run. Stopped or killed, it resumes with the files that it had not finished.
func Run(ctx context.Context, e *engine.Engine, files []transcript.File, options Options) (Report, error) {
	learner, err := autosave.NewLearner(ctx, e, options.DryRun)
	if err != nil {
		return Report{}, err
	}
	r := &run{
		Engine: e, Options: options, learner: learner, places: map[string]place{},
		report: Report{DryRun: options.DryRun, Projects: map[string]int{}},
	}
	var unread []transcript.File
	for _, file := range files {
		if learner.Bookmark(file.Path) == bookmark(file) {
			r.report.Unchanged++
		} else {
			unread, r.total = append(unread, file), r.total+file.Size
		}
	}
	group, reading := task.WithContext(ctx)
	group.SetLimit(min(mostReaders, runtime.GOMAXPROCS(0)))
	for _, file := range unread {
		group.Go(func() error { return r.read(reading, file) })
	}
	err = group.Wait()
	return r.report, errors.Join(err, learner.Close(context.WithoutCancel(ctx)))
}

func bookmark(file transcript.File) string {
	return fmt.Sprint(file.Size, " ", file.Modified.UnixNano())
}

type run struct {
	*engine.Engine
	Options
	learner *autosave.Learner
	total   int64
	done    atomic.Int64

	mu     sync.Mutex
	report Report
	places map[string]place
}

func (r *run) read(ctx context.Context, file transcript.File) error {
	var failure error // of ours, as opposed to the file's
	consumed := func(bytes int) { r.Progress.Report(int(r.done.Add(int64(bytes))>>10), int(r.total>>10)) }
	broken, unreadable := transcript.Read(ctx, file, consumed, func(turn transcript.Turn) error {
		failure = r.learn(ctx, &turn)
		return failure
	})
	if failure != nil || ctx.Err() != nil {
		return errors.Join(failure, ctx.Err())
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.report.Broken += broken
	if unreadable != nil {
		r.report.Unreadable = append(r.report.Unreadable, file.Path+": "+unreadable.Error())
		return nil
	}
	if r.report.Files++; r.Options.Project != "" {
		return nil
	}
	return r.learner.SetBookmark(ctx, file.Path, bookmark(file))
}

func (r *run) learn(ctx context.Context, turn *transcript.Turn) error {
	place, err := r.placeOf(ctx, turn.Dir)
	if err != nil || r.Options.Project != "" && memory.ProjectKey(r.Options.Project) != memory.ProjectKey(place.project) {
		return err
	}
	lesson, err := r.learner.Learn(ctx, autosave.PastTurn{At: turn.At, IsNote: turn.IsNote,
		User: turn.User, Assistant: turn.Assistant, Project: place.project, Unassigned: place.unassigned,
		Agent: turn.Agent, Conversation: turn.Conversation})
	r.mu.Lock()
	defer r.mu.Unlock()
	r.report.Turns++
	switch {
	case lesson.IsRepeat:
		r.report.Repeats++
	case lesson.Memory != nil:
		r.report.Held++
		r.report.Projects[place.project]++
		if r.Found != nil {
			r.Found(*lesson.Memory, lesson.Reason)
		}
	}
	return err
}

type place struct {
	project    string
	unassigned bool
}

// placeOf asks the registry rather than the engine, as a project named in the settings is about the present directory.
func (r *run) placeOf(ctx context.Context, dir string) (place, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if known, ok := r.places[dir]; ok || dir == "" {
		return known, nil
	}
	// A broken .tilik.toml in one old directory leaves the folder's name, and stops nothing.
	found, broken := r.Projects.Find(dir)
	_, missing := os.Stat(dir)
	switch gone := errors.Is(missing, fs.ErrNotExist); {
	case broken != nil, gone && found.Taken && strings.Contains(dir, "worktrees"):
		// A deleted worktree can no longer show which repository it was of, but agents name one after its repository.
		found.Name = found.Wanted
	case !gone && !r.DryRun:
		var err error
		if found, err = r.Projects.Claim(ctx, dir); err != nil {
			return place{}, err
		}
	}
	r.places[dir] = place{found.Name, found.Unassigned()}
	return r.places[dir], nil
}
