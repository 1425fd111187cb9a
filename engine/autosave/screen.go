package autosave

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"tilik/engine"
	"tilik/engine/autosave/judge"
	"tilik/engine/journal"
	"tilik/engine/safe"
	"tilik/memory"
	"tilik/memory/words"
)

// A neighbour is a known text that a takeaway may repeat or contradict: a live memory, or else a trace.
type neighbour struct {
	live    *memory.Memory
	trace   journal.Trace
	overlap float64
}

// Shares of keywords in common.
const (
	nearOverlap     = 0.2 // worth comparing at all
	embedOverlap    = 0.3 // worth asking the model about
	closeOverlap    = 0.4 // too like something unwanted to save unseen
	templateOverlap = 0.7
	sameOverlap     = 0.9 // the same, where only a signature is left
)

const (
	closeCosine = 0.7
	sameCosine  = 0.88
	// mostCompared bounds the live memories, and the traces, that one takeaway is compared with.
	mostCompared = 8
)

// screen compares a takeaway with what is known, and changes its state and reason if it is not simply new.
// If an attempt that was cut short has stored it already, own is that memory.
func screen(ctx context.Context, e *engine.Engine, c *journal.Capture) (own *memory.Memory, err error) {
	c.Memory.Metadata = c.Memory.Metadata.Without(memory.KeySupersedes)
	signature := journal.Sign(c.Memory.Content)
	var traces []neighbour
	err = e.Journal.Traces(ctx, c.Memory.Project(), e.Now(), func(trace journal.Trace) {
		if overlap := signature.Overlap(trace.Signature); overlap >= nearOverlap && trace.MemoryID != c.Memory.ID {
			traces = append(traces, neighbour{trace: trace, overlap: overlap})
		}
	})
	if err != nil {
		return nil, err
	}
	found, err := e.Store.Candidates(ctx, queryFor(&c.Memory))
	if err != nil && c.State == journal.Queued {
		return nil, err
	}
	for i := range found.Hits {
		if m := &found.Hits[i].Memory; m.Content == c.Memory.Content && m.CreatedAt.Unix() == c.Memory.CreatedAt.Unix() && c.Attempts > 1 {
			return m, nil
		}
	}
	s := screener{Engine: e, capture: c, mayEmbed: true}
	return nil, cmp.Or(s.against(ctx, append(liveNeighbours(ctx, e, &c.Memory, found.Hits), nearest(traces)...)), err)
}

// liveNeighbours returns the hits that are still current, nearest to m first.
func liveNeighbours(ctx context.Context, e *engine.Engine, m *memory.Memory, hits []memory.Candidate) []neighbour {
	signature := journal.Sign(m.Content)
	var live []neighbour
	for i := range hits {
		if hit := &hits[i].Memory; e.IsCurrent(ctx, hit) {
			live = append(live, neighbour{live: hit, overlap: signature.Overlap(journal.Sign(hit.Content))})
		}
	}
	return nearest(live)
}

func nearest(all []neighbour) []neighbour {
	slices.SortStableFunc(all, func(a, b neighbour) int { return cmp.Compare(b.overlap, a.overlap) })
	return all[:min(len(all), mostCompared)]
}

// queryFor asks by all of a takeaway's keywords but only the start of its text, as embedding is slow.
func queryFor(m *memory.Memory) memory.Query {
	const start, mostTerms = 160, 32
	claim := judge.Claim(m.Content)
	query := memory.Query{
		Text: strings.ToValidUTF8(claim[:min(len(claim), start)], ""), Namespace: m.Namespace, Scoped: true, Project: m.Project(), Limit: mostCompared,
	}
	found := words.Query(claim)
	for _, word := range found[:min(len(found), mostTerms)] {
		query.Terms = append(query.Terms, word.Term)
	}
	return query
}

// A screener compares one takeaway with its neighbours.
type screener struct {
	*engine.Engine
	capture *journal.Capture
	// The model is slow, so it is asked about one live memory and one trace: the nearest that words leave open.
	mayEmbed bool
	embedded map[bool]bool // by whether the neighbour was live
	vector   []float32
	// pending holds the texts of the traces that are not in the journal yet.
	pending  map[string]string
	repeated journal.Trace // what the takeaway was folded into, unless that is live
}

