package review

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tilik/engine/autosave"
	"tilik/engine/autosave/judge"
	"tilik/engine/review"
	"tilik/engine/safe"
	"tilik/theme"
	"tilik/ui/inspect"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// turn is the pane of where an item came from: the exchange with the chosen sentences marked,
// or the memory as it was before an agent's edit.
type turn struct {
	widget.Pane
	s      *shell.Shell
	scroll widget.Scroll
	item   *review.Item
	before inspect.Text

	series shell.Latest
	source *autosave.Source
	err    error
	drawn  widget.Memo[turnKey, []string]
}

type turnKey struct {
	source *autosave.Source
	width  int
	theme  *theme.Theme
}

func (p *turn) init(s *shell.Shell) {
	p.s, p.Body, p.scroll.Content = s, &p.scroll, p.lines
}

func (p *turn) show(item *review.Item) {
	same := item != nil && p.item != nil && item.Key == p.item.Key
	if p.item = item; same || item == nil {
		return
	}
	p.Title, p.source, p.err = "The turn that it came from", nil, nil
	p.scroll.About(item.Key)
	if item.Before != nil {
		p.Title = "Before the agent's change"
		p.series.Drop()
		return
	}
	p.s.Ask(&p.series, func(ctx context.Context) (*autosave.Source, error) { return review.SourceOf(ctx, p.s.App.Engine, item) },
		func(source *autosave.Source, err error) { p.source, p.err = source, err })
}

func (p *turn) lines(width int) []string {
	t := p.s.Theme
	switch {
	case p.item.Before != nil:
		return p.before.Lines(p.s, p.item.Before.Content, width)
	case p.series.Waiting():
		return nil
	case p.err != nil:
		return widget.Styled(t.Bad, shell.Explain(p.err), width)
	case p.source == nil:
		return widget.Styled(t.Muted, "This machine does not have the turn. It was saved elsewhere, or long ago.", width)
	}
	return p.drawn.Get(turnKey{p.source, width, t}, func() []string {
		lines := slices.Concat(
			[]string{" " + t.Title.Render("You")}, passage(t, &p.source.User, width),
			[]string{"", " " + t.Title.Render(cmp.Or(p.s.Line(p.item.Agent), "Agent"))}, passage(t, &p.source.Assistant, width))
		p.scroll.Reveal(slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, t.Warn.Render(chosenMark)) }))
		return lines
	})
}

const chosenMark = "▎"

func passage(t *theme.Theme, p *judge.Passage, width int) []string {
	text := safe.Text(p.Text)
	// Making the text safe may move the sentences, so they are found again.
	var spans []widget.Span
	for _, span := range p.Chosen {
		sentence := safe.Text(p.Text[span.Start:span.End])
		if at := strings.Index(text, sentence); at >= 0 {
			spans = append(spans, widget.Span{Start: at, End: at + len(sentence)})
		}
	}
	slices.SortFunc(spans, func(a, b widget.Span) int { return a.Start - b.Start })
	lines := widget.Wrap(widget.Highlight(text, spans, t.Chosen), width-1)
	for i, line := range lines {
		if lines[i] = " " + line; ansi.Strip(line) != line {
			lines[i] = t.Warn.Render(chosenMark) + line
		}
	}
	return lines
}
