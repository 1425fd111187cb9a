package connect

import (
	"errors"
	"io/fs"
	"os"
	"strings"
)

const byteOrderMark = "\ufeff"

// document is a settings file that is changed by splicing its text, so that
// everything else in it stays byte for byte as the user left it.
type document struct {
	text      string
	bom       string
	exists    bool
	wholeFile bool
	hunks     []Hunk
}

func readDocument(path string) (*document, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &document{}, nil
	}
	if err != nil {
		return nil, err
	}
	text := strings.TrimPrefix(string(data), byteOrderMark)
	return &document{text: text, bom: string(data[:len(data)-len(text)]), exists: true}, nil
}

// peek returns the text of a file that is only looked at, or "" if it cannot be read.
func peek(path string) string {
	doc, err := readDocument(path)
	if err != nil {
		return ""
	}
	return doc.text
}

func (d *document) bytes() string { return d.bom + d.text }

// splice replaces a range with text, in the file's own line endings.
func (d *document) splice(start, end int, text string) {
	if strings.Contains(d.text, "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	d.text = d.text[:start] + text + d.text[end:]
}

func (d *document) show(where, removed, added string) {
	d.hunks = append(d.hunks, Hunk{Where: where, Removed: removed, Added: added})
}

func (d *document) lineStart(offset int) int { return strings.LastIndexByte(d.text[:offset], '\n') + 1 }

// lineEnd returns the offset just past the line's newline.
func (d *document) lineEnd(offset int) int {
	if i := strings.IndexByte(d.text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(d.text)
}

func (d *document) indentAt(offset int) string {
	line := d.text[d.lineStart(offset):offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
