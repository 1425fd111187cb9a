package likeness

import (
	"slices"
	"strings"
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

func roleOf(before, p *piece, after string) role {
	if role, found := roleInContext(before, p, after); found {
		return role
	}
	switch p.folded {
	case ".", "!", "?", ";", "\n", "。", "；":
		return sentenceEnd
	case ",", "(", ")", "，", "、", "and", "but", "because", "since", "so", "or", "otherwise", "if", "when", "unless", "until", "as", "which":
		return clauseEnd
	case "not", "rather", "without":
		return contrast
	case "never", "no", "dont", "doesnt", "didnt", "isnt", "arent", "wasnt", "werent", "cannot", "cant", "wont", "couldnt", "wouldnt",
		"shouldnt", "mustnt", "hasnt", "havent", "nobody", "nothing", "none", "neither", "nor", "avoid", "avoids", "avoided", "avoiding",
		"gone", "forbidden", "forbids", "banned", "bans", "prohibited", "disallowed", "不", "没", "别", "勿", "禁", "未", "无":
		return negation
	case "for":
		return scoping
	case ":", "=", "：", "we", "i", "you", "always", "use", "uses", "used", "using", "prefer", "prefers", "preferred", "set",
		"allowed", "permitted", "fine", "okay", "ok", "是", "为", "用", "は":
		return predicate
	case "#", "%", "note", "remember", "reminder", "correction", "actually", "currently", "longer", "anymore", "make", "sure", "directly",
		"whenever", "half", "instead", "fyi", "important", "simply", "therefore", "everything", "mind":
		return filler
	case "off", "before", "after", "above", "below", "then", "<", ">":
		return content
	}
	switch {
	case isAuxiliary(p.folded):
		return predicate
	case p.empty:
		return filler
	}
	return content
}

// roleInContext knows the words that have a role of their own beside certain others.
func roleInContext(before, p *piece, after string) (_ role, found bool) {
	opensAVerdict := before.folded == "" || before.folded == "." || before.folded == "we"
	switch p.folded {
	case "not":
		return negation, isAuxiliary(before.folded)
	case "off":
		idiom := slices.Contains([]string{"kick", "sign", "hand", "back", "trade", "one"}, before.stem)
		return negation, isAuxiliary(before.folded) || isStop(after) && !idiom
	case "rejected", "abandoned", "ditched":
		return negation, opensAVerdict
	case "dropped", "removed":
		return negation, slices.Contains([]string{"we", "weve", "been"}, before.folded)
	case "stop", "stopped", "quit":
		return negation, strings.HasSuffix(after, "ing")
	case "from":
		return contrast, slices.Contains([]string{"moved", "migrated", "switched", "away"}, before.folded)
	case "chose":
		return predicate, opensAVerdict
	case "instead":
		return contrast, after == "of"
	case "against":
		return contrast, isDeciding(before)
	case "of":
		return scoping, !startsWithDigit(after)
	case "to":
		return predicate, startsWithDigit(after)
	case "get", "gets", "got":
		return predicate, p.word != "GET"
	case "time":
		return filler, before.folded == "any"
	case "over", "under":
		return content, startsWithDigit(after)
	case "once": // "retry once", but not "once it is built"
		return content, before.folded != "at" && isStop(after)
	case "a", "an": // "within an hour", but not "ten times an hour"
		scale, _ := unitOf(after)
		return content, scale != 0 && isSpanning(before.folded)
	}
	return content, false
}

func isStop(word string) bool {
	return word == "" || word == "." || word == "," || word == ";" || word == "and"
}

// isSpanning knows the words that lead up to a length of time.
func isSpanning(word string) bool {
	switch word {
	case "for", "within", "after", "in", "than", "about", "to", "half", "is":
		return true
	}
	return false
}

func startsWithDigit(word string) bool { return word != "" && '0' <= word[0] && word[0] <= '9' }

// isChoosing knows the words after which "over" means "and not".
func isChoosing(p *piece) bool {
	switch p.stem {
	case "prefer", "choos", "chose", "chosen", "pick", "favour", "favor", "use":
		return true
	}
	return false
}

// isDeciding knows the words after which "against" refuses, as it does not in "built against".
func isDeciding(p *piece) bool {
	switch p.stem {
	case "decid", "decis", "advis", "vote", "recommend", "warn", "argu", "opt", "rule":
		return true
	}
	return isAuxiliary(p.folded)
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
	if opening {
		return !strings.HasSuffix(word, "ed") && slices.Contains([]string{"the", "a", "an", "all", "every", "with"}, after)
	}
	return before != "the" && before != "for" && before != "of" && !isAuxiliary(after) &&
		(strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") || strings.HasSuffix(word, "ed"))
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
