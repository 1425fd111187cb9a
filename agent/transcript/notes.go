package transcript

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
)

// readNotes visits each top-level list item and paragraph of the Markdown that omp's local back end writes.
func (p *parser) readNotes(source io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(source, longestLine))
	if err != nil {
		return err
	}
	p.turn = Turn{IsNote: true, Agent: "omp", Dir: notesDir(filepath.Dir(p.file.Path))}
	var heading string
	var note []string
	flush := func() {
		if text := strings.TrimSpace(strings.Join(note, "\n")); text != "" {
			p.turn.Assistant = heading + text
			p.finish()
		}
		note = nil
	}
	fenced := false
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\uFEFF")) {
		line = strings.TrimRight(line, " \r\n")
		if strings.HasPrefix(strings.TrimSpace(line), "```") {
			fenced = !fenced
		}
		marker, text, _ := strings.Cut(line, " ")
		leadsOn := len(note) > 0 && strings.HasSuffix(note[0], ":") && marker != "" && !strings.HasPrefix(marker, "#")
		switch {
		case fenced:
			note = append(note, line)
		case marker != "" && strings.Trim(marker, "#") == "":
			flush()
			// The title of the whole file says nothing about a note.
			if heading = ""; marker != "#" {
				heading = strings.TrimSuffix(text, ":") + ": "
			}
		case isBullet(marker) && !leadsOn:
			flush()
			note = append(note, text)
		case line == "" || line == "---":
			flush()
		default:
			note = append(note, line)
		}
	}
	flush()
	return p.err
}

func isBullet(marker string) bool { return marker == "-" || marker == "*" }

// notesDir finds the directory that a folder of notes is about. The folder's name is that path with dashes
// for slashes, which is ambiguous, so it is matched against omp's sessions and then against the disk.
func notesDir(folder string) string {
	name, isEncoded := strings.CutPrefix(strings.TrimSuffix(filepath.Base(folder), "--"), "--")
	if !isEncoded {
		return folder
	}
	sessions := filepath.Join(folder, "..", "..", "sessions")
	projects, _ := os.ReadDir(sessions)
	for _, project := range projects {
		if dir := sessionDir(filepath.Join(sessions, project.Name())); dir != "" && dashed(dir) == name {
			return dir
		}
	}
	if dir := existingDir(string(filepath.Separator), name); dir != "" {
		return dir
	}
	return string(filepath.Separator) + strings.ReplaceAll(name, "-", string(filepath.Separator))
}

func dashed(dir string) string {
	return strings.NewReplacer("/", "-", `\`, "-", ":", "-").Replace(strings.TrimPrefix(dir, "/"))
}

// sessionDir reads the working directory from the header of one session in a folder.
func sessionDir(folder string) string {
	files, _ := Under(folder)
	if len(files) == 0 {
		return ""
	}
	file, err := os.Open(files[0].Path)
	if err != nil {
		return ""
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	for i := 0; i < 3 && lines.Scan(); i++ {
		if dir := gjson.GetBytes(lines.Bytes(), "cwd"); dir.Exists() {
			return dir.Str
		}
	}
	return ""
}

// existingDir returns the directory under parent whose dashed path is rest.
func existingDir(parent, rest string) string {
	for end := 1; end <= len(rest); end++ {
		if end < len(rest) && rest[end] != '-' {
			continue
		}
		dir := filepath.Join(parent, rest[:end])
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			continue
		}
		if end == len(rest) {
			return dir
		}
		if found := existingDir(dir, rest[end+1:]); found != "" {
			return found
		}
	}
	return ""
}
