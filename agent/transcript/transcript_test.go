package transcript_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/agent/transcript"
)

func write(t testing.TB, path, text string) string {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func read(t testing.TB, path string) (turns []transcript.Turn, broken int) {
	t.Helper()
	broken, err := transcript.Read(t.Context(), transcript.File{Path: path}, func(int) {}, func(turn transcript.Turn) error {
		turns = append(turns, turn)
		return nil
	})
	require.NoError(t, err)
	return turns, broken
}

func sample(t testing.TB, name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", name+".jsonl"))
	require.NoError(t, err)
	return string(data)
}

var samples = map[string][][2]string{
	"claude":    {{"first prompt", "Part one.\n\nPart two."}, {"third prompt", "Third answer."}},
	"codex":     {{"first prompt", "First answer."}, {"third prompt", "Third answer."}},
	"codex-old": {{"first prompt", "First answer."}, {"second prompt", "Second answer."}},
	"pi":        {{"first prompt", "First answer."}, {"second prompt", "Second answer."}, {"first prompt", "Answer on another branch."}},
}

func TestEachFormatHoweverItWasSaved(t *testing.T) {
	encoder, err := zstd.NewWriter(nil)
	require.NoError(t, err)
	huge := `{"type":"progress","data":"` + strings.Repeat("x", 17<<20) + "\"}\n"
	for name, want := range samples {
		clean := sample(t, name)
		for file, variant := range map[string]struct {
			text   string
			broken int
		}{
			"clean.jsonl":      {clean, 0},
			"windows.jsonl":    {"\uFEFF" + strings.ReplaceAll(strings.TrimSpace(clean), "\n", "\r\n\r\n"), 0},
			"broken.jsonl":     {strings.Replace(clean, "\n", "\n{\"type\":\"user\",\"mess\nnot json\n", 1) + `{"type":`, 3},
			"long.jsonl":       {strings.Replace(clean, "\n", "\n"+huge, 1), 0},
			"packed.jsonl.zst": {string(encoder.EncodeAll([]byte(clean), nil)), 0},
		} {
			turns, broken := read(t, write(t, filepath.Join(t.TempDir(), file), variant.text))
			var got [][2]string
			for _, turn := range turns {
				got = append(got, [2]string{turn.User, turn.Assistant})
				assert.Equal(t, []string{"/src/shop", "s1", strings.TrimSuffix(name, "-old")}, []string{turn.Dir, turn.Conversation, turn.Agent})
				assert.Equal(t, "2027-01-02", turn.At.Format(time.DateOnly))
			}
			assert.Equal(t, want, got, name+" "+file)
			assert.Equal(t, variant.broken, broken, name+" "+file)
		}
	}
}

func TestOmpNotesFindTheirDirectory(t *testing.T) {
	const notes = "\uFEFF# Memory\r\n\r\n## Build\r\n- Use `make all`,\r\n  never `go build`.\r\n- Needs Go 1.26.\r\n\r\n## Deploy\r\nSteps:\r\n- tag\r\n- push\r\n"
	agent, onDisk := t.TempDir(), filepath.Join(t.TempDir(), "my-web-shop")
	require.NoError(t, os.Mkdir(onDisk, 0o700))
	write(t, filepath.Join(agent, "sessions", "-old", "a.jsonl"), `{"type":"title"}`+"\n"+`{"type":"session","cwd":"/gone/old-app"}`)
	for _, dir := range []string{onDisk, "/gone/old-app"} {
		folder := "-" + strings.ReplaceAll(dir, "/", "-") + "--"
		turns, _ := read(t, write(t, filepath.Join(agent, "memories", folder, "MEMORY.md"), notes))
		var texts []string
		for _, turn := range turns {
			texts = append(texts, turn.Assistant)
			assert.Equal(t, dir, turn.Dir)
			assert.True(t, turn.IsNote)
		}
		assert.Equal(t, []string{"Build: Use `make all`,\n  never `go build`.", "Build: Needs Go 1.26.", "Deploy: Steps:\n- tag\n- push"}, texts)
	}
}

func TestFind(t *testing.T) {
	for _, variable := range []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME", "PI_CODING_AGENT_DIR", "PI_CONFIG_DIR"} {
		t.Setenv(variable, "")
	}
	home, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	want := map[string]string{}
	for path, agent := range map[string]string{
		".claude/projects/-a/s.jsonl": "claude", ".claude/projects/-a/s/subagents/x.jsonl": "", ".claude/projects/-a/memory/MEMORY.md": "", ".claude/history.jsonl": "",
		".codex/sessions/2027/01/02/r.jsonl": "codex", ".codex/archived_sessions/r.jsonl.zst": "codex", ".pi/agent/sessions/--a--/s.jsonl": "pi",
		".omp/agent/sessions/-a/s.jsonl": "omp", ".omp/agent/memories/--a--/MEMORY.md": "omp", ".omp/agent/memories/--a--/raw_memories.md": "",
	} {
		if path = write(t, filepath.Join(home, path), "{}"); agent != "" {
			want[path] = agent
		}
	}
	got := map[string]string{}
	for _, file := range transcript.Find(home) {
		got[file.Path] = file.Agent
	}
	assert.Equal(t, want, got)
}

func TestANamedFileOfAnotherKindIsRefused(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "export.jsonl"), `{"type":"fact","content":"Tabs."}`)
	_, err := transcript.Read(t.Context(), transcript.File{Path: path}, func(int) {}, func(transcript.Turn) error { return nil })
	assert.ErrorContains(t, err, "no transcript")
}

func FuzzRead(f *testing.F) {
	for name := range samples {
		f.Add(sample(f, name))
	}
	f.Add("# A\n- b:\n```\nc")
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.jsonl", "MEMORY.md"} {
			file := transcript.File{Path: write(t, filepath.Join(folder, name), text), Agent: "pi"}
			_, err := transcript.Read(t.Context(), file, func(int) {}, func(turn transcript.Turn) error {
				require.NotEmpty(t, strings.TrimSpace(turn.Assistant))
				return nil
			})
			require.NoError(t, err)
		}
	})
}
