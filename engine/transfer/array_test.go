package transfer_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine/transfer"
)

func TestReadsAJSONArray(t *testing.T) {
	rows, bad, err := transfer.ReadRows(strings.NewReader("\uFEFF\r\n [\r\n  {\r\n  \"content\": \"one\"},\r\n 7,\r\n {\"content\": \"two\"}]\r\n"))
	require.NoError(t, err)
	require.Len(t, rows, 2)
	require.Len(t, bad, 1)
	assert.Equal(t, []any{"one", 3, 5, "two", 6}, []any{rows[0].Memory.Content, rows[0].Line, bad[0].Line, rows[1].Memory.Content, rows[1].Line})

	rows, bad, err = transfer.ReadRows(strings.NewReader("[]"))
	require.NoError(t, err)
	assert.Empty(t, rows)
	assert.Empty(t, bad)

	_, _, err = transfer.ReadRows(strings.NewReader("[{\"content\": \"one\"},\n{\"content\" \"two\"}]"))
	assert.ErrorContains(t, err, "line 2")
}
