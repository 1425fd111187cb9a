package prune

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tilik/engine"
	"tilik/engine/likeness"
	"tilik/memory"
)

// Accept returns the one batch that carries out suggestions: it keeps the first of each set of
// duplicates with the tags of all, lets the first of a conflict supersede the second, restores
// what was retired, and forgets the rest. Secrets are for MaskSecrets.
func Accept(suggestions []Suggestion) engine.Batch {
	return plan(suggestions, false)
}

// Merge is Accept, but the duplicate that is kept also takes each sentence of the others that it does not say already.
func Merge(suggestions []Suggestion) engine.Batch {
	return plan(suggestions, true)
}

// draft collects what several suggestions do to the same memories.
type draft struct {
	changes []memory.Change
	places  map[string]int
}

func plan(suggestions []Suggestion, mergeText bool) engine.Batch {
	d := draft{places: map[string]int{}}
	for _, kind := range Kinds {
		for _, s := range OfKind(suggestions, kind) {
			d.carryOut(s, mergeText)
		}
	}
	// What is kept is written before the rest goes, so a batch that is cut short loses no tag.
	slices.SortStableFunc(d.changes, func(a, b memory.Change) int { return first(!a.After.Forgotten, !b.After.Forgotten) })
	return engine.Batch{Label: label(suggestions, mergeText), Changes: d.changes}
}

func label(suggestions []Suggestion, mergeText bool) string {
	if len(suggestions) == 0 || slices.ContainsFunc(suggestions, func(s Suggestion) bool { return s.Kind != suggestions[0].Kind }) {
		return "accept " + engine.Plural(len(suggestions), "suggestion", "suggestions")
	}
	switch kind := suggestions[0].Kind; {
	case kind == Duplicate && mergeText:
		return "merge " + engine.Plural(len(suggestions), "set of duplicates", "sets of duplicates")
	case kind == Duplicate:
		return "keep one of " + engine.Plural(len(suggestions), "set of duplicates", "sets of duplicates")
	case kind == Conflict:
		return "settle " + engine.Plural(len(suggestions), "conflict", "conflicts")
	case kind == Retired:
		return "restore {}"
	default:
		return "forget {} as " + string(kind)
	}
}

func (d *draft) carryOut(s Suggestion, mergeText bool) {
	head := s.Memories[0]
	switch s.Kind {
	case Secret:
	case Retired:
		d.after(head).Forgotten = false
	case Conflict:
		for _, loser := range s.Memories[1:] {
			d.forget(loser, engine.ReasonSuperseded+head.ID)
			kept := d.after(head)
			kept.Metadata = kept.Metadata.With(memory.KeySupersedes, loser.ID)
		}
	case Duplicate:
		for _, spare := range s.Memories[1:] {
			d.forget(spare, engine.ReasonDuplicate+head.ID)
			unite(d.after(head), spare)
			if mergeText {
				d.after(head).Content = mergeTexts(d.after(head).Content, engine.Masked(*spare).Content)
			}
		}
	case Junk, Expired, Stale:
		d.forget(head, string(s.Kind))
	}
}

// after returns the version of a memory that the batch will write.
func (d *draft) after(m *memory.Memory) *memory.Memory {
	place, ok := d.places[m.ID]
	if !ok {
		place = len(d.changes)
		d.places[m.ID] = place
		d.changes = append(d.changes, memory.Change{Before: m, After: m.Clone()})
	}
	return &d.changes[place].After
}

func (d *draft) forget(m *memory.Memory, reason string) {
	if after := d.after(m); !after.Forgotten {
		after.Forgotten, after.ForgetReason = true, reason
	}
}

// unite makes the kept memory reach everyone whom the spare one reached, for as long.
func unite(kept, spare *memory.Memory) {
	everywhere := kept.Project() == "" || spare.Project() == ""
	for _, tag := range spare.Tags {
		if tag != memory.AutoSaveTag {
			kept.AddTags(tag)
		}
	}
	if everywhere {
		kept.SetProject("")
	}
	kept.Pinned = kept.Pinned || spare.Pinned
	kept.Importance = max(kept.Importance, spare.Importance)
	if when := spare.Metadata.Get(memory.KeyWhen); when.Exists() && !kept.Metadata.Get(memory.KeyWhen).Exists() {
		kept.SetWhen(when.String())
	}
	if ends, expires := kept.ExpiresAt(); expires {
		if spareEnds, spareExpires := spare.ExpiresAt(); !spareExpires {
			kept.Metadata = kept.Metadata.Without(memory.KeyExpiresAt)
		} else if spareEnds.After(ends) {
			kept.Metadata = kept.Metadata.With(memory.KeyExpiresAt, spareEnds)
		}
	}
}

// mergeTexts appends the sentences of other that kept does not surely say already.
func mergeTexts(kept, other string) string {
	const mostCompared = 200
	var said []*likeness.Text
	for _, sentence := range sentences(kept) {
		said = append(said, likeness.Analyse(sentence))
	}
	added := slices.DeleteFunc(sentences(other), func(sentence string) bool {
		text := likeness.Analyse(sentence)
		return strings.Contains(kept, strings.TrimSpace(sentence)) && len(said) > mostCompared ||
			slices.ContainsFunc(said[:min(len(said), mostCompared)], func(known *likeness.Text) bool {
				return likeness.Guess(known, text, likeness.NoCosine).Covers()
			})
	})
	if rest := strings.TrimSpace(strings.Join(added, "")); rest != "" {
		return kept + "\n\n" + rest
	}
	return kept
}

// sentences splits only plain prose: a list, a setting or a line of code makes no sense without what leads up to it.
func sentences(text string) (pieces []string) {
	if strings.Contains(strings.TrimSpace(text), "\n") {
		return []string{text}
	}
	for piece := range strings.SplitAfterSeq(text, ". ") {
		if first, _ := utf8.DecodeRuneInString(piece); len(pieces) > 0 && !unicode.IsUpper(first) {
			pieces[len(pieces)-1] += piece
		} else {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}