// against lets the weightiest relation decide: a repeat, then something unwanted, then a contradiction.
func (s *screener) against(ctx context.Context, neighbours []neighbour) error {
	c := s.capture
	claim := analyseClaim(c.Memory.Content)
	var contradicted *memory.Memory
	var how, doubt string
	plainly := false
	s.embedded = map[bool]bool{}
	for _, n := range neighbours {
		if n.trace.Kind == journal.Waiting && c.State != journal.Held {
			continue // what only waits in Review has no say over a takeaway that is sure
		}
		text, err := s.textOf(ctx, n)
		if err != nil {
			return err
		}
		switch relation, why := s.relate(ctx, claim, text, n); {
		case relation == repeats:
			s.repeated = n.trace
			fold(c, n)
			return nil
		case n.live != nil && relation >= mayConflict:
			if contradicted == nil || relation == conflicts && (!plainly || isVouchedFor(n.live) && !isVouchedFor(contradicted)) {
				contradicted, how, plainly = n.live, safe.Line(why), relation == conflicts
			}
		case n.live != nil && relation == amends && c.State != journal.Held:
			c.Reason = "It differs from a part of memory " + memory.ShortID(n.live.ID) + " (" + safe.Line(why) + "), which stays for the rest."
		case n.live != nil && relation == mayRepeat:
			doubt = "It may only repeat memory " + memory.ShortID(n.live.ID) + "."
		case n.live == nil && n.trace.Kind != journal.Waiting && relation >= resembles && relation < conflicts:
			doubt = "It is much like a memory that was " + string(n.trace.Kind) + "."
		}
	}
	if doubt != "" || contradicted != nil && !plainly {
		c.State, c.Reason = journal.Held, doubt
	}
	if contradicted != nil {
		correct(c, contradicted, how)
	}
	return nil
}

// fold skips a takeaway that repeats a neighbour.
func fold(c *journal.Capture, n neighbour) {
	c.State = journal.Skipped
	switch {
	case n.live != nil:
		c.Repeats, c.Reason = n.live.ID, "It repeats memory "+memory.ShortID(n.live.ID)+", and was folded into it."
	case n.trace.Kind == journal.Waiting:
		c.Reason = "It repeats a takeaway that already waits in Review."
	default:
		c.Reason = "It repeats a memory that was " + string(n.trace.Kind) + "."
	}
}

func isVouchedFor(m *memory.Memory) bool { return m.Pinned || m.AuthorType == memory.Human }

// correct links a takeaway to the memory that it contradicts, or holds it if that is not for auto-save to overrule.
func correct(c *journal.Capture, old *memory.Memory, how string) {
	id := memory.ShortID(old.ID) + " (" + how + ")"
	held := ""
	switch {
	case old.CreatedAt.After(c.Memory.CreatedAt):
		c.State, c.Reason = journal.Held, "It contradicts the newer memory "+id+"."
		return
	case len(old.Projects()) != len(c.Memory.Projects()):
		// What holds in this project need not hold in the others.
		if isVouchedFor(old) {
			c.State = journal.Held
		}
		c.Reason = "It differs from memory " + id + ", which other projects share."
		return
	case old.Pinned:
		held = "is pinned"
	case old.AuthorType == memory.Human:
		held = "a person wrote"
	}
	c.Memory.Metadata = c.Memory.Metadata.With(memory.KeySupersedes, old.ID)
	switch {
	case held != "":
		c.State, c.Reason = journal.Held, "It contradicts memory "+id+", which "+held+". Keeping it replaces that one."
	case c.State == journal.Held:
		c.Reason = "It may correct memory " + id + ". Keeping it replaces that one."
	default:
		c.Reason = "It corrects memory " + id + "."
	}
}

func (s *screener) textOf(ctx context.Context, n neighbour) (string, error) {
	if n.live != nil {
		return n.live.Content, nil
	}
	if text, ok := s.pending[n.trace.MemoryID]; ok {
		return text, nil
	}
	return s.Journal.TraceText(ctx, n.trace.MemoryID)
}
