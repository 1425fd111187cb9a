package transcript

import (
	"strings"

	"github.com/tidwall/gjson"
)

// claude reads a Claude Code message. A turn's reply is the last text before the next prompt.
func (p *parser) claude(kind string, record gjson.Result) {
	// Within a JSON string these quotes would be escaped.
	if kind == "user" && strings.Contains(record.Raw, `"tool_result"`) {
		return
	}
	message := record.Get("message")
	text := textOf(message.Get("content"))
	callsTool := strings.Contains(message.Raw, `"tool_use"`)
	if text == "" && !callsTool {
		return
	}
	for _, mark := range []string{"isSidechain", "isMeta", "isCompactSummary", "isApiErrorMessage"} {
		if strings.Contains(record.Raw, mark) && record.Get(mark).Bool() {
			return
		}
	}
	switch id := message.Get("id"); {
	case text == "" || !p.isIntact(record):
	case kind == "user":
		if p.unfinished && strings.HasPrefix(text, "[Request interrupted") {
			p.turn.Assistant = ""
		}
		p.finish()
		p.turn.User = text
	default:
		if id.Str != "" && id.Str == p.replyID && p.turn.Assistant != "" && len(p.turn.Assistant) < longestLine {
			text = p.turn.Assistant + "\n\n" + text
		}
		p.replyID = own(id)
		p.reply("claude", text, record)
	}
	if dir := record.Get("cwd"); dir.Str != "" && (kind == "user" || p.turn.Dir == "") {
		p.turn.Dir, p.turn.Conversation = own(dir), own(record.Get("sessionId"))
	}
	p.unfinished = p.unfinished || callsTool
}
