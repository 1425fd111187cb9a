package preview

import (
	"cmp"
	"fmt"
	"strings"

	"tilik/config"
	"tilik/engine"
	"tilik/engine/recall"
	"tilik/engine/safe"
	"tilik/keymap"
	"tilik/memory"
	"tilik/theme"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Draw lays out the prompt over the candidates and the block. Where the detail has no room, it takes the block's while it has the focus.
func (p *Screen) Draw(width, height int) []string {
	p.label()
	area := widget.Rect{W: width, H: height}
	if p.briefing {
		p.panes.Place(&p.injected, area)
		return p.panes.Draw(p.s.Theme, height)
	}
	top, rest := area.Top(min(p.box.height(width-4), max(1, height/6)) + 2)
	p.panes.Place(&p.asking, top)

	second := &p.injected
	if p.panes.Focus == &p.detail.Pane {
		second = &p.detail.Pane
	}
	if p.list.RowHeight = 2; width >= 110 && width < 190 {
		p.list.RowHeight = 3 // so that a reason is read whole in half of the width
	}
	switch {
	case width >= 110 && rest.H >= 26:
		left, right := rest.Left(width / 2)
		upper, lower := right.Top(right.H / 2)
		p.panes.Place(&p.weighed, left)
		p.panes.Place(&p.injected, upper)
		p.panes.Place(&p.detail.Pane, lower)
	case width >= 110:
		p.panes.PlacePair(&p.weighed, second, rest)
	default:
		p.panes.PlaceStacked(&p.weighed, second, rest)
	}
	return p.panes.Draw(p.s.Theme, height)
}

func (p *Screen) projectName(name string) string { return cmp.Or(p.s.Line(name), "no project") }

func (p *Screen) label() {
	a := &p.answer
	p.asking.Title = "Prompt in " + p.projectName(p.in())
	p.weighed.Title, p.weighed.Note, p.weighed.Foot = "Candidates", "", p.list.Position()
	if len(a.candidates) > 0 {
		p.weighed.Note = fmt.Sprintf("%d kept, %d dropped", a.kept, len(a.candidates)-a.kept)
	}
	p.injected.Title, p.injected.Note = "What the agent gets", ""
	if p.briefing {
		p.injected.Title = "Briefing in " + p.projectName(p.in())
	}
	if a.budget > 0 {
		p.injected.Note = widget.Bar(p.s.Theme, p.s.Theme.Good, float64(len(a.block))/float64(a.budget), 8) + " " +
			engine.Number(len(a.block)) + " of " + engine.Number(a.budget) + " bytes"
	}
	p.block.About(a.block)

	var current *memory.Memory
	if c, ok := p.list.Current(); ok {
		current = p.s.Known(&c.Memory)
	}
	p.detail.Show(current)
	p.detail.Marker, p.detail.Hidden = a.marker, current == nil
}

func (p *Screen) sign(c *candidate) string {
	if c.kept {
		return p.s.Theme.Good.Render("✓")
	}
	return p.s.Theme.Muted.Render("✗")
}

func (p *Screen) row(c *candidate, width int) []string {
	t := p.s.Theme
	title := widget.Cut(p.s.Title(&c.Memory), width)
	title = widget.Highlight(title, p.answer.marker(title), t.Match)
	style, reason := t.Muted, p.s.Line(c.Reason)
	if c.kept {
		style = t.Good
	}
	why := []string{style.Render(widget.Cut(reason, width-2))}
	if p.list.RowHeight > 2 {
		why = widget.Styled(style, reason, width-2)
	}
	return append([]string{widget.Ends(p.sign(c)+" "+title, widget.Similarity(t, c.Similarity), width)}, widget.Indent(widget.Indent(why))...)
}

// drawVerdict heads the detail with all that decided the candidate's fate.
func (p *Screen) drawVerdict(width int) []string {
	c, ok := p.list.Current()
	if !ok {
		return nil
	}
	const indent = 11
	t, verdict, measure := p.s.Theme, "Dropped", "Similarity"
	if c.kept {
		verdict = "Kept"
	}
	if !c.ByMeaning {
		measure = "Word share"
	}
	lines := widget.Labelled(t, p.sign(c)+" "+verdict, p.s.Line(c.Reason), indent, width)
	lines = append(lines, widget.Labelled(t, measure, fmt.Sprintf("%.2f; relevance %.2f, where %.2f passes", c.Similarity, c.Relevance, recall.Bar), indent, width)...)
	lines = append(lines, widget.Labelled(t, "Matched", cmp.Or(p.s.Line(strings.Join(c.Matched, ", ")), "no word"), indent, width)...)
	return append(lines, "")
}

type blockKey struct {
	text  string
	width int
	theme *theme.Theme
}

func (p *Screen) drawBlock(width int) []string {
	t, a := p.s.Theme, &p.answer
	if a.err != nil {
		return widget.Notice(t, width, "The agent would get nothing", t.Bad.Render(shell.Explain(a.err)), p.s.Key(keymap.Refresh)+" tries again.")
	}
	var lines []string
	for _, note := range append(p.switchedOff(), a.notes...) {
		lines = append(lines, widget.Styled(t.Warn, "▲ "+p.s.Line(note), width)...)
	}
	switch {
	case a.block != "":
		return append(lines, p.blockLines.Get(blockKey{a.block, width, t}, func() []string { return framed(t, a.block, width) })...)
	case a.budget == 0:
		return lines
	case p.briefing:
		return append(lines, widget.Notice(t, width, "There is nothing to brief an agent on")...)
	}
	return append(lines, widget.Notice(t, width, "Nothing: recall stays quiet",
		t.Muted.Render("No memory bears on this prompt closely enough. If one should, give it a trigger word."))...)
}

// switchedOff says where the settings keep the hook from doing what is shown.
func (p *Screen) switchedOff() []string {
	settings := &p.s.App.Settings.Recall
	switch {
	case p.briefing && !settings.Boot:
		return []string{"The briefing is switched off in the config"}
	case !p.briefing && settings.When == config.RecallNever:
		return []string{"Recall is switched off in the settings"}
	case !p.briefing && settings.When == config.RecallFirstTurn:
		return []string{"Recall is set to run on a conversation's first prompt only"}
	}
	return nil
}

// framed shows the block as it is, with the memories standing out from the words around them.
func framed(t *theme.Theme, block string, width int) []string {
	var lines []string
	for line := range strings.Lines(safe.Text(block)) {
		style := t.Muted
		if strings.HasPrefix(line, "- ") || strings.HasPrefix(line, " ") {
			style = ""
		}
		lines = append(lines, widget.Styled(style, strings.TrimSuffix(line, "\n"), width)...)
	}
	return lines
}

func (p *Screen) empty(width int) []string {
	s := p.s
	if p.box.value() != "" {
		if p.answer.budget == 0 || p.answer.err != nil {
			return nil
		}
		return widget.Notice(s.Theme, width, "No memory comes near this prompt")
	}
	keys := "Outside the box, " + s.Key(keymap.Project) + " picks the project and " + s.Key(keymap.Boot) + " shows the briefing."
	return widget.Notice(s.Theme, width, "See what an agent would be given, and why",
		s.Theme.Muted.Render("This runs the hook's own recall as you type, and counts as no use."), keys)
}
