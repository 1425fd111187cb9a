package preview

import (
	tea "charm.land/bubbletea/v2"

	"tilik/engine"
	"tilik/keymap"
	"tilik/theme"
	"tilik/ui/widget"
)

// longestInBox is where a text box gets slow. What comes before the last long paste is kept out of it.
const longestInBox = 4000

// prompt is the text box, as the body of a pane.
type prompt struct {
	area   *widget.Area
	pasted string
}

func newPrompt() *prompt {
	return &prompt{area: widget.NewArea("", "Type or paste what you would ask an agent")}
}

func (p *prompt) value() string { return p.pasted + p.area.Value() }

func (p *prompt) set(text string) {
	if p.pasted = ""; len(text) > longestInBox {
		p.pasted, text = text, ""
	}
	p.area.SetValue(text)
}

func (p *prompt) take(msg tea.Msg) (changed bool) {
	switch msg := msg.(type) {
	case tea.PasteMsg:
		if len(msg.Content) > longestInBox {
			p.set(p.value() + widget.Pasted(msg.Content))
			return true
		}
	case tea.KeyPressMsg:
		if msg.Code == tea.KeyBackspace && p.pasted != "" && p.area.Value() == "" {
			p.pasted = ""
			return true
		}
	}
	return p.area.Type(msg)
}

// height returns the lines that the text would like.
func (p *prompt) height(width int) int {
	return len(widget.Wrap(p.area.Value()+" .", width)) + min(1, len(p.pasted))
}

func (p *prompt) Draw(t *theme.Theme, width, height int, focused bool) ([]string, widget.Span) {
	var lines []string
	if p.pasted != "" && height > 1 {
		lines = []string{t.Muted.Render("[" + engine.Number(len(p.pasted)) + " bytes of prompt]")}
	}
	return widget.Indent(append(lines, p.area.Draw(t, width-2, height-len(lines), focused)...)), widget.Span{}
}

func (p *prompt) Actions() []keymap.Action { return nil }

func (p *prompt) Mouse(widget.Mouse) {}
