package cli

import (
	"cmp"
	"os"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"tilik/agent/extension"
	"tilik/agent/hook"
	"tilik/agent/mcpserver"
)

func asksForHelp(args []string) bool {
	return slices.Contains(args, "--help") || slices.Contains(args, "-h")
}

// isHookRun reports whether to skip cobra, whose set-up every prompt would wait for.
func isHookRun(args []string) bool { return len(args) > 0 && args[0] == "hook" && !asksForHelp(args) }

func hookCommand(s *shell) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "Answer one Claude Code or Codex event",
		Long: "Read one SessionStart, UserPromptSubmit, Stop or SessionEnd event as JSON, and answer in the agent's format.\n" +
			"It always exits 0 within its deadline; `tilik doctor` shows its failures. `tilik connect` sets it up.",
		Example: `  echo '{"hook_event_name":"UserPromptSubmit","prompt":"which port is the database on?"}' | tilik hook`,
		// A bad flag must not become an exit code.
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if asksForHelp(args) {
				return cmd.Help()
			}
			hook.Run(args, s.in, s.out, s.errOut)
			return nil
		},
	}
	cmd.Flags().String("agent", "", "the agent's name, for the log")
	return cmd
}

func mcpCommand(s *shell) *cobra.Command {
	var options mcpserver.Options
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the memory tools over MCP, on standard input and output",
		Args:  needs(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			options.Flags, options.Version = s.flags, Version()
			if options.Agent == "claude" {
				options.Dir = os.Getenv("CLAUDE_PROJECT_DIR")
			}
			options.Dir = cmp.Or(options.Dir, ".")
			return mcpserver.Serve(cmd.Context(), &mcp.StdioTransport{}, options)
		},
	}
	cmd.Flags().StringVar(&options.Agent, "agent", "", "the author of its writes, instead of the client's own name")
	cmd.Flags().BoolVar(&options.ReadOnly, "read-only", false, "answer every write with an error")
	return cmd
}

func extensionCommand(s *shell) *cobra.Command {
	var agent string
	cmd := &cobra.Command{
		Use:    "extension",
		Short:  "Answer one request of the pi and omp extension",
		Hidden: true,
		Args:   needs(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return extension.Serve(cmd.Context(), agent, s.flags, s.in, s.out)
		},
	}
	cmd.Flags().StringVar(&agent, "agent", "pi", "pi or omp")
	return cmd
}
