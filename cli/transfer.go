package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/google/renameio/v2/maybe"
	"github.com/spf13/cobra"

	"tilik/app"
	"tilik/client/uteke"
	"tilik/engine"
	"tilik/engine/transfer"
	"tilik/memory"
)

func importCommand(s *shell) *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Add memories from a tilik or uteke export",
		Long: "Add memories from JSON Lines, as tilik and uteke export them, or from a JSON array. A FILE of - reads standard input.\n" +
			"Running it again adds only what is missing. --namespace overrides every row's; --project is for rows without one.",
		Args: needs(1, 1),
		RunE: s.withApp(func(ctx context.Context, a *app.App, args []string) error {
			rows, bad, err := s.readRows(args[0])
			if err != nil {
				return err
			}
			if len(rows)+len(bad) == 0 {
				s.sayf("The file holds no rows.")
			}
			if !dryRun && len(rows) > 0 {
				if err := errors.Join(s.keepStore(a), s.awaitModel(ctx, a)); err != nil {
					return err
				}
			}
			bar := s.progress("Importing")
			report, err := transfer.Import(ctx, a.Engine, rows, transfer.Options{
				Namespace: s.flags.Namespace, Project: s.flags.Project, DryRun: dryRun, Progress: bar.report,
			})
			bar.finish()
			if err != nil && report.Imported == 0 {
				return err
			}
			report.Rejected = append(report.Rejected, bad...)
			slices.SortStableFunc(report.Rejected, func(a, b transfer.Rejection) int { return a.Line - b.Line })
			return errors.Join(s.print(report, func(w io.Writer) {
				writeImport(w, &report, map[bool]string{false: "Imported", true: "Would import"}[dryRun])
			}), err, rejections(report.Rejected))
		}),
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "check the file, and change nothing")
	return cmd
}

func (s *shell) readRows(path string) ([]transfer.Row, []transfer.Rejection, error) {
	source := s.in
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, nil, err
		}
		defer file.Close()
		source = file
	}
	rows, bad, err := transfer.ReadRows(source)
	for i := range rows {
		rows[i].Memory = uteke.Unpack(rows[i].Memory)
	}
	return rows, bad, err
}

func writeImport(w io.Writer, report *transfer.Report, verb string) {
	fmt.Fprintf(w, "%s %s.\n", verb, engine.Memories(report.Imported))
	for _, line := range []struct {
		count int
		what  string
	}{
		{report.Masked, "with a secret masked"},
		{report.Elsewhere, "in a namespace that recall does not read; `tilik namespaces` lists them, and `tilik move` moves them"},
		{report.Existing, "already there"},
		{report.Merged, "already there, and given the new tags"},
		{report.Trashed, "left out because they were forgotten"},
	} {
		if line.count > 0 {
			fmt.Fprintf(w, "  %s %s\n", engine.Number(line.count), line.what)
		}
	}
}

// rejections names the rows that were left out, or is nil.
func rejections(rejected []transfer.Rejection) error {
	const shown = 20
	if len(rejected) == 0 {
		return nil
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s left out; correct and run again, which adds only what is missing", engine.Plural(len(rejected), "row was", "rows were"))
	for _, row := range rejected[:min(len(rejected), shown)] {
		where := fmt.Sprint("line ", row.Line)
		if row.Line == 0 {
			where = "memory " + memory.ShortID(row.ID)
		}
		fmt.Fprintf(&text, "\n  %s: %s", where, row.Reason)
	}
	if len(rejected) > shown {
		fmt.Fprintf(&text, "\n  and %s more (--json lists all)", engine.Number(len(rejected)-shown))
	}
	return errors.New(text.String())
}

func exportCommand(s *shell) *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:     "export [FILTER...]",
		Short:   "Write memories as JSON Lines",
		Long:    "Write memories as JSON Lines, oldest first, from every project and namespace unless narrowed." + filterHelp,
		Example: "  tilik export --output backup.jsonl",
		RunE: s.withApp(func(ctx context.Context, a *app.App, args []string) error {
			filter, err := s.filter(args)
			if err != nil {
				return err
			}
			s.deliver(ctx, a)
			memories, err := transfer.Export(ctx, a.Engine, filter)
			if err != nil {
				return err
			}
			if path == "" {
				return transfer.WriteLines(ctx, s.out, memories)
			}
			var whole bytes.Buffer
			if err := transfer.WriteLines(ctx, &whole, memories); err != nil {
				return err
			}
			return maybe.WriteFile(path, whole.Bytes(), 0o600)
		}),
	}
	cmd.Flags().StringVarP(&path, "output", "o", "", "write this file, whole or not at all, instead of standard output")
	return cmd
}
