package memory_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/memory"
)

func TestParseTimeReadsUsualSpellings(t *testing.T) {
	want := time.Date(2026, 3, 25, 14, 30, 0, 0, time.UTC)
	for _, text := range []string{
		"2026-03-25T14:30:00Z", "2026-03-25T16:30:00.000+02:00", "2026-03-25 14:30", "2026-03-25t14:30:00z", "2026/3/25 14:30:00",
		"25.03.2026 14:30", "3/25/2026 2:30 pm", "March 25, 2026 14:30", "Wed, 25 Mar 2026 14:30:00 GMT", "1774449000", "1774449000000",
	} {
		got, err := memory.ParseTime(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
}

func TestParseTimeRefusesToGuess(t *testing.T) {
	_, err := memory.ParseTime("01/02/2026")
	assert.ErrorContains(t, err, "could be 1 February or 2 January")
}

func TestMetadataKeepsWhatItDoesNotTouch(t *testing.T) {
	var m memory.Memory
	require.NoError(t, json.Unmarshal([]byte(`{"metadata": {"big": 12345678901234567890, "a.b": [1]}}`), &m))
	edited := m.Metadata.With("x.y", "z")
	assert.Contains(t, edited, `"big":12345678901234567890,"a.b":[1],"x.y":"z"`)
	assert.Equal(t, m.Metadata, edited.Without("x.y"))
	assert.True(t, m.Metadata.Equal(`{"a.b":[1],"big":12345678901234567890}`))
	assert.False(t, m.Metadata.Equal(edited))
	assert.Empty(t, memory.Metadata("").With("k", 1).Without("k"))
}

func TestExpiry(t *testing.T) {
	var m memory.Memory
	require.NoError(t, m.SetExpiry("2d", now))
	assert.False(t, m.Expired(now.AddDate(0, 0, 1)))
	assert.True(t, m.Expired(now.AddDate(0, 0, 2)))
	require.Error(t, m.SetExpiry("whenever", now))
	require.NoError(t, m.SetExpiry("", now))
	assert.Empty(t, m.Metadata)
}

func TestProjectTagsIgnoreCase(t *testing.T) {
	m := memory.Memory{Tags: []string{"Project:Shop", "db"}}
	m.AddTags("project:shop", "DB", " db ")
	assert.Equal(t, []string{"Project:Shop", "db", "DB"}, m.Tags)
	assert.True(t, m.InScope("SHOP"))
	assert.False(t, m.InScope("blog"))
	m.RemoveTags("project:SHOP", "db")
	assert.Equal(t, []string{"DB"}, m.Tags)
	assert.True(t, m.InScope("blog"))
}

func TestValidateNamesTheCause(t *testing.T) {
	for want, spoil := range map[string]func(*memory.Memory){
		"empty":             func(m *memory.Memory) { m.Content = " \n" },
		"limit is 100000":   func(m *memory.Memory) { m.Content = strings.Repeat("x", memory.MaxContentBytes+1) },
		"not UTF-8":         func(m *memory.Memory) { m.Content = "caf\xe9" },
		"control character": func(m *memory.Memory) { m.Tags = []string{"a\x1b[31m"} },
		"between 0 and 1":   func(m *memory.Memory) { m.Importance = 5 },
	} {
		m := memory.Memory{Content: "fine", Namespace: "default", Type: "fact"}
		require.NoError(t, m.Validate())
		spoil(&m)
		assert.ErrorIs(t, m.Validate(), memory.ErrInvalid)
		assert.ErrorContains(t, m.Validate(), want)
	}
}
