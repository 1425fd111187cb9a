//go:build dev

// Command embedonly is the yardstick for the hook: a process that embeds its input and does nothing else.
package main

import (
	"context"
	"io"
	"log"
	"os"

	"tilik/local/minilm"
)

func main() {
	prompt, err := io.ReadAll(os.Stdin)
	if err == nil {
		_, err = minilm.New(os.Getenv("TILIK_MODEL")).Embed(context.Background(), string(prompt), 0)
	}
	if err != nil {
		log.Fatal(err)
	}
}
