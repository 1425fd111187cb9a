package autosave

import (
	"context"

	"github.com/tphakala/simd/f32"

	"tilik/engine/autosave/judge"
	"tilik/engine/journal"
	"tilik/engine/likeness"
	"tilik/engine/secrets"
)

// A claim is what a takeaway states.
type claim struct {
	text  string
	whole *likeness.Text
}

func analyseClaim(takeaway string) claim {
	// A reason quotes words, and must not quote a secret that another tool stored.
	text := secrets.Mask(judge.Claim(takeaway))
	return claim{text, likeness.Analyse(text)}
}

// A relation is how a known text stands to a takeaway.
type relation int

const (
	unrelated   relation = iota
	resembles            // close, but not the same
	mayRepeat            // in meaning, though not in words
	amends               // it overturns one part, and the rest still holds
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
	verdict := likeness.Guess(known.whole, fresh.whole, likeness.NoCosine)
	if verdict.Covers() {
		return repeats, ""
	}
	// One sentence can overturn a short memory, but not a long one that says more besides.
	stated := judge.Statements(known.text)
	if (verdict.Kind != likeness.Conflict || verdict.Doubtful) && len(stated) > 2 {
		stated = nil
	}
	if how := judge.Contradiction(append(stated, known.text), append(judge.Statements(fresh.text), fresh.text)); how != "" {
		if judge.HoldsMore(known.text, fresh.text) {
			return amends, how
		}
		return conflicts, how
	}
	overlap := journal.Sign(known.text).Overlap(journal.Sign(fresh.text))
	cosine := float64(likeness.NoCosine)
	// To save what was unwanted is the worse mistake, so any trace is worth asking about.
	if live := n.live != nil; s.mayEmbed && !s.embedded[live] && (!live || verdict.Kind != likeness.Distinct || overlap >= embedOverlap) {
		s.embedded[live] = true
		cosine = s.cosine(ctx, known.text, fresh.text)
		verdict = likeness.Guess(known.whole, fresh.whole, cosine)
	}
	return byVerdict(verdict, overlap, cosine), verdict.Reason
}

func byVerdict(verdict likeness.Verdict, overlap, cosine float64) relation {
	switch {
	case verdict.Covers():
		return repeats
	case verdict.Kind == likeness.Conflict:
		return mayConflict
	case verdict.Kind == likeness.Same && !verdict.Adds[1]:
		return mayRepeat
	// Texts that share nearly all their words and are still distinct differ on purpose.
	case cosine >= sameCosine && overlap < templateOverlap:
		return mayRepeat
	case verdict.Kind == likeness.Same, cosine >= closeCosine, overlap >= closeOverlap && (cosine == likeness.NoCosine || cosine >= likeness.MinCosine):
		return resembles
	}
	return unrelated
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
