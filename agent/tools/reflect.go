package tools

import (
	"context"
	"strings"

	"tilik/engine/block"
)

type reflectArgs struct {
	Query string `json:"query" jsonschema:"The question."`
	Scope
}

func reflectTool() Tool {
	const description = "Have the memory server answer a question from many memories at once. It is slow; prefer recall for a single fact."
	return reading("reflect", description, func(ctx context.Context, c *Caller, args reflectArgs) (string, error) {
		project, err := c.enter(args.Scope)
		if err != nil {
			return "", err
		}
		reflection, err := c.Reflect(ctx, args.Query, project)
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
