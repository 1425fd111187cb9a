// Command tilik-agent is tilik without the UI. Hooks run it, because it starts faster.
package main

import (
	"os"

	"tilik/cli"
)

func main() { os.Exit(cli.Main(nil)) }
