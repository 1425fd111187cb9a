package widget

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tilik/engine"
	"tilik/theme"
)

// ByCount returns the names, the most counted first.
func ByCount(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
}

// Share draws a label, a bar for its part of a total, and its count.
func Share(t *theme.Theme, style theme.Style, label string, count, total, width int) string {
	const labelWidth = 13
	digits := len(engine.Number(total))
	number := engine.Number(count)
	bar := Bar(t, style, float64(count)/float64(max(1, total)), min(40, width-labelWidth-digits-1))
	return Fit(label, labelWidth) + bar + " " + spaces(digits-len(number)) + t.Muted.Render(number)
}

// Columns draws values as a bar chart of so many rows. Anything above zero shows.
func Columns(style theme.Style, values []int, columnWidth, height int) []string {
	eighths := []rune(" ▁▂▃▄▅▆▇█")
	peak := max(1, slices.Max(values))
	rows := make([]string, height)
	for y := range rows {
		var row strings.Builder
		for _, value := range values {
			level := (value*height*8+peak-1)/peak - (height-1-y)*8
			row.WriteString(strings.Repeat(string(eighths[min(8, max(0, level))]), max(1, columnWidth-1)))
			if columnWidth > 1 {
				row.WriteByte(' ')
			}
		}
		rows[y] = style.Render(row.String())
	}
	return rows
}
