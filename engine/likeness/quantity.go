package likeness

import (
	"slices"
	"strconv"
	"strings"
)

// quantity is a number in its base unit, so that 60s equals 1 minute.
type quantity struct {
	key, unit string
	usesNext  bool // the unit is the next word
}

func readQuantity(before, word, next string) (q quantity, ok bool) {
	word = strings.TrimPrefix(spelledNumber(word, next), "v")
	if !startsWithDigit(word) {
		return q, false
	}
	unit := strings.TrimLeft(word, "0123456789.:-")
	scale, base := unitOf(unit)
	if unit == "" {
		scale, base = unitOf(next)
	}
	value, err := strconv.ParseFloat(word[:len(word)-len(unit)], 64)
	if scale == 0 || err != nil {
		return quantity{key: word}, unit == ""
	}
	if before == "half" {
		value /= 2
	}
	return quantity{strconv.FormatFloat(value*scale, 'f', -1, 64) + base, base, unit == ""}, true
}

// spelledNumber leaves "one" alone unless a unit follows, since it is mostly a pronoun.
func spelledNumber(word, next string) string {
	switch word {
	case "one":
		if scale, _ := unitOf(next); scale != 0 {
			return "1"
		}
	case "once", "a", "an":
		return "1"
	case "twice":
		return "2"
	case "zero", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve":
		return strconv.Itoa(slices.Index([]string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}, word))
	case "fifteen":
		return "15"
	case "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety":
		return strconv.Itoa(20 + 10*slices.Index([]string{"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"}, word))
	}
	return word
}

// unitOf returns a unit's size in its base unit, or 0 for a word that is no unit.
func unitOf(word string) (scale float64, base string) {
	if len(word) > 2 {
		word = strings.TrimSuffix(word, "s")
	}
	switch word {
	case "ms", "millisecond":
		return 1, "ms"
	case "s", "sec", "second":
		return 1e3, "ms"
	case "m", "min", "minute":
		return 60e3, "ms"
	case "h", "hr", "hour":
		return 3600e3, "ms"
	case "d", "day":
		return 24 * 3600e3, "ms"
	case "week":
		return 7 * 24 * 3600e3, "ms"
	case "month", "year", "am", "pm":
		return 1, word
	case "kb", "kib", "kilobyte":
		return 1, "kb"
	case "mb", "mib", "mi", "megabyte":
		return 1 << 10, "kb"
	case "gb", "gib", "gi", "gigabyte":
		return 1 << 20, "kb"
	case "%", "percent", "x", "time":
		return 1, ""
	case "k":
		return 1000, ""
	}
	return 0, ""
}
