package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"tilik/engine"
	"tilik/memory"
)

type aliasArgs struct {
	Reference
	Name   string `json:"name" jsonschema:"Letters, digits and - _ . / such as deploy/rollback."`
	Remove bool   `json:"remove,omitempty" jsonschema:"Take the name away instead."`
}

func aliasTool() Tool {
	return writing("alias", "Give a memory a unique name, which every tool then takes in place of its id.", alias)
}

func alias(ctx context.Context, c *Caller, args aliasArgs) (string, error) {
	m, err := c.find(ctx, args.Reference)
	if err != nil {
		return "", err
	}
	name, id := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(args.Name)), memory.AliasPrefix), memory.ShortID(m.ID)
	if args.Remove {
		return c.commit(ctx, engine.Tagging([]memory.Memory{m}, nil, tagsOn(&m, memory.AliasPrefix, name)), fmt.Sprintf("%s no longer names %s.", name, id))
	}
	if err := cmp.Or(engine.CheckNames(args.Name), checkAlias(name)); err != nil {
		return "", err
	}
	tags := []string{memory.AliasPrefix + name}
	holders, err := c.List(ctx, memory.Filter{Namespace: c.Namespace(), Tags: tags}, 1)
	if err != nil {
		return "", err
	}
	if len(holders) > 0 && holders[0].ID != m.ID {
		return "", fmt.Errorf("%s already names memory %s; choose another name", name, memory.ShortID(holders[0].ID))
	}
	return c.commit(ctx, engine.Tagging([]memory.Memory{m}, tags, nil), fmt.Sprintf("%s now names %s.", name, id))
}

func checkAlias(name string) error {
	isOdd := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("-_./", r)
	}
	switch {
	case strings.ContainsFunc(name, isOdd):
		return errors.New("a name may hold only letters, digits and - _ . /")
	case strings.Trim(name, "0123456789abcdef-") == "":
		return errors.New("that name could be taken for an id; give it a letter beyond f")
	}
	return nil
}

// tagsOn returns the memory's tags that have the prefix and one of the values, in any letter case.
func tagsOn(m *memory.Memory, prefix string, values ...string) []string {
	return slices.DeleteFunc(slices.Clone(m.Tags), func(tag string) bool {
		return !slices.ContainsFunc(values, func(value string) bool { return strings.EqualFold(tag, prefix+value) })
	})
}

type triggersArgs struct {
	Action   string   `json:"action" jsonschema:"add, remove or list."`
	ID       string   `json:"id,omitempty" jsonschema:"The memory's id or alias. Not needed for list."`
	Keywords []string `json:"keywords,omitempty" jsonschema:"Distinctive words or short phrases, such as the name of a service."`
	Scope
}

func triggersTool() Tool {
	tool := reading("triggers", "Bind keywords to a memory, so that it is recalled whenever a prompt holds one; or unbind or list them.", triggers)
	tool.Writes = true // but list works for a read-only caller
	return tool
}

func triggers(ctx context.Context, c *Caller, args triggersArgs) (string, error) {
	action := strings.ToLower(strings.TrimSpace(args.Action))
	if action == "list" {
		return listTriggers(ctx, c, args)
	}
	keywords := memory.SplitTags(strings.ToLower(strings.Join(args.Keywords, ",")))
	if action != "add" && action != "remove" {
		return "", errors.New("action must be add, remove or list")
	}
	if err := c.mayWrite(); err != nil {
		return "", err
	}
	if args.ID == "" || len(keywords) == 0 {
		return "", fmt.Errorf("%s needs id and keywords", action)
	}
	m, err := c.find(ctx, Reference{args.ID, args.Scope})
	if err != nil {
		return "", err
	}
	var add []string
	remove, verb := tagsOn(&m, memory.TriggerPrefix, keywords...), "no longer"
	if action == "add" {
		if err := engine.CheckNames(args.Keywords...); err != nil {
			return "", err
		}
		verb = "now"
		for _, keyword := range keywords {
			add = append(add, memory.TriggerPrefix+keyword)
		}
	}
	return c.commit(ctx, engine.Tagging([]memory.Memory{m}, add, remove),
		fmt.Sprintf("%s is %s triggered by: %s.", memory.ShortID(m.ID), verb, strings.Join(keywords, ", ")))
}
