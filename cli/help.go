package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"tilik/config"
	"tilik/memory"
)

// tidyHelp shows a switch as --yes, where pflag writes --yes[=true|false].
func tidyHelp(root *cobra.Command) {
	const values = "[=true|false]"
	cobra.AddTemplateFunc("plainSwitches", func(usages string) string {
		return strings.ReplaceAll(usages, values, strings.Repeat(" ", len(values)))
	})
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages |", ".FlagUsages | plainSwitches |"))
}

// completeValues lets a shell offer the values of the flags that have few.
func completeValues(cmd *cobra.Command) {
	for flag, values := range map[string]func() []string{
		"type":  func() []string { return memory.Types },
		"sort":  orderNames,
		"store": storeNames,
	} {
		// It fails for a flag that this command lacks or inherits.
		_ = cmd.RegisterFlagCompletionFunc(flag, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return values(), cobra.ShellCompDirectiveNoFileComp
		})
	}
	for _, child := range cmd.Commands() {
		completeValues(child)
	}
}

func orderNames() (names []string) {
	for _, order := range memory.Orders {
		names = append(names, string(order))
	}
	return names
}

func storeNames() []string {
	settings, _ := config.Load(config.Flags{}) // a broken config leaves nothing to offer
	return settings.StoreNames
}
