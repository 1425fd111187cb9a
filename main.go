// Command tilik lets you see and curate what your coding agents remember.
package main

import (
	"os"

	"tilik/cli"
	"tilik/ui"
)

func main() { os.Exit(cli.Main(ui.Run)) }
