package hindsight

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"tilik/client"
	"tilik/memory"
)

// Update implements memory.Store.
func (s *Store) Update(ctx context.Context, before, after memory.Memory) (memory.Memory, error) {
	if err := after.ValidateEdit(&before); err != nil {
		return memory.Memory{}, err
	}
	r, err := s.writable(ctx, before.Namespace, before.ID)
	if err == nil {
		err = client.Unchanged(&r.memory, &before)
	}
	if err != nil || after.Same(&before) {
		return result(r, err)
	}
	want := r.memory
	want.Content, want.Tags, want.Metadata, want.Namespace = after.Content, after.Tags, after.Metadata, after.Namespace
	want.Type, want.Importance, want.Pinned = after.Type, after.Importance, after.Pinned
	if !r.ours() {
		if done, err := s.editInPlace(ctx, r, &want); err != nil {
			return memory.Memory{}, err
		} else if done {
			return result(s.find(ctx, want.Namespace, want.ID))
		}
	}
	return result(s.rewrite(ctx, r, &want))
}

func (s *Store) writable(ctx context.Context, bank, id string) (*record, error) {
	r, err := s.find(ctx, bank, id)
	if err == nil && r.fact.kind() == observation {
		err = memory.Errorf(memory.ErrUnsupported, "Hindsight derived this observation and keeps it up itself; change the memories that it rests on")
	}
	return r, err
}

// editInPlace changes another client's fact where the server can: its text, or the tags of a document with no other fact.
func (s *Store) editInPlace(ctx context.Context, r *record, want *memory.Memory) (done bool, err error) {
	retexted, retagged := r.memory, r.memory
	retexted.Content, retagged.Tags = want.Content, want.Tags
	if retexted.Same(want) && factText(want.Content) == want.Content {
		return true, s.patchFact(ctx, r, map[string]string{"text": want.Content})
	}
	if !retagged.Same(want) {
		return false, nil
	}
	bank := r.memory.Namespace
	if siblings, err := s.factsOf(ctx, bank, r.fact.Document, live); err != nil || len(siblings) != 1 || !isSegment(r.fact.Document) {
		return false, err
	}
	body := map[string][]string{"tags": append([]string{}, want.Tags...)}
	return true, s.call(ctx, s.http, http.MethodPatch, bank, "/documents/"+url.PathEscape(r.fact.Document), body, nil)
}

// rewrite retains the memory whole, and only then removes what it replaces. Another client's fact
// thereby becomes a document of ours with the same id, since a fact has no tags or metadata of its own.
func (s *Store) rewrite(ctx context.Context, old *record, want *memory.Memory) (*record, error) {
	if err := s.prepare(ctx, want.Namespace); err != nil {
		return nil, err
	}
	if err := s.retain(ctx, s.http, want.Namespace, *want); err != nil {
		return nil, err
	}
	if old.ours() && old.memory.Namespace == want.Namespace {
		return s.confirm(ctx, want)
	}
	r, err := s.confirmNew(ctx, want)
	switch {
	case err != nil:
		return nil, err
	case old.ours():
		return r, s.deleteDocument(ctx, old.memory.Namespace, old.memory.ID)
	default:
		return r, s.patchFact(ctx, old, map[string]string{"state": trashed, "reason": adopted})
	}
}

func (s *Store) patchFact(ctx context.Context, r *record, fields map[string]string) error {
	if !isID(r.fact.ID) {
		return s.http.Nonsense("a fact without an id")
	}
	err := s.call(ctx, s.http, http.MethodPatch, r.memory.Namespace, "/memories/"+r.fact.ID, fields, nil)
	if missing(err) {
		return client.NotFound(r.memory.ID)
	}
	return err
}

// isSegment reports whether a document's name, which any client may have chosen, can stand in a path for that document alone.
func isSegment(name string) bool {
	return !slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return strings.Trim(part, ". ") == "" })
}

func (s *Store) deleteDocument(ctx context.Context, bank, name string) error {
	if !isSegment(name) {
		return memory.Errorf(memory.ErrUnsupported, "Hindsight deletes only whole documents, and this fact has none that can be named safely")
	}
	if err := s.call(ctx, s.http, http.MethodDelete, bank, "/documents/"+url.PathEscape(name), nil, nil); !missing(err) {
		return err
	}
	return nil
}

// Forget implements memory.Store.
func (s *Store) Forget(ctx context.Context, m memory.Memory) error {
	r, err := s.writable(ctx, m.Namespace, m.ID)
	if err != nil || r.memory.Forgotten {
		return err
	}
	if err := client.Unchanged(&r.memory, &m); err != nil {
		return err
	}
	return s.patchFact(ctx, r, map[string]string{"state": trashed, "reason": printable(m.ForgetReason)})
}

// Restore implements memory.Store.
func (s *Store) Restore(ctx context.Context, id string) (memory.Memory, error) {
	r, err := s.find(ctx, "", id)
	if err != nil || !r.memory.Forgotten {
		return result(r, err)
	}
	if err := s.patchFact(ctx, r, map[string]string{"state": live}); err != nil {
		return memory.Memory{}, err
	}
	return s.Get(ctx, id)
}

// Purge implements memory.Purger. The server deletes only whole documents, so a fact stays
// if its document holds one that is not to be purged. The error then says how many stayed.
func (s *Store) Purge(ctx context.Context, ids []string) error {
	doomed := make(map[string]bool, len(ids))
	for _, id := range ids {
		doomed[id] = true
	}
	stays := make([]bool, len(ids))
	err := client.Each(ctx, len(ids), func(i int) error {
		r, err := s.find(ctx, "", ids[i])
		if errors.Is(err, memory.ErrNotFound) {
			return nil
		} else if err != nil || !r.memory.Forgotten {
			return err
		}
		if stays[i], err = s.sharesDocument(ctx, r, doomed); err != nil || stays[i] {
			return err
		}
		return s.deleteDocument(ctx, r.memory.Namespace, r.fact.Document)
	})
	if stayed := len(slices.DeleteFunc(stays, func(stays bool) bool { return !stays })); err == nil && stayed > 0 {
		return memory.Errorf(memory.ErrUnsupported,
			"%d stayed in the trash: Hindsight deletes only whole documents, and theirs hold other facts; forget those too, or leave them there", stayed)
	}
	return err
}

func (s *Store) sharesDocument(ctx context.Context, r *record, doomed map[string]bool) (bool, error) {
	bank := r.memory.Namespace
	if !isSegment(r.fact.Document) {
		return true, nil
	}
	if living, err := s.factsOf(ctx, bank, r.fact.Document, live); err != nil || len(living) > 0 {
		return true, err
	}
	forgotten, err := s.factsOf(ctx, bank, r.fact.Document, trashed)
	return len(forgotten) == maxItems || slices.ContainsFunc(forgotten, func(f fact) bool { return !f.hidden() && !doomed[f.memory(bank).ID] }), err
}
