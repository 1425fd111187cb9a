package extension

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"tilik/agent/hook"
	"tilik/agent/tools"
	"tilik/config"
	"tilik/engine"
	"tilik/engine/block"
	"tilik/engine/journal"
	"tilik/memory"
)

// command runs a slash command. It is the user who speaks here, and not the agent.
func command(ctx context.Context, c *tools.Caller, r *request) (reply, error) {
	c.Actor.Role = journal.Person
	text, toggles := strings.TrimSpace(r.Text), r.Toggles
	switch r.Name {
	case "uteke-recall":
		return recall(ctx, c, text)
	case "uteke-save":
		return save(ctx, c, text)
	case "uteke-on", "uteke-off":
		toggles.On = new(r.Name == "uteke-on")
	case "uteke-autosave":
		on, given := map[string]bool{"on": true, "off": false}[strings.ToLower(text)]
		if !given {
			on = !*cmp.Or(toggles.Autosave, &c.Settings.Autosave)
		}
		toggles.Autosave = &on
	default:
		toggles.ApplyTo(&c.Settings)
		return reply{Text: health(ctx, c)}, nil
	}
	toggles.ApplyTo(&c.Settings)
	answer := reply{Text: "For this conversation: " + switches(&c.Settings) + ".", Toggles: &toggles,
		Footer: hook.Footer(switches(&c.Settings))}
	return answer, nil
}

func switches(settings *config.Settings) string {
	recall := map[string]string{config.RecallEveryTurn: "on", config.RecallFirstTurn: "on the first turn", config.RecallNever: "off"}
	autosave := map[bool]string{true: "on", false: "off"}
	return fmt.Sprintf("recall %s, auto-save %s", recall[settings.Recall.When], autosave[settings.Autosave])
}

func health(ctx context.Context, c *tools.Caller) string {
	var out strings.Builder
	if info, err := c.Store.Info(ctx); err == nil {
		fmt.Fprintf(&out, "Store: %s at %s, %s\n", strings.TrimSpace(info.Kind+" "+info.Version), info.Location, engine.Memories(info.Total))
	} else {
		fmt.Fprintf(&out, "Store: %v\n", err)
	}
	if project, err := c.Project(c.Dir); err == nil {
		c.Settings.EnterProject(project.Name)
		fmt.Fprintf(&out, "Project: %s, in the namespace %s\n", project.Name, c.Namespace())
	}
	if outbox, _ := c.Journal.Outbox(ctx); outbox.Waiting > 0 {
		fmt.Fprintf(&out, "Waiting for the store: %s\n", engine.Memories(outbox.Waiting))
	}
	if failures := c.Failures(); len(failures) > 0 {
		last := failures[0]
		fmt.Fprintf(&out, "Last error, %s, in %s: %s\n", last.At.Local().Format(time.DateTime), last.During, last.Message)
	}
	return out.String() + "Toggles: " + switches(&c.Settings)
}

func recall(ctx context.Context, c *tools.Caller, query string) (reply, error) {
	if query == "" {
		return reply{}, errors.New("say what to look for: /uteke-recall <query>")
	}
	text, err := callWith(ctx, c, "recall", map[string]any{"query": query})
	// The frame and its first line are for a model.
	if _, held := block.Strip(text); len(held) == 1 {
		_, text, _ = strings.Cut(held[0], "\n")
	}
	return reply{Text: text}, err
}

func save(ctx context.Context, c *tools.Caller, line string) (reply, error) {
	content, tags := cutTags(line)
	if content == "" {
		return reply{}, errors.New("say what to save: /uteke-save <text> [--tags a,b]")
	}
	text, err := callWith(ctx, c, "remember", map[string]any{"content": content, "tags": tags})
	if err != nil {
		return reply{}, err
	}
	return reply{Text: text, Footer: hook.Footer(text)}, nil
}

// cutTags takes --tags from the start or the end only, so that a note about `git push --tags origin main` stays whole.
func cutTags(line string) (content string, tags []string) {
	const option = `--tags(?:=|\s+)([^\s,]+(?:\s*,\s*[^\s,]+)*),?`
	found := regexp.MustCompile(`^` + option + `(?:\s|$)|\s` + option + `$`).FindStringSubmatch(line)
	if found == nil {
		return line, nil
	}
	if found[1] != "" {
		content = strings.TrimPrefix(line, found[0])
	} else {
		content = strings.TrimSuffix(line, found[0])
	}
	return strings.TrimSpace(content), memory.SplitTags(strings.Trim(found[1]+found[2], `"'`))
}

func callWith(ctx context.Context, c *tools.Caller, tool string, arguments map[string]any) (string, error) {
	encoded, err := json.Marshal(arguments)
	if err != nil {
		return "", err
	}
	return c.Call(ctx, tool, encoded)
}
