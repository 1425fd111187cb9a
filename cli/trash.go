package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/engine"
	"tilik/memory"
)

func emptyTrashCommand(s *shell) *cobra.Command {
	var c caution
	cmd := &cobra.Command{
		Use:   "empty-trash [ID... | FILTER...]",
		Short: "Delete forgotten memories for good",
		Long:  "Delete forgotten memories for good, with their history and the journal's copies. This has no undo." + filterHelp,
		RunE: s.withApp(func(ctx context.Context, a *app.App, args []string) error {
			if err := a.CanEmptyTrash(); err != nil {
				return err
			}
			if len(args) == 0 {
				args = []string{"is:trash"}
			}
			picked, err := s.pick(ctx, a, args, true)
			if err != nil {
				return err
			}
			if live := slices.IndexFunc(picked.memories, func(m memory.Memory) bool { return !m.Forgotten }); live >= 0 {
				return fmt.Errorf("%s is not in the trash; forget it first", memory.ShortID(picked.memories[live].ID))
			}
			if c.dryRun {
				return s.printMemories(ctx, picked.memories)
			}
			if !c.yes && len(picked.memories) > 0 {
				if err := s.confirm("This would delete " + engine.Memories(len(picked.memories)) + " for good, and cannot be undone."); err != nil {
					return err
				}
			}
			ids, err := a.EmptyTrash(ctx, picked.memories)
			return errors.Join(s.print(map[string][]string{"deleted": append([]string{}, ids...)}, func(w io.Writer) {
				fmt.Fprintf(w, "Deleted %s for good.\n", engine.Memories(len(ids)))
			}), err)
		}),
	}
	c.addFlags(cmd)
	return cmd
}
