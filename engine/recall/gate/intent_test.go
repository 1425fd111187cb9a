package gate_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/engine/recall/gate"
)

func TestEveryWordOfTheLexiconIsFound(t *testing.T) {
	require.NotEmpty(t, gate.Fitted)
	for line := range strings.Lines(string(gate.Fitted)) {
		fields := strings.Fields(line)
		tenths, err := strconv.Atoi(fields[1])
		require.NoError(t, err)
		require.InDelta(t, float64(tenths)/10, gate.Fitted.Intent(fields[0]), 1e-9, line)
	}
}

func TestIntentCountsEachWordOnceHoweverItIsTyped(t *testing.T) {
	const lexicon gate.Lexicon = "cant 30\nrename -20\nwe 10\n"
	assert.InDelta(t, 1.0, lexicon.Intent("We can’t, we CAN'T rename it!"), 1e-9)
	for _, unknown := range []string{"", "👍 42", "aaa", "can", "zzz", "直して"} {
		assert.Zero(t, lexicon.Intent(unknown), unknown)
	}
}

func TestASymptomHasIntentAndAChoreHasNone(t *testing.T) {
	assert.Positive(t, gate.Fitted.Intent("our tenants get yesterday's invoices again every morning"))
	assert.Negative(t, gate.Fitted.Intent("tidy the wording of this comment"))
}
