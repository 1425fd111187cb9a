// Package extension holds the file that pi and omp load, and answers what that file asks of the program.
package extension

import (
	_ "embed"
	"encoding/json"
	"strings"
)

//go:embed tilik.js
var source string

const installPrefix = "\nconst INSTALLED = "

// Install is what one installed copy of the extension knows.
type Install struct {
	Binary string `json:"binary"`
	Home   string `json:"home"`
	Agent  string `json:"agent"`
}

// Source returns the extension's text with the installation filled in.
func (i Install) Source() string {
	head, rest, _ := strings.Cut(source, installPrefix)
	_, tail, _ := strings.Cut(rest, ";")
	encoded, _ := json.Marshal(i) // three strings always encode
	return head + installPrefix + string(encoded) + ";" + tail
}

// Parse reads the installation back from a file, and reports whether Source wrote that file.
func Parse(text string) (Install, bool) {
	var install Install
	_, rest, _ := strings.Cut(text, installPrefix)
	err := json.NewDecoder(strings.NewReader(rest)).Decode(&install)
	return install, err == nil && install.Agent != ""
}
