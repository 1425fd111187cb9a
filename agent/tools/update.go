package tools

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"tilik/engine"
	"tilik/engine/secrets"
	"tilik/memory"
)

type updateArgs struct {
	Reference
	Content   string  `json:"content,omitempty" jsonschema:"A new text that replaces the whole of the old."`
	Append    string  `json:"append,omitempty" jsonschema:"Text to add as a last line."`
	OldString string  `json:"old_string,omitempty" jsonschema:"Text that occurs exactly once, to be replaced by new_string."`
	NewString *string `json:"new_string,omitempty" jsonschema:"What replaces old_string. Empty deletes it."`
	Fields
}

func updateTool() Tool {
	return writing("update", "Correct or extend a memory; read it first. Change the text in one way only: content, append, or old_string with new_string. "+
		"The user can review and roll back the change.", update)
}

func update(ctx context.Context, c *Caller, args updateArgs) (string, error) {
	before, err := c.find(ctx, args.Reference)
	if err != nil {
		return "", err
	}
	after := before.Clone()
	if after.Content, err = args.rewrite(before.Content); err != nil {
		return "", err
	}
	if err := c.apply(args.Fields, &after); err != nil {
		return "", err
	}
	return c.commit(ctx, engine.Editing(before, after), "Updated "+memory.ShortID(before.ID)+".")
}

func (args *updateArgs) rewrite(text string) (string, error) {
	replacing, appending := args.Content != "", args.Append != ""
	patching := args.OldString != "" || args.NewString != nil && *args.NewString != ""
	switch {
	case replacing && appending || patching && (replacing || appending):
		return "", errors.New("give only one of content, append, and old_string with new_string")
	case replacing:
		return strings.TrimSpace(args.Content), nil
	case appending:
		return strings.TrimRight(text, "\r\n") + "\n" + strings.TrimSpace(args.Append), nil
	case !patching:
		return text, nil
	case args.OldString == "" || args.NewString == nil:
		return "", errors.New("old_string and new_string go together")
	}
	return patch(text, args.OldString, *args.NewString)
}

// patch works on the text as the agent was shown it, so a guess at a masked secret never matches.
// The engine gives untouched lines their stored bytes back.
func patch(text, old, replacement string) (string, error) {
	text = secrets.Mask(text)
	if !strings.Contains(text, old) {
		old, replacement = strings.ReplaceAll(old, "\n", "\r\n"), strings.ReplaceAll(replacement, "\n", "\r\n")
	}
	switch first := strings.Index(text, old); {
	case first < 0:
		return "", errors.New("old_string does not occur in the memory; read it and copy the text exactly")
	case first != strings.LastIndex(text, old):
		return "", errors.New("old_string occurs more than once; give more of the text around it")
	}
	return strings.Replace(text, old, replacement, 1), nil
}

type forgetArgs struct {
	Reference
	Reason string `json:"reason,omitempty" jsonschema:"Why, for the user who reviews it."`
}

func forgetTool() Tool {
	return writing("forget", "Move one memory that is wrong or redundant to the trash; read it first. The user can restore it.",
		func(ctx context.Context, c *Caller, args forgetArgs) (string, error) {
			m, err := c.find(ctx, args.Reference)
			if err != nil {
				return "", err
			}
			batch := engine.Forgetting([]memory.Memory{m})
			batch.Changes[0].After.ForgetReason = fmt.Sprintf("%.500s", secrets.Mask(args.Reason))
			return c.commit(ctx, batch, "Forgot "+memory.ShortID(m.ID)+".")
		})
}

func (c *Caller) commit(ctx context.Context, batch engine.Batch, done string) (string, error) {
	outcome, err := c.Commit(ctx, batch)
	if err == nil && len(outcome.Changes) == 0 {
		done = "The memory is like that already, so nothing changed."
	}
	return done, err
}
