package likeness

import (
	"slices"
	"strconv"
	"strings"

	"tilik/memory/words"
)

// role is what a word does in a sentence.
type role uint8

const (
	content     role = iota
	filler           // carries nothing
	sentenceEnd      // a new subject follows
	clauseEnd        // a negation reaches no further
	negation         // denies its whole clause
	contrast         // denies only what follows
	predicate        // ends the subject
	scoping          // what follows narrows the subject: "for refunds"
)

func roleOf(before, word, after string) role {
	switch word {
	case ".", "!", "?", ";", "\n", "。", "；":
		return sentenceEnd
	case ",", "(", ")", "，", "、", "and", "but", "because", "since", "so", "or", "otherwise", "if", "when", "unless", "until", "as", "which":
		return clauseEnd
	case "not":
		if isAuxiliary(before) {
			return negation
		}
		return contrast
	case "instead":
		if after == "of" {
			return contrast
		}
		return filler
	case "rather", "without":
		return contrast
	case "against":
		if isDeciding(before) {
			return contrast
		}
		return filler
	case "of":
		if !startsWithDigit(after) {
			return scoping
		}
		return filler
	case "to":
		if startsWithDigit(after) {
			return predicate
		}
		return filler
	case "time":
		if before == "any" {
			return filler
		}
	case "rejected", "chose":
		if before == "" || before == "." || before == "we" {
			return map[string]role{"rejected": negation, "chose": predicate}[word]
		}
	case "once":
		if before == "at" {
			return filler
		}
	case "never", "no", "dont", "doesnt", "didnt", "isnt", "arent", "wasnt", "werent", "cannot", "cant", "wont",
		"shouldnt", "mustnt", "hasnt", "havent", "nobody", "nothing", "none", "avoid", "avoids", "forbidden",
		"banned", "prohibited", "disallowed", "off", "不", "没", "别", "勿", "禁", "未", "无":
		return negation
	case "for":
		return scoping
	case ":", "=", "：", "we", "i", "you", "always", "use", "uses", "used", "using", "prefer", "prefers", "preferred", "set",
		"allowed", "permitted", "是", "为", "用", "は":
		return predicate
	case "#", "%", "note", "remember", "reminder", "correction", "actually", "currently", "longer", "anymore", "make", "sure", "directly", "whenever":
		return filler
	case "before", "after", "above", "below", "then", "<", ">":
		return content
	}
	switch {
	case isAuxiliary(word):
		return predicate
	case !strings.ContainsAny(word, "./@+-:") && words.Term(word) == "" && word != "once":
		return filler
	}
	return content
}

func startsWithDigit(word string) bool { return word != "" && '0' <= word[0] && word[0] <= '9' }

// isChoosing knows the words after which "over" means "and not".
func isChoosing(word string) bool {
	switch words.Term(word) {
	case "prefer", "choos", "chose", "chosen", "pick", "favour", "favor", "use":
		return true
	}
	return false
}

// isDeciding knows the words after which "against" refuses, as it does not in "built against".
func isDeciding(word string) bool {
	switch words.Term(word) {
	case "decid", "decis", "advis", "vote", "recommend", "warn", "argu", "opt", "rule":
		return true
	}
	return isAuxiliary(word)
}

func isAuxiliary(word string) bool {
	switch word {
	case "is", "are", "was", "were", "be", "do", "does", "did", "has", "have", "had",
		"must", "should", "can", "could", "may", "will", "would", "shall":
		return true
	}
	return false
}

