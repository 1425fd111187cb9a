package secrets

import "strings"

// looksRandom reports whether text was generated: it changes between digits, capitals and small
// letters more often than words in any naming style do.
func looksRandom(text string) bool {
	if len(text) < 12 {
		return false
	}
	changes, letters, mixedCase := 0, 0, lower.any(text) && !strings.ContainsAny(text, "_.")
	for i := 1; i < len(text); i++ {
		a, b := text[i-1], text[i]
		if !alphanumeric.has(a) || !alphanumeric.has(b) {
			continue
		}
		letters++
		switch {
		case digit.has(a) != digit.has(b):
			changes += 2
		case lower.has(a) && upper.has(b):
			changes++
			// A capital that starts no word.
			if lower.run(text[i+1:]) < 2 {
				changes += 2
			}
		case upper.has(a) && upper.has(b) && mixedCase:
			changes++
		}
	}
	return changes >= 5 && changes*10 >= letters*3 || changes >= 2 && letters >= 23 && alphanumeric.all(text) && digit.any(text) && !wordy(text)
}

// wordy reports whether text has as many vowels as words do.
func wordy(text string) bool {
	vowels := 0
	for i := range len(text) {
		if strings.IndexByte("aeiouy", text[i]|0x20) >= 0 {
			vowels++
		}
	}
	return vowels*10 >= len(text)*3
}

// letterOdds is ten times the log of how much more often each letter comes in English than by chance.
var letterOdds = [26]int{7, -9, 1, 1, 12, -5, -6, -2, 6, -30, -14, 1, -3, 6, 6, -2, -30, 6, 6, 9, -2, -12, -10, -18, -9, -30}

// isGenerated is a stricter looksRandom, for text in both cases. Int32ToFloat64 does not fool it.
func isGenerated(text string) bool {
	return isMixedCase(text) && looksRandom(text) && oddsOfWords(text) < -10
}

// isWords reports whether text is clearly a name in camel case.
func isWords(text string) bool { return isMixedCase(text) && oddsOfWords(text) > 2*len(text) }

func isMixedCase(text string) bool { return lower.any(text) && upper.any(text) }

// oddsOfWords weighs a programmer against a random source, by the letters and by how often the case changes.
func oddsOfWords(text string) int {
	odds, previous := 0, byte('_')
	for i := range len(text) {
		c := text[i]
		if letter.has(c) {
			odds += letterOdds[c|0x20-'a']
		}
		switch {
		case !alphanumeric.has(c) || !alphanumeric.has(previous):
		case lower.has(c) && letter.has(previous), digit.has(c) && digit.has(previous):
			odds += 6
		case upper.has(c) && !lower.has(previous):
			odds -= 2
		default:
			odds -= 10
		}
		previous = c
	}
	return odds
}
