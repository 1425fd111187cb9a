//go:build dev

// Command serve runs a real test server until it is interrupted, and prints the settings that point tilik at it.
//
//	go run -tags dev ./internal/testenv/serve [flags] uteke|hindsight
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"tilik/internal/testenv/servers"
	"tilik/local/minilm"
)

var (
	modelDir = flag.String("model", minilm.CacheDir(), "folder of the embedding model")
	dataDir  = flag.String("dir", "", "uteke: folder that keeps the data (default: a temporary one)")
	token    = flag.String("token", "", "token that the server requires")
	readOnly = flag.String("read-only-token", "", "uteke: token that may only read")
	mockLLM  = flag.Bool("mock-llm", false, "hindsight: extract facts and reflect with a stand-in model")
)

func main() {
	flag.Parse()
	if err := serve(flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, "serve:", err)
		os.Exit(1)
	}
}

func serve(kind string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	model := minilm.New(*modelDir)
	if err := model.Ready(); err != nil {
		return err
	}
	switch kind {
	case "uteke":
		dir, err := os.MkdirTemp("", "tilik-uteke-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		if *dataDir != "" {
			dir = *dataDir
		}
		server, err := servers.StartUteke(dir, servers.UtekeOptions{Embedder: model, Token: *token, ReadOnlyToken: *readOnly})
		if err != nil {
			return err
		}
		defer server.Stop()
		fmt.Printf("export TILIK_STORE=uteke UTEKE_BASE_URL=%s UTEKE_TOKEN=%q\n", server.URL, *token)
	case "hindsight":
		server, err := servers.StartHindsight(servers.HindsightOptions{Embedder: model, Token: *token, MockLLM: *mockLLM})
		if err != nil {
			return err
		}
		defer server.Stop()
		fmt.Printf("export TILIK_STORE=hindsight HINDSIGHT_API_URL=%s HINDSIGHT_API_TOKEN=%q\n", server.URL, *token)
	default:
		return errors.New("name a server after the flags: uteke or hindsight")
	}
	<-ctx.Done()
	return nil
}
