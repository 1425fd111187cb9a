package uteke

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/http"
	"strings"

	"tilik/client"
	"tilik/memory"
)

// The server drops a save that is close to another memory of its namespace. So such a save is made
// in an empty staging namespace, which is then merged into the real one. Its name ends in the real
// one's, so whoever comes upon it can finish the move.
const (
	stagingPrefix     = "tilik-staging:"
	maxNamespaceBytes = 128 // in a move
)

// stagingFor names the staging namespace of one save. Repeating the save gives the same name.
func stagingFor(namespace, save string) string {
	return stagingPrefix + digest(save) + ":" + namespace
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

func canStage(version int, namespace string) bool {
	return version >= sinceMoves && len(stagingFor(namespace, "")) <= maxNamespaceBytes
}

// unstaged returns the namespace that rows of this one belong in.
func unstaged(namespace string) (target string, staged bool) {
	if rest, ok := strings.CutPrefix(namespace, stagingPrefix); ok {
		if _, target, ok := strings.Cut(rest, ":"); ok {
			return target, true
		}
	}
	return namespace, false
}

// merge moves a staging namespace's rows to where they belong. Someone else may have done so already.
func (s *Store) merge(ctx context.Context, staging string) error {
	target, _ := unstaged(staging)
	err := s.write(ctx, http.MethodPost, "/namespaces/rename", map[string]string{"from": staging, "to": target}, nil)
	if reason, _ := client.Refused(err, http.StatusBadRequest); missing(err) || strings.Contains(reason, "not found") {
		return nil
	}
	return err
}

// sweep merges the staging namespaces that interrupted saves left, and lists the real ones.
func (s *Store) sweep(ctx context.Context) (namespaces []string, merged bool, err error) {
	if err := s.http.Get(ctx, "/namespaces", &namespaces); err != nil {
		return nil, false, err
	}
	for i, name := range namespaces {
		var staged bool
		if namespaces[i], staged = unstaged(name); staged {
			if err := s.merge(ctx, name); err != nil && !errors.Is(err, memory.ErrReadOnly) {
				return nil, false, err
			}
			merged = true
		}
	}
	return namespaces, merged, nil
}

func (r *row) unfinished() bool {
	_, staged := unstaged(r.Namespace)
	return staged || strings.Contains(string(r.Metadata), `"pending"`) && r.sidecar().Pending != nil
}

// finish makes the remaining steps of a write, and returns the row as it then reads.
func (s *Store) finish(ctx context.Context, r row) (row, error) {
	if m := r.memory(); r.unfinished() {
		return s.put(ctx, &r, &m, nil)
	}
	return r, nil
}

// finishAll finishes the interrupted writes among rows. They read the same either way,
// so a failure, as with a read-only token, leaves them for the next reader.
func (s *Store) finishAll(ctx context.Context, rows []row) {
	for i := range rows {
		if !rows[i].unfinished() {
			continue
		}
		fresh, err := s.get(ctx, rows[i].ID)
		if err == nil {
			fresh, err = s.finish(ctx, fresh)
		}
		if err != nil {
			return
		}
		rows[i] = fresh
	}
}
