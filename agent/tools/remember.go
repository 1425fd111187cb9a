package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tilik/engine/autosave"
	"tilik/engine/secrets"
	"tilik/memory"
)

// Fields are what remember and update can set beside the text. Nil leaves one as it is.
type Fields struct {
	Type      string  `json:"type,omitempty" jsonschema:"One of fact, decision, fix, config, architecture, preference, procedure, context, note, insight, reference, event."`
	Priority  *int    `json:"priority,omitempty" jsonschema:"0 matters most and 4 least; 2 is usual."`
	When      *string `json:"when,omitempty" jsonschema:"One line on when to read this, naming something that shows early, such as: before changing the deploy script."`
	ExpiresAt *string `json:"expires_at,omitempty" jsonschema:"A date (YYYY-MM-DD) or a span (30d) after which it is no longer recalled. Empty clears it."`
	Pinned    *bool   `json:"pinned,omitempty" jsonschema:"Put it in the briefing that starts every conversation. Only for standing rules."`
}

func (c *Caller) apply(fields Fields, m *memory.Memory) error {
	if fields.Type != "" {
		if m.Type = strings.ToLower(strings.TrimSpace(fields.Type)); !slices.Contains(memory.Types, m.Type) {
			return fmt.Errorf("%.40q is not a type; use one of %s", fields.Type, strings.Join(memory.Types, ", "))
		}
	}
	if fields.Priority != nil {
		if *fields.Priority < 0 {
			return errors.New("priority runs from 0, which matters most, to 4")
		}
		m.SetPriority(*fields.Priority)
	}
	if fields.When != nil {
		m.SetWhen(*fields.When)
	}
	if fields.Pinned != nil {
		m.Pinned = *fields.Pinned
	}
	if fields.ExpiresAt != nil {
		return m.SetExpiry(*fields.ExpiresAt, c.Now())
	}
	return nil
}

type rememberArgs struct {
	Content string   `json:"content" jsonschema:"One self-contained conclusion with its reason, readable a month from now."`
	Tags    []string `json:"tags,omitempty" jsonschema:"A few short topic tags."`
	Fields
	Global bool `json:"global,omitempty" jsonschema:"True if it holds in every project, such as a preference of the user's."`
	Scope
}

func rememberTool() Tool {
	return writing("remember", "Save something that should change later behaviour: a decision, a fix, a fact about the project, a preference. "+
		"Search with recall first, and update a memory on the same topic rather than add another. No task logs and no secrets.", remember)
}

func remember(ctx context.Context, c *Caller, args rememberArgs) (string, error) {
	m := memory.Memory{Content: strings.TrimSpace(args.Content), Tags: memory.SplitTags(strings.Join(args.Tags, ",")), Source: "tool"}
	if len(m.TagValues(memory.AliasPrefix)) > 0 {
		return "", errors.New("a name: tag is an alias, which must be unique; save without it, then call alias")
	}
	if err := c.apply(args.Fields, &m); err != nil {
		return "", err
	}
	if err := c.place(ctx, &m, args); err != nil {
		return "", err
	}
	m.Metadata = m.Metadata.With(memory.KeyAgent, c.Actor.Name)
	if c.Actor.Conversation != "" {
		m.Metadata = m.Metadata.With(memory.KeyConversation, c.Actor.Conversation)
	}
	saved, queued, err := autosave.SaveOrQueue(ctx, c.Engine, m)
	if err != nil {
		return "", err
	}
	if queued {
		return "The store cannot be reached. The memory waits on this machine and will be saved once it can; do not save it again.", nil
	}
	verb, where := "Saved", "for every project"
	if saved.Twin {
		verb = "Already saved"
	}
	if m.Project() != "" {
		where = "in the project " + m.Project()
	}
	result := fmt.Sprintf("%s as %s, %s.", verb, memory.ShortID(saved.Memory.ID), where)
	_, asked := m.ExpiresAt()
	if _, expires := saved.Memory.ExpiresAt(); asked && !expires {
		result += " It was saved as lasting and stays so; update can set an expiry."
	} else if saved.Memory.Expired(c.Now()) {
		result += " Its expiry has passed already, so it will not be recalled."
	}
	if secrets.Mask(m.Content) != m.Content {
		result += " A secret in it was masked."
	}
	return result + c.clashes(ctx, &saved.Memory), nil
}

// clashes tells the agent of the memories that it may now want to forget.
func (c *Caller) clashes(ctx context.Context, saved *memory.Memory) string {
	const most = 3
	var notes strings.Builder
	found := autosave.Clashes(ctx, c.Engine, saved)
	for _, clash := range found[:min(len(found), most)] {
		if id := memory.ShortID(clash.ID); clash.How == "" {
			fmt.Fprintf(&notes, " It seems to repeat %s; if so, forget one of them.", id)
		} else {
			fmt.Fprintf(&notes, " It seems to contradict %s (%s); forget that one if it is out of date.", id, clash.How)
		}
	}
	return notes.String()
}

// place puts a new memory in the project that the call names, or else in the current one.
func (c *Caller) place(ctx context.Context, m *memory.Memory, args rememberArgs) error {
	named := cmp.Or(strings.TrimSpace(args.Project), m.Project())
	if named == "" && !args.Global {
		here, err := c.ClaimProject(ctx, c.Dir)
		if err != nil {
			return err
		}
		if here.Unassigned() {
			return errors.New("this folder holds several repositories; name the one that the memory is about as project, or set global")
		}
	}
	project, err := c.enter(Scope{named})
	if args.Global {
		project = ""
	}
	m.SetProject(project)
	return err
}
