// Package cli is tilik's command line. Both binaries run it; only one of them links the UI.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"tilik/agent/hook"
	"tilik/app"
	"tilik/config"
	"tilik/engine/safe"
)

// version is set by a release build.
var version string

// hookGCPercent lets a usual hook end before its first collection.
const hookGCPercent = 400

// UI opens the terminal app on a store.
type UI func(ctx context.Context, a *app.App) error

// Main runs the command in os.Args and returns the exit code. ui is nil in the binary without one.
func Main(ui UI) int {
	if isHookRun(os.Args[1:]) {
		debug.SetGCPercent(hookGCPercent)
		hook.Run(os.Args[2:], os.Stdin, os.Stdout, os.Stderr)
		return 0
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)

	s := &shell{in: os.Stdin, out: os.Stdout, errOut: os.Stderr, ui: ui}
	root := s.root()
	if len(os.Args) > 1 && strings.HasPrefix(os.Args[1], cobra.ShellCompRequestCmd) {
		completeValues(root)
	}
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		s.sayf("tilik: stopped: %v", err)
		return 130
	}
	s.sayf("tilik: %v", err)
	return 1
}

// shell is what every command shares: the streams and the global flags.
type shell struct {
	in          io.Reader
	out, errOut io.Writer
	ui          UI
	flags       config.Flags
	json        bool
}

func (s *shell) root() *cobra.Command {
	root := &cobra.Command{
		Use:           "tilik",
		Short:         "See and curate what your coding agents remember",
		Long:          "tilik browses, searches, audits and prunes the memories of coding agents,\nand is the engine that recalls and saves them. Run it alone to open the app.",
		Version:       Version(),
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE:          s.withApp(func(ctx context.Context, a *app.App, _ []string) error { return s.openUI(ctx, a) }),
	}
	root.SetIn(s.in)
	root.SetOut(s.out)
	root.SetErr(s.errOut)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	flags := root.PersistentFlags()
	flags.StringVar(&s.flags.Store, "store", "", "local, uteke, hindsight, off, or a name from the config")
	flags.StringVar(&s.flags.Project, "project", "", "the project, instead of the working directory's")
	flags.StringVar(&s.flags.Namespace, "namespace", "", "the namespace, instead of the configured one")
	flags.BoolVar(&s.json, "json", false, "print JSON")

	s.addCommands(root)
	tidyHelp(root)
	return root
}

func (s *shell) openUI(ctx context.Context, a *app.App) error {
	if s.ui == nil {
		return errors.New("this binary has no UI; run `tilik` for the app, or `tilik-agent --help` for the commands")
	}
	if !isTerminal(s.in) || !isTerminal(s.out) {
		return errors.New("the app needs a terminal; `tilik --help` lists the commands for scripts")
	}
	return s.ui(ctx, a)
}

// Version returns the release, or the commit that the binary was built from.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// sayf writes a line for the user to standard error.
func (s *shell) sayf(format string, args ...any) {
	fmt.Fprintln(s.errOut, safe.Text(fmt.Sprintf(format, args...)))
}

// needs checks a command's arguments, and shows its usage when their number is wrong. most < 0 means no limit.
func needs(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		problem := "too few arguments"
		switch {
		case most >= 0 && len(args) > most:
			problem = "too many arguments"
		case len(args) >= least:
			return nil
		}
		return fmt.Errorf("%s; usage: %s", problem, cmd.UseLine())
	}
}
