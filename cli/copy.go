package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/config"
	"tilik/engine"
	"tilik/engine/transfer"
	"tilik/memory"
)

func copyCommand(s *shell) *cobra.Command {
	var options transfer.Options
	cmd := &cobra.Command{
		Use:   "copy FROM TO [FILTER...]",
		Short: "Copy memories from one store to another",
		Long: "Copy memories between two stores, each local, uteke, hindsight or a name under [stores] in the config, and read them back.\n" +
			"FROM stays as it is. Running it again adds only what is missing, and `tilik --store TO undo` takes a copy back." + filterHelp,
		Example: "  tilik copy local hindsight\n  tilik copy uteke local --dry-run project:shop is:pinned",
		Args:    needs(2, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			filter, err := s.filter(args[2:])
			if err != nil {
				return err
			}
			// --namespace narrows what is copied, and does not change where either store keeps its own.
			from, err := app.Open(cmd.Context(), config.Flags{Store: args[0]})
			if err != nil {
				return err
			}
			to, err := app.Open(cmd.Context(), config.Flags{Store: args[1]})
			if err == nil {
				err = errors.Join(s.copyStore(cmd.Context(), from, to, filter, options), to.Close())
			}
			return errors.Join(err, from.Close())
		},
	}
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false, "say what would be copied, and change nothing")
	cmd.Flags().StringVar(&options.Namespace, "to-namespace", "", "put every memory in this namespace of TO")
	return cmd
}

func (s *shell) copyStore(ctx context.Context, from, to *app.App, filter memory.Filter, options transfer.Options) error {
	if !options.DryRun {
		s.deliver(ctx, from)
		if err := s.awaitModel(ctx, to); err != nil {
			return err
		}
	}
	bar := s.progress("Copying")
	options.Progress = bar.report
	report, err := transfer.Copy(ctx, from.Engine, to.Engine, filter, options)
	bar.finish()
	if err != nil && report.Imported == 0 {
		return err
	}
	if err != nil {
		err = fmt.Errorf("%w\nRun the same command again to go on from here", err)
	}
	return errors.Join(s.print(report, func(w io.Writer) { writeCopy(w, &report, options.DryRun) }), err, rejections(report.Rejected))
}

func writeCopy(w io.Writer, report *transfer.CopyReport, dryRun bool) {
	const shown = 20
	if dryRun {
		writeImport(w, &report.Report, "Would copy")
		return
	}
	writeImport(w, &report.Report, "Copied")
	fmt.Fprintf(w, "%s of %s read back the same.\n", engine.Number(report.Verified), engine.Number(report.Picked))
	if len(report.Differences) > 0 {
		fmt.Fprintln(w, "The target could not hold these fields, or they were changed there:")
	}
	for i, difference := range report.Differences {
		if i == shown {
			fmt.Fprintf(w, "  and %s more (--json lists all)\n", engine.Number(len(report.Differences)-shown))
			break
		}
		fmt.Fprintf(w, "  %s: %s\n", memory.ShortID(difference.ID), strings.Join(difference.Fields, ", "))
	}
}
