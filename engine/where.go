package engine

import (
	"context"

	"tilik/engine/project"
)

// Project returns the project of a directory, unless the settings name one. It leaves no trace.
func (e *Engine) Project(dir string) (project.Project, error) {
	if e.Settings.Project != "" {
		return project.Named(e.Settings.Project), nil
	}
	return e.Projects.Find(dir)
}

// ClaimProject is Project for a hook or a save: it binds a free name to the directory's repository.
func (e *Engine) ClaimProject(ctx context.Context, dir string) (project.Project, error) {
	if e.Settings.Project != "" {
		return project.Named(e.Settings.Project), nil
	}
	return e.Projects.Claim(ctx, dir)
}
