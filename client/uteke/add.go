package uteke

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"
	"unicode"

	"tilik/memory"
)

// twinCosine is a little under the 0.95 at which the server takes a save for a duplicate.
const twinCosine = 0.93

// A save is a memory on its way to the server.
type save struct {
	memory.Memory
	key     string // the same for each attempt at this save, and for no other
	twins   memory.Twins
	version int
}

func newSave(m memory.Memory, twins memory.Twins, version int) *save {
	key := digest(cmp.Or(m.ID, memory.NewID()) + m.Content)
	return &save{Memory: m, key: key, twins: twins, version: version}
}

// backdated reports whether the memory is older than this save, so that only an import can date it.
func (v *save) backdated() bool {
	return !v.CreatedAt.IsZero() && time.Since(v.CreatedAt).Abs() > 20*time.Second
}

func (v *save) sidecar() sidecar { return sidecar{Save: v.key, Origin: originOf(&v.Memory)} }

// answeredBy reports whether a row makes the save needless: it is the save itself, or a twin to refuse.
func (v *save) answeredBy(r *row) bool {
	m := r.memory()
	return !m.Forgotten && m.Content == v.Content && (v.twins == memory.RefuseTwin || r.sidecar().Save == v.key)
}

// Add implements memory.Store. The server answers a save that is close to another memory with that
// memory's id, drops the text, and overwrites that memory's authorship. So every save is read back,
// and authorship is sent only where no twin can be in the way.
func (s *Store) Add(ctx context.Context, m memory.Memory, twins memory.Twins) (memory.Memory, error) {
	if err := m.Validate(); err != nil {
		return memory.Memory{}, err
	}
	version, err := s.version(ctx)
	if err != nil {
		return memory.Memory{}, err
	}
	v := newSave(m, twins, version)
	r, err := s.place(ctx, v)
	if err != nil {
		return memory.Memory{}, err
	}
	return s.complete(ctx, v, r)
}

// complete turns the row that answers a save into the result of Add.
func (s *Store) complete(ctx context.Context, v *save, r row) (memory.Memory, error) {
	r, err := s.finish(ctx, r)
	if err != nil {
		return memory.Memory{}, err
	}
	added := r.memory()
	if r.sidecar().Save != v.key {
		return memory.Memory{}, &memory.TwinError{Twin: added}
	}
	if len(v.Rooms) > 0 && v.version >= sinceRoomLinks {
		added.Rooms = v.Rooms
		err = s.setRooms(ctx, added.ID, nil, v.Rooms)
	}
	return added, err
}

// place returns the row that answers the save, and stores it if there is none.
func (s *Store) place(ctx context.Context, v *save) (row, error) {
	near, known, err := s.neighbours(ctx, v)
	if err != nil {
		return row{}, err
	}
	stage := canStage(v.version, v.Namespace)
	if byImport := stage && v.backdated(); len(near) == 0 && !byImport {
		r, err := s.remember(ctx, v, v.Namespace, v.Content, known)
		if err != nil || r.sidecar().Save == v.key || v.answeredBy(&r) {
			return r, err
		}
		known = false
	}
	if !known && v.twins == memory.RefuseTwin {
		// An exact twin may hide behind the near one that the server named.
		if near, err = s.listing(ctx, v.Namespace, "").All(); err != nil {
			return row{}, err
		}
	}
	for i := range near {
		if v.answeredBy(&near[i]) {
			return near[i], nil
		}
	}
	if stage {
		return s.stage(ctx, v)
	}
	return s.disguise(ctx, v)
}

