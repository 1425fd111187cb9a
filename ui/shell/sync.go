package shell

import (
	"context"
	"errors"
	"os"
	"time"

	"tilik/config"
	"tilik/engine/failures"
	"tilik/keymap"
	"tilik/memory"
)

const (
	pollEmbedded = time.Second
	pollServer   = 3 * time.Second
)

// Begin loads the store, and keeps up with it from then on.
func (s *Shell) Begin() {
	if s.App.Guessed {
		s.Go(func(context.Context) (string, error) { return s.App.Remember() }, func(notice string, err error) {
			if s.Say(notice); err != nil {
				s.Fail(err)
			}
		})
	}
	s.readDrafts()
	s.syncing = true
	s.Go(s.findProject, func(name string, err error) {
		if s.Project, s.syncing = name, false; err != nil {
			s.Fail(err)
		}
		s.Reload()
	})
	s.After(pollEmbedded, s.tick)
}

func (s *Shell) findProject(context.Context) (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	project, err := s.App.Project(dir)
	if project.Unassigned() {
		return "", err
	}
	return project.Name, err
}

// Remote reports whether the store is a server, which should not be asked at every key.
func (s *Shell) Remote() bool { return s.App.Settings.Store.Kind != config.Local }

// TypingPause is how long a box waits after a key before it asks the store.
func (s *Shell) TypingPause() time.Duration {
	if s.Remote() {
		return 120 * time.Millisecond
	}
	return 0
}

// Reload reads the whole store again, showing each page as it comes.
func (s *Shell) Reload() {
	s.describe()
	s.readFailures()
	if s.syncing {
		s.again = s.Reload
		return
	}
	s.syncing, s.Loading = true, true
	s.Stream(s.ctx, func(ctx context.Context, report func(struct{})) (bool, error) {
		return true, s.Catalog.Load(ctx, func() { report(struct{}{}) })
	}, func(struct{}) { s.arrived() }, func(changed bool, err error) {
		s.synced(changed, err)
		s.prepareModel()
	})
}

func (s *Shell) tick() {
	if s.Remote() {
		s.After(pollServer, s.tick)
	} else {
		s.After(pollEmbedded, s.tick)
	}
	if !s.syncing && !s.Writing() {
		s.poll()
	}
	s.readFailures()
	s.tellNotices()
	for _, screen := range s.Screens {
		if poller, ok := screen.(Poller); ok {
			poller.Poll(screen == s.Current())
		}
	}
}

func (s *Shell) poll() {
	if s.syncing {
		s.again = s.poll
		return
	}
	s.syncing = true
	s.Go(s.Catalog.Refresh, s.synced)
}

func (s *Shell) synced(changed bool, err error) {
	recovered := s.Outage != nil && err == nil
	s.syncing, s.Loading, s.Outage = false, false, err
	if recovered {
		s.Say("The store is back")
		s.describe()
	}
	if changed || recovered {
		s.arrived()
	}
	s.tendOutbox(recovered)
	if again := s.again; again != nil {
		s.again = nil
		again()
	}
}

func (s *Shell) arrived() {
	s.unasked = true
	s.Changed()
	s.unasked = false
}

func (s *Shell) afterWrite() {
	s.Changed()
	s.poll()
	if s.Remote() {
		s.describe() // a write may have drawn a notice from the server
	}
}

// Changed tells the screens that the catalogue or the journal holds something new.
func (s *Shell) Changed() {
	s.State = s.Catalog.State()
	s.Current().Refresh()
	if s.Loading {
		return
	}
	s.Ask(&s.naming, func(context.Context) (Names, error) {
		view := s.Catalog.Select(memory.Filter{}, memory.Newest)
		return namesIn(&view), nil
	}, func(names Names, _ error) { s.Names = names })
	for _, screen := range s.Screens {
		if badger, ok := screen.(Badger); ok && screen != s.Current() {
			badger.Recount()
		}
	}
}

func (s *Shell) describe() {
	s.Ask(&s.describing, s.App.Store.Info, func(info memory.Info, err error) {
		if err != nil {
			return // the next poll meets the same error, and shows it
		}
		s.Info, s.refused = info, false
	})
}

func (s *Shell) readFailures() {
	s.Ask(&s.failing, func(context.Context) ([]failures.Failure, error) { return s.App.Failures(), nil },
		func(recent []failures.Failure, _ error) { s.Failures = recent })
}

// prepareModel gets the embedded store ready to search by meaning. The app works by keyword meanwhile.
func (s *Shell) prepareModel() {
	if !s.App.StoreUsesModel() || s.preparing {
		return
	}
	s.preparing, s.noModel = true, nil
	s.FetchModel(func() {
		s.Start(Job{
			Title: "Indexing by meaning", Keep: true,
			Run: func(ctx context.Context, progress memory.Progress) (string, error) {
				return "", s.App.FillVectors(ctx, progress)
			},
			Then: func(error) {
				s.preparing = false
				s.describe()
				s.Current().Refresh()
			},
		})
	})
}

// FetchModel downloads the embedding model if it is missing, and then goes on whether or not that worked.
func (s *Shell) FetchModel(then func()) {
	var failure error
	s.Start(Job{
		Title: "Downloading the search model", Bytes: true, Keep: true,
		Run: func(ctx context.Context, progress memory.Progress) (string, error) {
			if !s.App.NeedsModel() {
				return "", nil
			}
			failure = s.App.FetchModel(ctx, progress) // a banner shows it for as long as it matters
			return keymap.If(failure == nil, "The model is here: search now goes by meaning as well as by words"), nil
		},
		Then: func(error) {
			if s.noModel = failure; !errors.Is(failure, context.Canceled) {
				then()
			}
		},
	})
}
