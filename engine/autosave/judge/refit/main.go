//go:build dev

// Refit rewrites the judge's weights.json from a JSON Lines file of labelled turns (see judge.Example),
// and prints the figures cross-validated by repository. At the top of the repository:
//
//	go run -tags dev ./engine/autosave/judge/refit TURNS
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"

	"tilik/engine/autosave/judge"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run -tags dev ./engine/autosave/judge/refit TURNS")
	}
	if err := refit(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func refit(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	examples, err := judge.ReadExamples(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	weights, err := json.MarshalIndent(judge.Fit(examples), "", "  ")
	if err != nil {
		return err
	}
	if err := os.WriteFile("engine/autosave/judge/weights.json", append(weights, '\n'), 0o644); err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(judge.CrossValidate(examples))
}
