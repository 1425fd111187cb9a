package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"tilik/config"
	"tilik/demo"
)

func demoCommand(s *shell) *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Open the app on a throwaway store of sample memories",
		Args:  needs(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			settings, err := config.Load(config.Flags{Store: config.Local})
			if err != nil {
				return err
			}
			dir, err := os.MkdirTemp("", "tilik-demo-")
			if err != nil {
				return err
			}
			defer os.RemoveAll(dir)
			a, err := demo.Open(cmd.Context(), settings, dir)
			if err != nil {
				return err
			}
			return errors.Join(s.openUI(cmd.Context(), a), a.Close())
		},
	}
}
