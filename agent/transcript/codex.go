package transcript

import (
	"cmp"

	"github.com/tidwall/gjson"
)

// codex reads a Codex record. Its events hold the conversation without the scaffolding that the model saw.
func (p *parser) codex(kind string, record gjson.Result) {
	payload := record.Get("payload")
	if kind != "event_msg" {
		p.finish()
		p.turn.Dir = cmp.Or(own(payload.Get("cwd")), p.turn.Dir)
		if kind == "session_meta" {
			p.turn.Conversation, p.isSubagent = own(payload.Get("id")), payload.Get("source.subagent").Exists()
		}
		return
	}
	event, message := payload.Get("type").Str, payload
	if event == "item_completed" {
		message = payload.Get("item")
		event = message.Get("type").Str
	}
	text := func() string { return cmp.Or(own(message.Get("message")), textOf(message.Get("content"))) }
	turnID := payload.Get("turn_id")
	switch {
	case p.isSubagent:
	case (event == "user_message" || event == "UserMessage") && p.isIntact(record):
		p.finish()
		p.turn.User = text()
		p.prompts.link(own(turnID), p.turn.User, true)
	case (event == "agent_message" || event == "AgentMessage") && message.Get("phase").Str != "commentary" && p.isIntact(record):
		p.reply("codex", text(), record)
	case event == "task_complete" && p.isIntact(record):
		p.turn.User = p.prompts.of(turnID.Str, p.turn.User)
		p.reply("codex", cmp.Or(own(payload.Get("last_agent_message")), p.turn.Assistant), record)
		p.finish()
		p.turn.User = ""
	case event == "turn_aborted":
		p.turn.Assistant = ""
	}
}
