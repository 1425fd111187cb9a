package autosave

import (
	"context"

	"github.com/tphakala/simd/f32"

	"tilik/engine/autosave/judge"
	"tilik/engine/journal"
	"tilik/engine/likeness"
)

// A claim is what a takeaway states.
type claim struct {
	text  string
	whole *likeness.Text
}

func analyseClaim(takeaway string) claim {
	text := judge.Claim(takeaway)
	return claim{text, likeness.Analyse(text)}
}

// A relation is how a known text stands to a takeaway.
type relation int

const (
	unrelated   relation = iota
	resembles            // close, but not the same
	mayRepeat            // in meaning, though not in words
	mayConflict          // too unclear to act on unseen
	conflicts
	repeats
)

// relate also says how the two conflict, if they may.
func (s *screener) relate(ctx context.Context, fresh claim, text string, n neighbour) (_ relation, how string) {
	if text == "" {
		return bySignature(n.overlap), ""
	}
	known := analyseClaim(text)
	verdict := likeness.Compare(known.whole, fresh.whole, likeness.NoCosine)
	if verdict.Kind == likeness.Same {
		return repeats, ""
	}
	// One sentence can overturn a short memory, but not a long one that says more besides.
	stated := judge.Statements(known.text)
	if verdict.Kind != likeness.Conflict && len(stated) > 2 {
		stated = nil
	}
	if how := judge.Contradiction(append(stated, known.text), append(judge.Statements(fresh.text), fresh.text)); how != "" {
		return conflicts, how
	}
	overlap := journal.Sign(known.text).Overlap(journal.Sign(fresh.text))
	cosine := float64(likeness.NoCosine)
	if live := n.live != nil; verdict.Kind == likeness.Distinct && overlap >= embedOverlap && s.mayEmbed && !s.embedded[live] {
		s.embedded[live] = true
		cosine = s.cosine(ctx, known.text, fresh.text)
		verdict = likeness.Compare(known.whole, fresh.whole, cosine)
	}
	switch {
	case verdict.Kind == likeness.Same:
		return repeats, ""
	case verdict.Kind == likeness.Conflict:
		return mayConflict, verdict.Reason
	// Texts that share nearly all their words and are still distinct differ on purpose.
	case cosine >= sameCosine && overlap < templateOverlap:
		return mayRepeat, ""
	case overlap >= closeOverlap || cosine >= closeCosine:
		return resembles, ""
	}
	return unrelated, ""
}

// bySignature relates a text that was deleted for good.
func bySignature(overlap float64) relation {
	switch {
	case overlap >= sameOverlap:
		return repeats
	case overlap >= closeOverlap:
		return resembles
	}
	return unrelated
}

// cosine compares the starts of two texts, if the model is there.
func (s *screener) cosine(ctx context.Context, known, fresh string) float64 {
	const tokens = 48
	vector, err := s.Embedder.Embed(ctx, known, tokens)
	if err == nil && s.vector == nil {
		s.vector, err = s.Embedder.Embed(ctx, fresh, tokens)
	}
	if err != nil {
		return likeness.NoCosine
	}
	return float64(f32.DotProduct(vector, s.vector))
}
