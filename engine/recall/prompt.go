package recall

import (
	"tilik/engine/block"
	"tilik/engine/gist"
	"tilik/engine/recall/gate"
	"tilik/engine/safe"
	"tilik/engine/search"
	"tilik/memory"
)

const (
	embeddedTokens = 64 // the model's time grows with each
	maxKeywords    = 64
)

// prompt is what recall makes of one. Reading its Text again gives the same, so the log can replay it.
type prompt struct {
	gist.Gist
	intent   float64 // see gate.Lexicon
	keywords *search.Keywords
	triggers search.Triggers
	pairs    map[[2]int]bool // the keywords that follow each other, by their places
}

func readPrompt(raw string) *prompt {
	whole, _ := block.Strip(safe.Text(block.WithoutWrappers(block.Head(raw, gist.ReadBytes))))
	p := &prompt{Gist: gist.Of(whole, embeddedTokens), triggers: search.NewTriggers(whole), pairs: map[[2]int]bool{}}
	p.intent = gate.Fitted.Intent(p.Core)
	p.keywords = search.NewKeywords(p.Ranked, false, maxKeywords)
	found := p.keywords.Tally(&memory.Memory{Content: p.Text}, len(p.Text)).Found
	for i := 1; i < len(found); i++ {
		p.pairs[[2]int{found[i-1].Term, found[i].Term}] = true
	}
	return p
}