// neighbours returns the rows that might swallow the save. They are not known where asking would
// count as a recall, or for JSON, which the server embeds in another way than a query.
func (s *Store) neighbours(ctx context.Context, v *save) (near []row, known bool, err error) {
	const limit = 20
	if v.version < sinceQuietRecall || json.Valid([]byte(v.Content)) {
		return nil, false, nil
	}
	hits, err := s.recall(ctx, recallRequest{Query: v.Content, Namespace: v.Namespace, Strategy: byMeaning, Limit: limit})
	if embedderDown(err) {
		return nil, false, nil
	}
	identical := 0
	for i := range hits {
		ceiling := hits[i].ceiling()
		if ceiling >= twinCosine {
			near = append(near, hits[i].row())
		}
		if ceiling >= sameCosine {
			identical++
		}
	}
	// Long texts that differ only past what the model reads can outnumber the limit.
	return near, identical < limit, err
}

// stage stores the save where it has no neighbours.
func (s *Store) stage(ctx context.Context, v *save) (row, error) {
	key := v.Content
	if v.twins == memory.KeepTwin {
		key = v.key
	}
	staging := stagingFor(v.Namespace, key)
	if v.backdated() {
		rows, err := s.importInto(ctx, staging, []*save{v})
		if r, ok := rows[v.key]; ok || err != nil {
			return r, err
		}
	}
	r, err := s.remember(ctx, v, staging, v.Content, true)
	if err == nil && r.sidecar().Save != v.key && !v.answeredBy(&r) {
		return s.disguise(ctx, v)
	}
	return r, err
}

// disguise stores the save under a text that resembles no other, for finish to replace.
// It serves servers that cannot move a memory between namespaces.
func (s *Store) disguise(ctx context.Context, v *save) (row, error) {
	for _, kept := range []int{400, 100, 0} {
		// The filler goes first, since a model reads only the head of a long text.
		text := fmt.Sprintf("Still being saved (%s): %.*s", rand.Text(), kept, v.Content)
		if r, err := s.remember(ctx, v, v.Namespace, text, false); err != nil || r.sidecar().Save == v.key {
			return r, err
		}
	}
	return row{}, memory.Errorf(memory.ErrUnavailable, "uteke takes every text for a duplicate of another; check its embedding model")
}

// remember sends the save with the given text, and returns the row that the server names.
func (s *Store) remember(ctx context.Context, v *save, namespace, text string, withOrigin bool) (row, error) {
	side := v.sidecar()
	side.CreatedAt, side.TypeEcho = v.CreatedAt, true
	// The route takes no pin or importance, and guesses the type before 0.19.1.
	if text != v.Content || v.Pinned || v.Importance != memory.DefaultImportance || v.version < 20 {
		side.Pending = pendingOf(&v.Memory)
	}
	if text != v.Content {
		side.Pending.Content = v.Content
	}
	r := rowOf(&v.Memory, side)
	request := struct {
		Content   string          `json:"content"`
		Tags      []string        `json:"tags"`
		Namespace string          `json:"namespace"`
		Type      string          `json:"type"`
		Metadata  memory.Metadata `json:"metadata"`
		origin
	}{Content: text, Tags: r.Tags, Namespace: namespace, Type: r.Type, Metadata: r.Metadata}
	if withOrigin {
		request.origin = v.nativeOrigin()
	}
	var reply struct {
		ID       string `json:"id"`
		Embedded *bool  `json:"embedding_written"`
	}
	if err := s.write(ctx, http.MethodPost, "/remember", request, &reply); err != nil {
		return row{}, err
	}
	if reply.ID == "" {
		return row{}, s.http.Nonsense("no id for a saved memory")
	}
	s.noVectors.Store(reply.Embedded != nil && !*reply.Embedded)
	return s.get(ctx, reply.ID)
}

// nativeOrigin returns the authorship that this server would accept.
func (v *save) nativeOrigin() origin {
	const maxAuthorBytes = 128
	o := *originOf(&v.Memory)
	if v.version < sinceAuthorType || o.AuthorType != memory.Human && o.AuthorType != memory.Agent {
		o.AuthorType = ""
	}
	if o.Author = strings.TrimSpace(o.Author); v.version < sinceAuthor || len(o.Author) > maxAuthorBytes || strings.ContainsFunc(o.Author, unicode.IsControl) {
		o.Author = ""
	}
	return o
}
