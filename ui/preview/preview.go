// Package preview is the screen that shows what a prompt would bring to an agent, and why.
package preview

import (
	"context"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"tilik/engine"
	"tilik/engine/boot"
	"tilik/engine/recall"
	"tilik/engine/safe"
	"tilik/engine/search"
	"tilik/keymap"
	"tilik/memory"
	"tilik/ui/dialog"
	"tilik/ui/inspect"
	"tilik/ui/shell"
	"tilik/ui/widget"
)

// Screen runs the hook's own recall on a prompt, and leaves no trace.
type Screen struct {
	s     *shell.Shell
	panes *widget.Panes

	asking, weighed, injected widget.Pane
	box                       *prompt
	list                      widget.List[*candidate]
	block                     widget.Scroll
	blockLines                widget.Memo[blockKey, []string]
	detail                    *inspect.Detail

	project  *string // nil until the user picks one
	briefing bool
	// passing is true until the first key in an empty box, while digits still switch screens.
	passing bool

	series shell.Latest
	answer answer
	rewind bool
}

type candidate struct {
	recall.Candidate
	kept bool
}

type answer struct {
	block      string
	budget     int
	candidates []*candidate
	kept       int
	notes      []string
	marker     inspect.Marker
	err        error
}

// New returns the screen, with an empty prompt.
func New(s *shell.Shell) *Screen {
	p := &Screen{s: s, detail: inspect.NewDetail(s), box: newPrompt(), passing: true}
	p.series.Settles = true
	p.list = widget.List[*candidate]{ID: func(c *candidate) string { return c.Memory.ID }, Row: p.row, Empty: p.empty}
	p.block.Content, p.detail.Above = p.drawBlock, p.drawVerdict
	p.asking.Body, p.weighed.Body, p.injected.Body = p.box, &p.list, &p.block
	p.panes = widget.NewPanes(&p.asking, &p.weighed, &p.injected, &p.detail.Pane)
	return p
}

// Title names the tab.
func (p *Screen) Title() string { return "Preview" }

// Replay shows what a prompt from the log would bring now.
func (p *Screen) Replay(prompt, project string) {
	p.box.set(safe.Text(prompt))
	p.project, p.briefing, p.passing, p.panes.Focus = &project, false, false, &p.weighed
	p.ask(0)
}

// Brief shows the briefing that a conversation in a project would start with now.
func (p *Screen) Brief(project string) {
	p.project, p.briefing, p.passing, p.panes.Focus = &project, true, false, &p.injected
	p.ask(0)
}

func (p *Screen) in() string {
	if p.project == nil {
		return p.s.Project
	}
	return *p.project
}

// Refresh weighs the same prompt against memories that have changed.
func (p *Screen) Refresh() { p.run(0) }

func (p *Screen) ask(pause time.Duration) {
	p.rewind = true
	p.run(pause)
}

func (p *Screen) run(pause time.Duration) {
	request, briefing := recall.Request{Prompt: p.box.value(), Project: p.in()}, p.briefing
	e := p.s.App.As(p.s.App.Actor) // a copy, since a project may have a bank of its own
	e.Settings.EnterProject(request.Project)
	p.s.AskAfter(&p.series, pause, func(ctx context.Context) (answer, error) {
		switch {
		case briefing:
			return brief(ctx, e, request.Project)
		case strings.TrimSpace(request.Prompt) == "":
			return answer{}, nil
		}
		return weigh(ctx, e, request)
	}, func(a answer, err error) {
		p.answer, p.answer.err = a, err
		if p.list.SetItems(a.candidates); p.rewind {
			p.list.Rewind()
		}
		p.rewind = false
	})
}

func weigh(ctx context.Context, e *engine.Engine, request recall.Request) (answer, error) {
	result, err := recall.Preview(ctx, e, request)
	a := answer{block: result.Block, budget: result.Budget, kept: len(result.Kept)}
	if result.Degraded != "" {
		a.notes = []string{result.Degraded}
	}
	var matched []string
	for i, c := range slices.Concat(result.Kept, result.Dropped) {
		a.candidates, matched = append(a.candidates, &candidate{c, i < a.kept}), append(matched, c.Matched...)
	}
	const mostWords = 200
	a.marker = inspect.Marking(search.NewKeywords(strings.Join(matched, " "), false, mostWords))
	return a, err
}

