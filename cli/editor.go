package cli

import (
	"context"
	"fmt"

	"tilik/engine/secrets"
	"tilik/internal/editor"
	"tilik/memory"
)

// inEditor lets the user edit m's text and then calls commit. If that fails, their file is kept.
func (s *shell) inEditor(ctx context.Context, m *memory.Memory, commit func() error) error {
	draft, err := editor.New(secrets.Mask(m.Content))
	if err != nil {
		return err
	}
	cmd := draft.Command(context.WithoutCancel(ctx))
	cmd.Stdin, cmd.Stdout, cmd.Stderr = s.in, s.out, s.errOut
	if err := cmd.Run(); err != nil {
		draft.Remove()
		return fmt.Errorf("the editor failed (%w), so nothing was changed; set $EDITOR, or give the new text as an argument", err)
	}
	if m.Content, err = draft.Text(); err == nil {
		err = commit()
	}
	if err != nil {
		return fmt.Errorf("%w (your text is in %s)", err, draft.Path)
	}
	draft.Remove()
	return nil
}
