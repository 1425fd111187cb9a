package hook

import (
	"bytes"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"tilik/engine/failures"
	"tilik/internal/testenv/enginetest"
)

// scratch returns the data folder of an empty embedded store. Package hosttest tests the hook as a process.
func scratch(t testing.TB) string {
	home := t.TempDir()
	t.Setenv("TILIK_HOME", home)
	t.Setenv("TILIK_STORE", "local")
	t.Setenv("TILIK_MODEL", "off")
	t.Setenv("TILIK_DEADLINE_MS", "60000")
	return home
}

type panicking struct{}

func (panicking) Read([]byte) (int, error) { panic("boom") }

func TestAPanicIsRecordedAndShownInTheFooter(t *testing.T) {
	home := scratch(t)
	var out strings.Builder
	Run([]string{"--agent", "pi"}, panicking{}, &out, io.Discard)
	assert.JSONEq(t, `{"systemMessage":"memory: reading the event failed, see /uteke"}`, out.String())
	recorded := failures.Recent(home, "local")
	require.Len(t, recorded, 1)
	assert.Contains(t, recorded[0].Message, "boom")
}

func TestBackoffDoublesUpToALimitAndKeepsSlowSavesFromRecall(t *testing.T) {
	settings := enginetest.Settings(t)
	deadlines := func() [2]time.Duration {
		return [2]time.Duration{loadBackoff(&settings, false).deadline(&settings), loadBackoff(&settings, true).deadline(&settings)}
	}
	loadBackoff(&settings, true).start()
	assert.Equal(t, [2]time.Duration{settings.Deadline, briefSave}, deadlines())
	loadBackoff(&settings, true).end()

	for _, want := range []string{"1m0s", "2m0s", "4m0s", "8m0s", "16m0s", "16m0s"} {
		assert.Equal(t, [2]time.Duration{settings.Deadline, settings.Deadline}, deadlines())
		loadBackoff(&settings, false).start()
		running := loadBackoff(&settings, false)
		running.start()
		length, err := os.ReadFile(running.path)
		require.NoError(t, err)
		assert.Equal(t, want, string(length))
		assert.Equal(t, [2]time.Duration{briefRecall, briefSave}, deadlines())
		require.NoError(t, os.Chtimes(running.path, time.Time{}, time.Now().Add(-time.Second)))
	}
}

func FuzzRun(f *testing.F) {
	home := scratch(f)
	for _, seed := range []string{
		`{"hook_event_name":"SessionStart","session_id":"s","source":"compact","cwd":"/"}`,
		`{"hook_event_name":"UserPromptSubmit","session_id":"s","prompt":"which \"db\" mode? \u0000\ud800 数据库","turn_id":"t"}`,
		`{"hook_event_name":"Stop","session_id":"s","last_assistant_message":"We decided on WAL, because readers blocked the writer.\n` + "```" + `"}`,
		`{"hook_event_name":"SessionEnd","cwd":"\u0000","toggles":{"on":false}}`,
		"null", "\ufeff[",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		var out, errOut strings.Builder
		Run([]string{"--project", "fuzz"}, bytes.NewReader(input), &out, &errOut)
		require.NotContains(t, errOut.String(), "crashed")
		if out.Len() > 0 {
			require.True(t, gjson.Valid(out.String()))
			require.JSONEq(t, `["hookSpecificOutput"]`, gjson.Get(out.String(), "@keys").Raw)
		}
		for _, failure := range failures.Recent(home, "local") {
			require.Equal(t, "reading the event", failure.During, "any event that can be read can be answered: %s", failure.Message)
		}
	})
}
