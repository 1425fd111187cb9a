package gate

// IsEveryday knows the keywords, such as "add" and "file", that are in any talk about code.
// They say little about a prompt's subject, even if only one memory happens to hold them.
//
//nolint:misspell // these are stems
func IsEveryday(term string) bool {
	switch term {
	case "abl", "access", "actual", "add", "address", "agent", "allow", "alreadi", "alway", "anoth", "answer", "api", "app",
		"appli", "approach", "ask", "avail", "avoid", "back", "bad", "base", "basic", "behavior", "behaviour", "best",
		"better", "big", "bit", "block", "bodi", "branch", "break", "bring", "broken", "bug", "build", "built", "call",
		"case", "catch", "caus", "chang", "check", "choos", "class", "clean", "clear", "close", "code", "come", "command",
		"comment", "commit", "common", "complet", "config", "confirm", "consid", "consist", "contain", "content", "context",
		"continu", "copi", "correct", "count", "cover", "creat", "current", "custom", "data", "day", "default", "defin",
		"delet", "depend", "describ", "descript", "design", "detail", "differ", "direct", "directori", "doc", "document",
		"done", "drop", "easi", "edit", "empti", "enabl", "end", "enough", "ensur", "entir", "entri", "error", "exact",
		"exampl", "exist", "expect", "explain", "explicit", "extra", "fail", "failur", "fals", "featur", "field", "file",
		"final", "find", "fine", "first", "fix", "flag", "flow", "folder", "follow", "format", "found", "full", "function",
		"general", "generat", "get", "give", "go", "good", "got", "great", "group", "handl", "happen", "hard", "help",
		"helper", "high", "hit", "hold", "idea", "implement", "import", "improv", "includ", "info", "inform", "initi",
		"input", "insid", "instal", "instead", "issu", "item", "keep", "key", "kind", "know", "larg", "last", "later",
		"latest", "leav", "left", "less", "level", "like", "limit", "line", "link", "list", "littl", "live", "load",
		"local", "log", "logic", "long", "look", "lot", "made", "main", "make", "mani", "manual", "match", "mean", "messag",
		"method", "minor", "miss", "mode", "model", "modul", "move", "multipl", "name", "need", "never", "new", "next",
		"nice", "normal", "note", "number", "object", "ok", "okay", "old", "one", "open", "option", "order",
		"origin", "output", "packag", "page", "part", "pass", "path", "pattern", "peopl", "pick", "place", "plan", "point",
		"possibl", "present", "previous", "print", "probabl", "problem", "process", "project", "proper", "provid", "pull",
		"push", "put", "question", "quick", "read", "readi", "real", "reason", "recent", "refer", "relat", "remain",
		"remov", "renam", "replac", "repo", "report", "repositori", "request", "requir", "resolv", "respons", "rest",
		"result", "return", "review", "right", "root", "rule", "run", "safe", "save", "say", "script", "second", "section",
		"see", "seem", "send", "sent", "separ", "set", "setup", "share", "short", "show", "side", "simpl", "sinc", "singl",
		"size", "skip", "small", "sort", "sourc", "specif", "split", "standard", "start", "state", "status", "stay", "step",
		"still", "stop", "string", "structur", "style", "suggest", "summari", "support", "sure", "switch", "system", "take",
		"target", "task", "tell", "test", "text", "thank", "thing", "think", "three", "time", "today", "tool", "top",
		"total", "track", "tri", "true", "turn", "two", "type", "understand", "unit", "updat", "usag", "use", "user",
		"usual", "valid", "valu", "variabl", "verifi", "version", "view", "wait", "want", "way", "well", "went", "whole",
		"work", "write", "written", "wrong", "yes":
		return true
	}
	return false
}
