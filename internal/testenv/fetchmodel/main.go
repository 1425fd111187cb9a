//go:build dev

// Command fetchmodel puts the embedding model in the user's cache, where the tests look for it.
package main

import (
	"context"
	"log"

	"tilik/local/minilm"
)

func main() {
	if err := minilm.Fetch(context.Background(), minilm.CacheDir(), nil); err != nil {
		log.Fatal(err)
	}
}
