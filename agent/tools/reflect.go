package tools

import (
	"context"
	"strings"

	"tilik/engine/block"
	"tilik/engine/secrets"
	"tilik/memory"
)

type reflectArgs struct {
	Query string `json:"query" jsonschema:"The question."`
	Scope
}

func reflectTool(store memory.Reflector) Tool {
	const description = "Have the memory server answer a question from many memories at once. It is slow; prefer recall for a single fact."
	return reading("reflect", description, func(ctx context.Context, c *Caller, args reflectArgs) (string, error) {
		project, err := c.project(args.Scope)
		if err != nil {
			return "", err
		}
		reflection, err := store.Reflect(ctx, memory.Query{Text: secrets.Mask(args.Query), Namespace: c.Namespace(), Scoped: true, Project: project})
		if err != nil {
			return "", err
		}
		var lines strings.Builder
		lines.WriteString(block.Text(reflection.Answer) + "\n")
		for _, m := range reflection.BasedOn[:min(len(reflection.BasedOn), mostResults)] {
			lines.WriteString(c.entry(&m, project))
		}
		return asData("The server's answer, and the memories that it rests on.", lines.String()), nil
	})
}
