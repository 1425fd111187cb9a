package autosave

import (
	"context"
	"sync"

	"github.com/tphakala/simd/f32"

	"tilik/engine/autosave/judge"
	"tilik/engine/journal"
	"tilik/engine/likeness"
)

// A claim is what a takeaway states, whole and by sentence.
type claim struct {
	text      string
	whole     *likeness.Text
	sentences func() []*likeness.Text
}

func analyseClaim(text string) claim {
	return claim{text, likeness.Analyse(text), sync.OnceValue(func() (all []*likeness.Text) {
		for _, sentence := range judge.Sentences(text) {
			all = append(all, likeness.Analyse(sentence))
		}
		return all
	})}
}

// relate says how a known text relates to a claim, and whether they are close even if distinct.
func (s *screener) relate(ctx context.Context, fresh claim, text string, overlap float64) (likeness.Verdict, bool) {
	if text == "" {
		if overlap >= sameOverlap {
			return likeness.Verdict{Kind: likeness.Same}, true
		}
		return likeness.Verdict{Kind: likeness.Distinct}, overlap >= closeOverlap
	}
	known := analyseClaim(judge.Claim(text))
	verdict := likeness.Compare(known.whole, fresh.whole, likeness.NoCosine)
	if verdict.Kind != likeness.Distinct {
		return verdict, true
	}
	// A short memory may be overturned by one sentence of a long takeaway, or in its own first sentence.
	if old := known.sentences(); len(old) > 0 && len(old) <= 2 {
		for _, sentence := range fresh.sentences() {
			if part := likeness.Compare(old[0], sentence, likeness.NoCosine); part.Kind == likeness.Conflict {
				return part, true
			}
		}
	}
	overlap = journal.Sign(known.text).Overlap(journal.Sign(fresh.text))
	cosine := float64(likeness.NoCosine)
	if overlap >= 1.5*nearOverlap {
		if cosine = s.cosine(ctx, known.text, fresh.text); cosine != likeness.NoCosine {
			verdict = likeness.Compare(known.whole, fresh.whole, cosine)
		}
	}
	return verdict, overlap >= closeOverlap || cosine >= closeCosine
}

// cosine compares the starts of two texts, if the model is there and has not been asked too often.
func (s *screener) cosine(ctx context.Context, known, fresh string) float64 {
	const tokens = 64
	if s.embeddings--; s.embeddings < 0 {
		return likeness.NoCosine
	}
	vector, err := s.Embedder.Embed(ctx, known, tokens)
	if err == nil && s.vector == nil {
		s.vector, err = s.Embedder.Embed(ctx, fresh, tokens)
	}
	if err != nil {
		return likeness.NoCosine
	}
	return float64(f32.DotProduct(vector, s.vector))
}
