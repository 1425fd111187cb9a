package memory

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// FilterHelp lists the words that ParseFilter reads.
const FilterHelp = `tag:NAME  -tag:NAME  project:NAME  ns:NAME  type:NAME  room:NAME  author:NAME
before:DATE  after:DATE  (2026, 2026-06, 2026-06-30, or an age such as 30d, 6w, 3mo, 1y)
is:pinned  is:auto  is:used  is:global  is:trash  (-is:pinned, -is:auto and -is:used negate)`

// ParseFilter narrows base by the filter words in text, such as "tag:ci type:fix before:2026-06 is:auto",
// and returns the other words. A value with spaces goes in double quotes. A word that
// has no value yet is ignored, so that the text can be parsed while it is being typed.
func ParseFilter(base Filter, text string, now time.Time) (Filter, string, error) {
	base.Tags, base.NotTags = slices.Clip(base.Tags), slices.Clip(base.NotTags)
	var rest strings.Builder
	for text != "" {
		word, spaces, remaining := nextWord(text)
		text = remaining
		key, value, found := strings.Cut(word, ":")
		set := filterWord(strings.ToLower(key))
		if !found || set == nil {
			rest.WriteString(word + spaces)
			continue
		}
		if value = strings.Trim(value, `"`); value == "" {
			continue
		}
		if err := set(&base, value, now); err != nil {
			return base, "", err
		}
	}
	return base, strings.TrimLeftFunc(rest.String(), unicode.IsSpace), nil
}

// nextWord cuts at the first space that is not inside a quoted value.
func nextWord(text string) (word, spaces, rest string) {
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return text, "", ""
	}
	if key, value, _ := strings.Cut(text[:end], ":"); strings.HasPrefix(value, `"`) {
		opening := len(key) + len(`:"`)
		if closing := strings.IndexByte(text[opening:], '"'); closing >= 0 {
			end = opening + closing + 1
		}
	}
	rest = strings.TrimLeftFunc(text[end:], unicode.IsSpace)
	return text[:end], text[end : len(text)-len(rest)], rest
}

type setter func(f *Filter, value string, now time.Time) error

func always(set func(f *Filter, value string)) setter {
	return func(f *Filter, value string, _ time.Time) error {
		set(f, value)
		return nil
	}
}

// filterWord returns what a key does, or nil if it is ordinary text.
func filterWord(key string) setter {
	switch key {
	case "tag":
		return always(func(f *Filter, v string) { f.Tags = append(f.Tags, v) })
	case "-tag":
		return always(func(f *Filter, v string) { f.NotTags = append(f.NotTags, v) })
	case "project":
		return always(func(f *Filter, v string) { f.Project, f.NoProject = v, false })
	case "ns", "namespace":
		return always(func(f *Filter, v string) { f.Namespace = v })
	case "type":
		return always(func(f *Filter, v string) { f.Type = v })
	case "room":
		return always(func(f *Filter, v string) { f.Room = v })
	case "author":
		return always(func(f *Filter, v string) { f.Author = v })
	case "before":
		return func(f *Filter, v string, now time.Time) (err error) { f.Before, err = parseMoment(v, now); return err }
	case "after":
		return func(f *Filter, v string, now time.Time) (err error) { f.After, err = parseMoment(v, now); return err }
	case "is":
		return func(f *Filter, v string, _ time.Time) error { return f.setState(v, Yes) }
	case "-is":
		return func(f *Filter, v string, _ time.Time) error { return f.setState(v, No) }
	}
	return nil
}

func (f *Filter) setState(state string, want Want) error {
	switch state = strings.ToLower(state); {
	case state == "pinned":
		f.Pinned = want
	case state == "auto":
		f.AutoSaved = want
	case state == "used":
		f.Used = want
	case state == "trash":
		f.Trash = want == Yes
	case state == "global" && want == Yes:
		f.Project, f.NoProject = "", true
	default:
		return Errorf(ErrInvalid, "there is no filter is:%.20s; use is:pinned, is:auto, is:used, is:global or is:trash", state)
	}
	return nil
}

// parseMoment reads an age, or the start of a year, month or day.
func parseMoment(text string, now time.Time) (time.Time, error) {
	for _, layout := range []string{"2006", "2006-1"} {
		if at, err := time.Parse(layout, text); err == nil {
			return at, nil
		}
	}
	if span, ok := ParseSpan(text); ok {
		return now.Add(-span), nil
	}
	at, err := ParseTime(text)
	if err != nil {
		err = fmt.Errorf("%w, or as an age such as 30d", err)
	}
	return at, err
}

// ParseSpan reads a length of time such as 12h, 30d, 6w, 3mo or 1y.
func ParseSpan(text string) (time.Duration, bool) {
	const day = 24 * time.Hour
	digits := strings.TrimRightFunc(text, unicode.IsLetter)
	count, err := strconv.ParseUint(digits, 10, 16)
	unit := map[string]time.Duration{"h": time.Hour, "d": day, "w": 7 * day, "mo": 30 * day, "y": 365 * day}[strings.ToLower(text[len(digits):])]
	if err != nil || unit == 0 || time.Duration(count) > 200*365*day/unit {
		return 0, false
	}
	return time.Duration(count) * unit, true
}
