package transfer_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"tilik/client"
	"tilik/client/uteke"
	"tilik/engine"
	"tilik/engine/transfer"
	"tilik/internal/testenv/enginetest"
	"tilik/internal/testenv/servers"
	"tilik/memory"
)

const sample = `{"id":"0198c0de-0000-7000-8000-000000000001","content":"Backups run nightly.","tags":["project:shop","ops"],"metadata":{"ticket":7},"namespace":"work","memory_type":"fix","importance":0.9,"pinned":true,"author":"pi","author_type":"agent","rooms":["team:ops"],"created_at":"2026-03-25T14:30:00Z","updated_at":"2026-04-01T00:00:00Z","recall_count":4,"access_count":2}
{"content":"Backups run nightly.","tags":["project:blog"],"namespace":"work","created_at":"2026-03-26T00:00:00Z"}
{"content":"図は SVG で保存する。","metadata":{"type":"decision"},"created_at":"2026-03-27T00:00:00Z"}
`

func read(t *testing.T, text string) []transfer.Row {
	t.Helper()
	rows, bad, err := transfer.ReadRows(strings.NewReader(text))
	require.NoError(t, err)
	require.Empty(t, bad)
	return rows
}

func importText(t *testing.T, e *engine.Engine, text string) transfer.Report {
	t.Helper()
	report, err := transfer.Import(t.Context(), e, read(t, text), transfer.Options{})
	require.NoError(t, err)
	return report
}

func exportText(t *testing.T, e *engine.Engine) string {
	t.Helper()
	memories, err := transfer.Export(t.Context(), e, memory.Filter{})
	require.NoError(t, err)
	var out bytes.Buffer
	require.NoError(t, transfer.WriteLines(t.Context(), &out, memories))
	return out.String()
}

func newUteke(t *testing.T) (*engine.Engine, string) {
	url := servers.Uteke(t, servers.UtekeOptions{}).URL
	store, err := uteke.New(client.Options{URL: url})
	require.NoError(t, err)
	return enginetest.On(t, store), url
}

func TestExportThenImportLosesNothing(t *testing.T) {
	first, second := enginetest.New(t), enginetest.New(t)
	require.Equal(t, 3, importText(t, first, sample).Imported)
	exported := exportText(t, first)
	assert.Equal(t, read(t, sample)[0].Memory, read(t, exported)[0].Memory)
	assert.Equal(t, "decision", read(t, exported)[2].Memory.Type)

	importText(t, second, exported)
	assert.Equal(t, exported, exportText(t, second))
}

func TestImportTwiceDoublesNothing(t *testing.T) {
	onUteke, _ := newUteke(t)
	for _, e := range []*engine.Engine{enginetest.New(t), onUteke} {
		require.Equal(t, 3, importText(t, e, sample).Imported)
		all, err := e.List(t.Context(), memory.Filter{}, 0)
		require.NoError(t, err)
		assert.Equal(t, []int{4, 2}, []int{all[2].RecallCount, all[2].AccessCount})

		_, err = e.Commit(t.Context(), engine.Each("edit {}", all[:1], func(m *memory.Memory) { m.Content = "Edited since." }))
		require.NoError(t, err)
		_, err = e.Commit(t.Context(), engine.Forgetting(all[1:2]))
		require.NoError(t, err)

		again := importText(t, e, sample)
		assert.Equal(t, []int{0, 2, 1}, []int{again.Imported, again.Existing, again.Trashed})
	}
}

func TestImportAfterItsUndoBringsTheRowsBack(t *testing.T) {
	e := enginetest.New(t)
	importText(t, e, sample)
	_, err := e.Undo(t.Context(), nil)
	require.NoError(t, err)
	require.Empty(t, exportText(t, e))
	assert.Equal(t, 3, importText(t, e, sample).Imported)
	assert.Len(t, read(t, exportText(t, e)), 3)
}

func TestImportTakesUtekesOwnExport(t *testing.T) {
	server, url := newUteke(t)
	want := memory.Memory{Content: "We chose WAL for concurrent readers.", Tags: []string{"project:shop"}, Type: "decision"}
	_, err := server.Save(t.Context(), want)
	require.NoError(t, err)
	reply, err := http.Get(url + "/export")
	require.NoError(t, err)
	defer reply.Body.Close()
	exported, err := io.ReadAll(reply.Body)
	require.NoError(t, err)

	got := importText(t, enginetest.New(t), string(exported)).Changes[0].After
	assert.Equal(t, []any{want.Content, want.Tags, want.Type}, []any{got.Content, got.Tags, got.Type})
	assert.WithinDuration(t, time.Now(), got.CreatedAt, time.Hour)
	assert.Equal(t, 1, importText(t, server, string(exported)).Existing)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	require.NoError(t, err)
	want := read(t, sample)
	for _, text := range []string{
		"\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n \r\n"),
		utf16,
		strings.NewReplacer(`"content"`, `"Content"`, `"fix"`, `"FIX"`, `true`, `"TRUE"`, `0.9`, `"0.9"`,
			`["project:shop","ops"]`, `"project:shop, ops"`, "2026-03-25T14:30:00Z", "25 March 2026 14:30").Replace(sample),
	} {
		got := read(t, text)
		require.Len(t, got, len(want))
		for i := range want {
			assert.Equal(t, want[i].Memory, got[i].Memory)
		}
	}
}

func TestBadLinesAreNamedAndCostOnlyThemselves(t *testing.T) {
	rows, bad, err := transfer.ReadRows(strings.NewReader(strings.Join([]string{
		`{"content":"Good."}`, `{"content":`, `{"tags":["x"]}`, ``, `{"content":"x","created_at":"01/02/2026"}`,
		`["content"]`, "{\"content\":\"caf\xe9\"}", `{"content":"x","importance":7}`,
	}, "\n")))
	require.NoError(t, err)
	report, err := transfer.Import(t.Context(), enginetest.New(t), rows, transfer.Options{})
	require.NoError(t, err)
	assert.Equal(t, 1, report.Imported)

	var reasons []string
	for _, rejection := range append(bad, report.Rejected...) {
		reasons = append(reasons, fmt.Sprint(rejection.Line, " ", rejection.Reason))
	}
	require.Len(t, reasons, 6)
	for i, want := range []string{"^2 not valid JSON", `^3 no "content"`, "^5 .*1 February or 2 January", "^6 not a JSON object", "^7 not UTF-8", "^8 importance is 7"} {
		assert.Regexp(t, want, reasons[i])
	}

	_, _, err = transfer.ReadRows(strings.NewReader("\n" + strings.Repeat("x", transfer.MaxLineBytes+1)))
	assert.ErrorContains(t, err, "line 2 is longer than")
}

func FuzzReadRows(f *testing.F) {
	f.Add(sample)
	f.Add(`{"content":"x","metadata":[1],"importance":"NaN","created_at":"9999-12-31T23:59:59-23:00","recall_count":1e99}`)
	f.Fuzz(func(t *testing.T, text string) {
		rows, _, _ := transfer.ReadRows(strings.NewReader(text))
		var out bytes.Buffer
		var memories []memory.Memory
		for _, row := range rows {
			memories = append(memories, row.Memory)
		}
		require.NoError(t, transfer.WriteLines(t.Context(), &out, memories), "whatever was read can be written")
		assert.Equal(t, len(rows), strings.Count(out.String(), "\n"))
	})
}
