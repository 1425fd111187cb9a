package widget

import (
	"slices"

	"tilik/keymap"
	"tilik/theme"
)

// Rect is an area in cells.
type Rect struct{ X, Y, W, H int }

// Left splits off the first width columns.
func (r Rect) Left(width int) (left, rest Rect) {
	width = min(r.W, max(0, width))
	return Rect{r.X, r.Y, width, r.H}, Rect{r.X + width, r.Y, r.W - width, r.H}
}

// Top splits off the first height rows.
func (r Rect) Top(height int) (top, rest Rect) {
	height = min(r.H, max(0, height))
	return Rect{r.X, r.Y, r.W, height}, Rect{r.X, r.Y + height, r.W, r.H - height}
}

// Holds reports whether the point is inside.
func (r Rect) Holds(x, y int) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// Mouse is a left click, or a turn of the wheel, in the coordinates of whatever receives it.
type Mouse struct {
	X, Y  int
	Wheel int // -1 up, 1 down, 0 for a click
}

// Body is what a pane holds.
type Body interface {
	// Draw returns at most height lines, and the rows of a scroll bar.
	Draw(t *theme.Theme, width, height int, focused bool) ([]string, Span)
	Actions() []keymap.Action
	Mouse(Mouse)
}

// Pane is a framed body.
type Pane struct {
	Title, Note, Foot string
	Body              Body
	Hidden            bool // the focus passes it by
	area              Rect
}

// Panes owns the focus and the places of a screen's panes. Each frame places those that fit, then draws.
type Panes struct {
	Focus  *Pane
	all    []*Pane
	placed []*Pane
}

// NewPanes takes the panes in the order that the focus visits them, and focuses the first.
func NewPanes(all ...*Pane) *Panes { return &Panes{Focus: all[0], all: all} }

// Place gives a pane its area in the next frame. Together the areas must tile the screen.
func (p *Panes) Place(pane *Pane, area Rect) {
	pane.area = area
	p.placed = append(p.placed, pane)
}

// PlacePair places a list and its detail side by side, or in a narrow area as PlaceStacked does.
func (p *Panes) PlacePair(list, detail *Pane, area Rect) {
	const besideFrom, widestList = 76, 110
	if area.W < besideFrom {
		p.PlaceStacked(list, detail, area)
		return
	}
	left, right := area.Left(min(area.W*52/100, widestList))
	p.Place(list, left)
	p.Place(detail, right)
}

// PlaceStacked places a list over its detail, with more room for the one in focus. A low area holds only that one.
func (p *Panes) PlaceStacked(list, detail *Pane, area Rect) {
	const bothFrom = 16
	share, only := 56, list
	if p.Focus == detail {
		share, only = 25, detail
	}
	if area.H < bothFrom {
		p.Place(only, area)
		return
	}
	top, bottom := area.Top(area.H * share / 100)
	p.Place(list, top)
	p.Place(detail, bottom)
}

// Draw draws the panes that were placed since the last frame.
func (p *Panes) Draw(t *theme.Theme, height int) []string {
	for _, pane := range p.all {
		if !slices.Contains(p.placed, pane) {
			pane.area = Rect{}
		}
	}
	slices.SortStableFunc(p.placed, func(a, b *Pane) int { return a.area.X - b.area.X })
	rows := make([]string, height)
	for _, pane := range p.placed {
		area, focused := pane.area, pane == p.Focus
		lines, bar := pane.Body.Draw(t, max(1, area.W-2), max(1, area.H-2), focused)
		frame := Frame{Title: pane.Title, Note: pane.Note, Foot: pane.Foot, Focused: focused, Thumb: bar}
		for y, line := range frame.Draw(t, area.W, area.H, lines) {
			rows[area.Y+y] += line
		}
	}
	p.placed = p.placed[:0]
	return rows
}

// Actions returns the keys of the focused body, and those that move the focus.
func (p *Panes) Actions() []keymap.Action {
	next, previous := func() { p.Step(1) }, func() { p.Step(-1) }
	tab := keymap.NextPane.Do(next)
	if !slices.ContainsFunc(p.all, func(pane *Pane) bool { return pane != p.Focus && !pane.Hidden }) {
		tab = tab.As("")
	}
	return append(p.Focus.Body.Actions(), tab, keymap.PrevPane.Do(previous), keymap.Right.Do(next), keymap.Left.Do(previous))
}

// Step moves the focus forwards or backwards.
func (p *Panes) Step(by int) {
	at := slices.Index(p.all, p.Focus)
	for range p.all {
		if at = (at + by + len(p.all)) % len(p.all); !p.all[at].Hidden {
			break
		}
	}
	p.Focus = p.all[at]
}

// Mouse hands the event to the pane under it. A click also takes the focus there.
func (p *Panes) Mouse(m Mouse) {
	for _, pane := range p.all {
		if pane.area.Holds(m.X, m.Y) {
			if m.Wheel == 0 {
				p.Focus = pane
			}
			if m.X, m.Y = m.X-pane.area.X-1, m.Y-pane.area.Y-1; m.Wheel != 0 || m.Y >= 0 && m.Y < pane.area.H-2 {
				pane.Body.Mouse(m)
			}
			return
		}
	}
}

// Width returns the pane's outer width, as it was last placed.
func (p *Pane) Width() int { return p.area.W }
