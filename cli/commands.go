package cli

import "github.com/spf13/cobra"

// addCommands lists every command under its heading, in the order that the help shows.
func (s *shell) addCommands(root *cobra.Command) {
	cobra.EnableCommandSorting = false
	section := func(title string, commands ...func(*shell) *cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			cmd := command(s)
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	section("Getting started", demoCommand, learnCommand, connectCommand, disconnectCommand, statusCommand, doctorCommand)
	section("Memories", listCommand, searchCommand, showCommand, saveCommand, editCommand, tagCommand, pinCommand, unpinCommand,
		forgetCommand, restoreCommand, undoCommand, redoCommand, finishCommand)
	section("Recall and auto-save", recallCommand, bootCommand, logCommand, reviewCommand, autosaveCommand, reflectCommand)
	section("Cleaning up", pruneCommand, mergeCommand, supersedeCommand, moveCommand, tagsCommand, projectsCommand,
		namespacesCommand, roomsCommand, emptyTrashCommand)
	section("Looking around", historyCommand, revertCommand, relatedCommand, mapCommand, overviewCommand)
	section("Between stores", importCommand, exportCommand, copyCommand)
	section("Run by agents", hookCommand, mcpCommand, extensionCommand)
}
