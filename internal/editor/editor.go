// Package editor hands a text to the user's own editor.
package editor

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"tilik/config"
)

// Draft is a text in a private temporary file.
type Draft struct {
	Path     string
	original string
}

// New writes the file.
func New(text string) (*Draft, error) {
	file, err := os.CreateTemp("", "tilik-*.md")
	if err != nil {
		return nil, err
	}
	_, err = file.WriteString(text + "\n")
	return &Draft{Path: file.Name(), original: text}, errors.Join(err, file.Close())
}

// Command returns $VISUAL or $EDITOR on the file. The variable may hold flags and quotes, as for git.
func (d *Draft) Command(ctx context.Context) *exec.Cmd {
	editor := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")))
	if runtime.GOOS == "windows" {
		words := strings.Fields(cmp.Or(editor, "notepad"))
		return exec.CommandContext(ctx, words[0], append(words[1:], d.Path)...)
	}
	return exec.CommandContext(ctx, "sh", "-c", cmp.Or(editor, "vi")+` "$1"`, "sh", d.Path)
}

// Text returns what the file holds now. Line endings and a final newline are the editor's doing, and no edit.
func (d *Draft) Text() (string, error) {
	text, err := config.ReadText(d.Path)
	if text = plain(text); text == plain(d.original) {
		text = d.original
	}
	return text, err
}

func plain(text string) string {
	return strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
}

// Remove deletes the file. Keep it when its text could not be saved.
func (d *Draft) Remove() { _ = os.Remove(d.Path) }
