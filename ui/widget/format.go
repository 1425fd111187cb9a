package widget

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"tilik/theme"
)

// Age writes how long ago something was in at most four cells, such as 5m or 11mo.
func Age(at, now time.Time) string {
	const day = 24 * time.Hour
	passed := now.Sub(at)
	for _, unit := range []struct {
		least, length time.Duration
		name          string
	}{
		{365 * day, 365 * day, "y"}, {60 * day, 30 * day, "mo"}, {14 * day, 7 * day, "w"},
		{day, day, "d"}, {time.Hour, time.Hour, "h"}, {time.Minute, time.Minute, "m"},
	} {
		if passed >= unit.least {
			return strconv.Itoa(int(passed/unit.length)) + unit.name
		}
	}
	return "now"
}

// Ago writes a time in words, such as "3 weeks ago" or "2 days from now".
func Ago(at, now time.Time) string {
	if now.Sub(at).Abs() < time.Minute {
		return "just now"
	}
	return humanize.RelTime(at, now, "ago", "from now")
}

// Date writes a time in the zone of now, and how long ago it was.
func Date(at, now time.Time) string {
	return at.In(now.Location()).Format("2 Jan 2006 15:04") + ", " + Ago(at, now)
}

// Bar draws a share between 0 and 1. Its two parts differ in weight as well as colour.
func Bar(t *theme.Theme, style theme.Style, share float64, width int) string {
	width = max(0, width)
	full := min(width, max(0, int(math.Round(share*float64(width)))))
	return style.Render(strings.Repeat("━", full)) + t.Faint.Render(strings.Repeat("─", width-full))
}

// Similarity draws a cosine as a bar and a number.
func Similarity(t *theme.Theme, cosine float64) string {
	return Bar(t, t.Good, cosine, 5) + " " + t.Muted.Render(strconv.FormatFloat(max(0, cosine), 'f', 2, 64))
}
