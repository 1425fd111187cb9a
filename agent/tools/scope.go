package tools

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"tilik/memory"
)

// Scope lets a call reach beyond the project that the agent is working in.
type Scope struct {
	Project string `json:"project,omitempty" jsonschema:"Another project to work in. Leave out for the current one."`
}

// Reference names one memory.
type Reference struct {
	ID string `json:"id" jsonschema:"A memory's id as results show it, or its alias."`
	Scope
}

// enter returns the project that a call works in, and moves to its namespace if it has one of its own.
func (c *Caller) enter(scope Scope) (string, error) {
	name := strings.TrimPrefix(strings.TrimSpace(scope.Project), memory.ProjectPrefix)
	if name == "" {
		found, err := c.Project(c.Dir)
		if err != nil {
			return "", err
		}
		name = found.Name
	}
	c.Settings.EnterProject(name)
	return name, nil
}

// find returns the live memory that a call names, unless it lies outside what the call asked for.
func (c *Caller) find(ctx context.Context, ref Reference) (memory.Memory, error) {
	project, err := c.enter(ref.Scope)
	if err != nil {
		return memory.Memory{}, err
	}
	m, err := c.Resolve(ctx, ref.ID)
	switch id := memory.ShortID(m.ID); {
	case err != nil:
	case cmp.Or(m.Namespace, memory.DefaultNamespace) != c.Namespace():
		err = fmt.Errorf("memory %s is in another namespace, which agents here do not use", id)
	case !m.InScope(project):
		err = fmt.Errorf("memory %s belongs to the project %q; if you mean that one, call again with that name as project", id, m.Project())
	case m.Forgotten:
		err = fmt.Errorf("memory %s has been forgotten; the user can bring it back with `tilik restore %s`", id, id)
	}
	return m, err
}
