package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"tilik/app"
	"tilik/memory"
)

// filterHelp ends the help of each command that takes filter words.
const filterHelp = "\n\nFilter words (put -- before one that starts with a dash):\n" + memory.FilterHelp

// flagFilter spans every namespace and project unless a flag narrows it.
func (s *shell) flagFilter() memory.Filter {
	return memory.Filter{Namespace: s.flags.Namespace, Project: s.flags.Project}
}

// filter reads arguments that must all be filter words.
func (s *shell) filter(args []string) (memory.Filter, error) {
	filter, rest, err := s.splitFilter(args)
	if err == nil && len(rest) > 0 {
		err = fmt.Errorf("%q is not a filter word such as tag:ci or is:pinned; to find text, use `tilik search`", rest[0])
	}
	return filter, err
}

func (s *shell) splitFilter(args []string) (memory.Filter, []string, error) {
	words := slices.Clone(args)
	for i, arg := range args {
		words[i] = requoted(arg)
		// While typing this would be ignored, but here it is an unset shell variable that would pick everything.
		if strings.HasSuffix(strings.TrimRight(arg, `" `), ":") || strings.TrimSpace(arg) == "" {
			return memory.Filter{}, nil, fmt.Errorf("%q has no value", arg)
		}
	}
	filter, rest, err := memory.ParseFilter(s.flagFilter(), strings.Join(words, " "), time.Now())
	return filter, strings.Fields(rest), err
}

// requoted puts back the quotes that a shell took from tag:"two words".
func requoted(arg string) string {
	key, value, _ := strings.Cut(arg, ":")
	_, others, hasSpace := strings.Cut(value, " ")
	_, rest, _ := memory.ParseFilter(memory.Filter{}, arg, time.Now())
	if !hasSpace || rest != others || strings.Contains(arg, `"`) {
		return arg
	}
	return key + `:"` + value + `"`
}

// selection is the memories that a command's arguments name.
type selection struct {
	memories []memory.Memory
	byFilter bool   // so the user has not seen which they are
	project  string // that the filter named
}

// pick reads arguments that are either ids or filter words. A filter looks in the trash if inTrash.
func (s *shell) pick(ctx context.Context, a *app.App, args []string, inTrash bool) (selection, error) {
	filter, ids, err := s.splitFilter(args)
	switch {
	case err != nil:
		return selection{}, err
	case len(ids) == len(strings.Fields(strings.Join(args, " "))):
		memories, err := a.ResolveAll(ctx, ids)
		return selection{memories: memories}, err
	case len(ids) > 0:
		return selection{}, fmt.Errorf("give either ids or filter words; %q is not a filter word", ids[0])
	}
	filter.Trash = filter.Trash || inTrash
	memories, err := a.List(ctx, filter, 0)
	return selection{memories: memories, byFilter: true, project: filter.Project}, err
}