func brief(ctx context.Context, e *engine.Engine, project string) (answer, error) {
	briefing, err := boot.Preview(ctx, e, project)
	return answer{block: briefing.Block, budget: briefing.Budget, notes: briefing.Warnings}, err
}

// Typing reports whether the prompt has the keys.
func (p *Screen) Typing() bool { return p.panes.Focus == &p.asking }

// Type edits the prompt.
func (p *Screen) Type(msg tea.Msg) {
	p.passing, p.briefing, p.panes.Focus = false, false, &p.asking
	if p.box.take(msg) {
		p.ask(p.s.TypingPause())
	}
}

// Mouse goes to the pane under it.
func (p *Screen) Mouse(m widget.Mouse) { p.panes.Mouse(m) }

// Actions returns the keys of the prompt, or else those of the pane in focus.
func (p *Screen) Actions() []keymap.Action {
	if p.Typing() {
		return p.boxActions()
	}
	focus := func(pane *widget.Pane) func() { return func() { p.panes.Focus = pane } }
	choosing := keymap.Project.Do(p.chooseProject)
	if p.briefing {
		return append([]keymap.Action{keymap.Boot.Do(p.toggleBriefing).As("prompt"), keymap.Back.Do(p.toggleBriefing), choosing, p.copyBlock()},
			p.block.Actions()...)
	}
	on := shell.Select(&p.list, func(c *candidate) *memory.Memory { return p.s.Known(&c.Memory) })
	actions := []keymap.Action{
		keymap.Prompt.Do(func() { p.panes.Focus, p.passing = &p.asking, false }),
		keymap.Trigger.Do(func() { p.addTrigger(on.Current) }).Unless(on.None(), p.s.ReadOnly()),
		choosing, keymap.Boot.Do(p.toggleBriefing),
	}
	switch p.panes.Focus {
	case &p.weighed:
		actions = append(actions, keymap.Open.Do(focus(&p.detail.Pane)).As("open").Unless(on.None()))
		actions = append(actions, p.block.FromAfar()...)
	case &p.injected:
		actions = append(actions, keymap.Back.Do(focus(&p.weighed)), p.copyBlock())
	default:
		actions = append(actions, keymap.Back.Do(focus(&p.weighed)).As("back"),
			keymap.Open.Do(func() { p.s.Visit[shell.Browser]().Reveal(on.Current.ID) }).As("browse").Unless(on.None()))
	}
	return slices.Concat(actions, p.s.ActionsOn(on), p.panes.Actions())
}

func (p *Screen) boxActions() []keymap.Action {
	leave := func() { p.panes.Focus = &p.weighed }
	actions := []keymap.Action{
		keymap.Accept.Do(leave).As("candidates").Unless(keymap.If(p.box.value() == "", "Type a prompt first")),
		keymap.Cancel.Do(leave).As("leave the box"),
		keymap.NextField.Do(leave).As(""), keymap.PrevField.Do(func() { p.panes.Step(-1) }),
		keymap.Clear.Do(func() { p.box.set(""); p.ask(0) }).Unless(keymap.If(p.box.value() == "", "The prompt is empty")),
	}
	if p.passing {
		switching := p.s.Switching()
		return append(append(actions, switching[0].As("screens")), switching...)
	}
	return actions
}

func (p *Screen) toggleBriefing() {
	p.briefing, p.answer, p.panes.Focus = !p.briefing, answer{}, &p.weighed
	if p.briefing {
		p.panes.Focus = &p.injected
	}
	p.ask(0)
}

func (p *Screen) chooseProject() {
	names := slices.Clone(p.s.Names.Projects)
	if home := p.s.Project; home != "" && !slices.Contains(names, home) {
		names = slices.Insert(names, 0, home)
	}
	var choices []dialog.Choice
	for _, name := range append(names, "") {
		choices = append(choices, dialog.Choice{
			Label: p.projectName(name), On: name == p.in(), Note: keymap.If(name == p.s.Project, "this folder"),
			Run: func() { p.project = &name; p.ask(0) },
		})
	}
	dialog.Menu(p.s, "Ask in which project?", choices)
}
