package transcript

import "github.com/tidwall/gjson"

// pi reads a record of pi or omp. Entries form a tree, so a reply's prompt is found through its parents.
func (p *parser) pi(kind string, record gjson.Result) {
	if kind == "session" {
		p.turn.Dir, p.turn.Conversation = own(record.Get("cwd")), own(record.Get("id"))
		return
	}
	if p.turn.Dir == "" && kind != "message" {
		return
	}
	prompt, isPrompt := p.prompts.of(record.Get("parentId").Str, p.turn.User), false
	switch role := record.Get("message.role").Str; {
	case kind != "message":
	case role == "user" && p.isIntact(record):
		prompt, isPrompt = textOf(record.Get("message.content")), true
		p.turn.User = prompt
	case role == "assistant" && record.Get("message.stopReason").Str == "stop" && p.isIntact(record):
		p.turn.User = prompt
		p.reply("pi", textOf(record.Get("message.content")), record)
		p.finish()
	}
	p.prompts.link(own(record.Get("id")), prompt, isPrompt)
}

// A tree maps each recent entry to the prompt that it answers.
type tree struct {
	prompts map[string]string
	bytes   int
}

func (t *tree) link(id, prompt string, isNew bool) {
	const entryBytes, mostBytes = 80, 16 << 20
	if id == "" {
		return
	}
	if t.prompts == nil || t.bytes > mostBytes {
		*t = tree{prompts: map[string]string{}}
	}
	t.prompts[id] = prompt
	if t.bytes += entryBytes + len(id); isNew {
		t.bytes += len(prompt)
	}
}

// of falls back on the latest prompt, for old files without ids and for a parent on a broken line.
func (t *tree) of(id, latest string) string {
	if prompt, ok := t.prompts[id]; ok {
		return prompt
	}
	return latest
}
