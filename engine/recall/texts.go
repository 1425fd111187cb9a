package recall

import "tilik/engine/likeness"

// comparedBytes is the length past which texts count as alike only if they are equal.
const comparedBytes = 1500

// texts compares texts, and analyses each at most once.
type texts map[string]*likeness.Text

// compare returns only what is sure.
func (t texts) compare(a, b string) likeness.Verdict { return t.guess(a, b).Sure() }

// covers reports whether a surely says all that b does.
func (t texts) covers(a, b string) bool { return t.guess(a, b).Covers() }

func (t texts) guess(a, b string) likeness.Verdict {
	if a == b {
		return likeness.Verdict{Kind: likeness.Same}
	}
	if max(len(a), len(b)) > comparedBytes {
		return likeness.Verdict{Kind: likeness.Distinct}
	}
	for _, text := range []string{a, b} {
		if t[text] == nil {
			t[text] = likeness.Analyse(text)
		}
	}
	return likeness.Guess(t[a], t[b], likeness.NoCosine)
}
