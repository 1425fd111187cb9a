//go:build dev

// Refit rewrites the judge's weights.json from a JSON Lines file of labelled turns (see judge.Example)
// and the short turns in its testdata, and prints the figures cross-validated by repository. At the top of the repository:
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

const folder = "engine/autosave/judge/"

func refit(path string) error {
	examples, err := read(path)
	if err != nil {
		return err
	}
	written, err := read(folder + "testdata/short.jsonl")
	if err != nil {
		return err
	}
	for _, e := range written {
		e.Written = true
		examples = append(examples, e)
	}
	weights, err := json.MarshalIndent(judge.Fit(examples), "", "  ")
	if err != nil {
		return err
	}
	if err := os.WriteFile(folder+"weights.json", append(weights, '\n'), 0o644); err != nil {
		return err
	}
	given, short := judge.CrossValidate(examples)
	return json.NewEncoder(os.Stdout).Encode(map[string]judge.Figures{"given": given, "short": short})
}

func read(path string) ([]judge.Example, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	examples, err := judge.ReadExamples(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return examples, nil
}
