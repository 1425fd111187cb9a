package memory

import (
	"strconv"
	"strings"
	"time"
)

// Layouts in which the order of day and month is beyond doubt.
var (
	dateLayouts = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102",
		"2 Jan 2006", "2 January 2006", "2-Jan-2006", "Jan 2 2006", "January 2 2006",
		"Mon 2 Jan 2006", "Monday 2 January 2006", "Mon Jan 2 2006", "Monday January 2 2006",
	}
	dayFirstLayouts   = []string{"2/1/2006", "2.1.2006", "2-1-2006"}
	monthFirstLayouts = []string{"1/2/2006", "1-2-2006"}
	clockLayouts      = []string{"", "T15:04:05", " 15:04:05", "T15:04", " 15:04", " 3:04:05 PM", " 3:04 PM", "T150405"}
	zoneLayouts       = []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700", " UTC", " GMT"}
)

// ParseTime reads a date or time as people and programs write it, in UTC unless it names a zone.
// It refuses one such as 01/02/2026, whose day and month could be either way round.
func ParseTime(text string) (time.Time, error) {
	if at, err := time.Parse(time.RFC3339, text); err == nil {
		return at.UTC(), nil
	}
	plain := strings.ToUpper(strings.Join(strings.Fields(strings.ReplaceAll(text, ", ", " ")), " "))
	if at, ok := parseEpoch(plain); ok {
		return at, nil
	}
	if at, ok := parseWith(dateLayouts, plain); ok {
		return at, nil
	}
	dayFirst, isDayFirst := parseWith(dayFirstLayouts, plain)
	monthFirst, isMonthFirst := parseWith(monthFirstLayouts, plain)
	switch {
	case isDayFirst && isMonthFirst && !dayFirst.Equal(monthFirst):
		return time.Time{}, Errorf(ErrInvalid, "the date %q could be %s or %s; write it as YYYY-MM-DD",
			text, dayFirst.Format("2 January"), monthFirst.Format("2 January"))
	case isDayFirst:
		return dayFirst, nil
	case isMonthFirst:
		return monthFirst, nil
	}
	return time.Time{}, Errorf(ErrInvalid, "%.40q is not a date; write it as YYYY-MM-DD or 2026-06-30T14:00:00Z", text)
}

func parseWith(dates []string, text string) (time.Time, bool) {
	for _, date := range dates {
		for _, clock := range clockLayouts {
			for _, zone := range zoneLayouts {
				if at, err := time.Parse(date+clock+zone, text); err == nil {
					return at.UTC(), true
				}
			}
		}
	}
	return time.Time{}, false
}

// parseEpoch reads Unix time in seconds (10 digits) or milliseconds (13).
func parseEpoch(text string) (time.Time, bool) {
	number, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil:
		return time.Time{}, false
	case number >= 1e9 && number < 1e10:
		return time.UnixMilli(int64(number * 1000)).UTC(), true
	case number >= 1e12 && number < 1e13:
		return time.UnixMilli(int64(number)).UTC(), true
	}
	return time.Time{}, false
}