// isVerb guesses where the subject ends: at an order, or at a word such as "listens" or "moved".
func isVerb(word, before, after string, opening bool) bool {
	switch word {
	case "run", "keep", "write", "put", "store", "deploy", "install", "format", "indent", "build", "send", "name",
		"pin", "call", "go", "live", "log", "open", "merge", "sign", "lint", "target", "return", "expire", "retry":
		return true
	}
	return !opening && before != "the" && before != "for" && before != "of" && !isAuxiliary(after) &&
		(strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") || strings.HasSuffix(word, "ed"))
}

// keyOf gives synonyms one key, and opposites one key with negated set.
func keyOf(word string) (key string, negated bool) {
	if strings.ContainsAny(word, "./@+-:<>") {
		return word, false
	}
	switch key = words.Term(word); key {
	case "":
		return word, false
	case "disabl":
		return "enabl", true
	case "exclud":
		return words.Term("include"), true
	case "unsupport":
		return "support", true
	case "unsaf":
		return "safe", true
	case "option":
		if word == "optional" {
			return "need", true
		}
	}
	return synonym(key), false
}

// synonym takes and returns stems.
func synonym(stem string) string {
	switch stem {
	case "databas":
		return "db"
	case "repositori":
		return "repo"
	case "configur":
		return "config"
	case "directori", "folder":
		return "dir"
	case "environ":
		return "env"
	case "document":
		return "doc"
	case "maximum":
		return "max"
	case "minimum":
		return "min"
	case "applic":
		return "app"
	case "authent":
		return "auth"
	case "depend":
		return "dep"
	case "postgresql":
		return "postgr"
	case "kubernet":
		return "k8s"
	case "product":
		return "prod"
	case "develop":
		return "dev"
	case "requir", "mandatori":
		return "need"
	case "execut", "ran":
		return "run"
	case "creat":
		return "add"
	case "remov":
		return "delet"
	case "kept", "retain", "store", "live", "locat", "save":
		return "keep"
	case "written", "wrote":
		return "write"
	case "built":
		return "build"
	case "sent":
		return "send"
	case "prior":
		return "before"
	}
	return stem
}

// isAbbreviated knows the short forms that are ordinary words though written in capitals.
func isAbbreviated(key string) bool { return key == "db" || key == "pr" || key == "id" || key == "url" }

func isEnvironment(key string) bool {
	switch key {
	case "prod", "stage", "dev", "qa", "sandbox", "frontend", "backend", "linux", "maco", "io", "android", "mobil", "desktop":
		return true
	}
	return false
}

// isChoice knows words that are one of a few alternatives, and so never reword each other.
func isChoice(word string) bool { return choiceOf(word) != "" }

// choiceOf names what a word is an alternative for.
func choiceOf(word string) string {
	switch strings.TrimSuffix(word, "s") {
	case "npm", "pnpm", "yarn", "bun":
		return "node packages"
	case "pip", "uv", "poetry":
		return "python packages"
	case "tab", "space":
		return "indentation"
	case "rebase", "squash":
		return "merging"
	case "main", "master":
		return "branch"
	case "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "hourly", "daily", "weekly", "monthly",
		"nanosecond", "microsecond", "millisecond", "true", "false", "before", "after", "above", "below", "<", ">", "single", "double", "ascending", "descending",
		"public", "private":
		return "a value"
	}
	return ""
}

// isFraming knows the words that lay down a rule without saying what it is about.
func isFraming(word string) bool {
	switch strings.ToLower(word) {
	case "use", "uses", "using", "prefer", "prefers", "like", "likes", "always", "user", "team", "project", "repo", "repository", "codebase", "going", "forward":
		return true
	}
	return false
}

// isCounted knows the nouns after which a number names a thing, and is no value.
func isCounted(word string) bool {
	switch word {
	case "#", "number", "issue", "ticket", "pr", "bug", "incident", "step", "phase", "item", "entry", "note", "fact", "memory", "row",
		"service", "server", "host", "worker", "shard", "partition", "tenant", "customer", "user", "team", "module", "component",
		"job", "task", "queue", "cluster", "project", "sprint", "migration", "rule", "case", "test", "topic", "error", "table":
		return true
	}
	return false
}

// spelledNumber leaves "one" alone unless a unit follows, since it is mostly a pronoun.
func spelledNumber(word, next string) string {
	names := [...]string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}
	tens := [...]string{"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"}
	if scale, _ := unitOf(next); word == "one" && scale == 0 {
		return word
	}
	switch small, ten := slices.Index(names[:], word), slices.Index(tens[:], word); {
	case small >= 0:
		return strconv.Itoa(small)
	case ten >= 0:
		return strconv.Itoa(20 + 10*ten)
	case word == "once":
		return "1"
	case word == "twice":
		return "2"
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
