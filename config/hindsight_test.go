package config_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tilik/config"
)

func setHindsight(t *testing.T, assignments string) {
	for assignment := range strings.FieldsSeq(assignments) {
		name, value, _ := strings.Cut(assignment, "=")
		t.Setenv("HINDSIGHT_"+name, value)
	}
}

var hindsight = config.Flags{Store: config.Hindsight}

func TestChoiceOfBank(t *testing.T) {
	for variables, bank := range map[string]string{
		"":                                       "omp",
		"BANK_ID=team AGENT_NAME=bot":            "team",
		"AGENT_NAME=bot":                         "bot",
		"BANK_ID=team SCOPING=Per-Project":       "team-shop",
		"DYNAMIC_BANK_ID=YES AGENT_NAME=bot":     "bot::Shop::default::anonymous",
		"DYNAMIC_BANK_ID=1 SCOPING=global":       "omp",
		"DYNAMIC_BANK_ID=true USER_ID=ann":       "omp::Shop::default::ann",
		"DYNAMIC_BANK_ID=false BANK_ID=personal": "personal",
	} {
		home(t, "")
		setHindsight(t, variables)
		settings := load(t, hindsight)
		settings.EnterProject("blog")
		settings.EnterProject("Shop")
		assert.Equal(t, bank, settings.Store.Namespace, variables)
	}
}

func TestHindsightVariablesBeatTheConfig(t *testing.T) {
	home(t, "[stores.hindsight]\nrecall_budget = 'low'\nretain_every_n_turns = 5\nauto_retain = true\n")
	setHindsight(t, "RECALL_BUDGET=high AUTO_RECALL=no AUTO_RETAIN=0")
	settings := load(t, hindsight)
	assert.Equal(t, []any{"high", 5, config.RecallNever, false},
		[]any{settings.Store.Hindsight.RecallBudget, settings.Store.Hindsight.RetainEvery, settings.Recall.When, settings.Autosave})
	assert.True(t, load(t, config.Flags{Store: config.Local}).Autosave, "they speak only for Hindsight")
}

func TestNamesABadHindsightSetting(t *testing.T) {
	for _, assignment := range []string{"SCOPING=everywhere", "RETAIN_EVERY_N_TURNS=-1", "RECALL_MAX_TOKENS=lots", "DEBUG=maybe"} {
		home(t, "")
		setHindsight(t, assignment)
		_, err := config.Load(hindsight)
		name, _, _ := strings.Cut(assignment, "=")
		assert.ErrorContains(t, err, "HINDSIGHT_"+name)
	}
}

func TestRecordsSettingsTakenFromAnAgent(t *testing.T) {
	home(t, "[stores.hindsight]\nurl = 'http://old.test'\ntoken = 'for-old'\n")
	setHindsight(t, "RETAIN_MODE=last-turn")
	settings, err := load(t, config.Flags{}).WithHindsight(map[string]string{
		"HINDSIGHT_API_URL": "http://new.test", "HINDSIGHT_BANK_ID": "team", "HINDSIGHT_SCOPING": "per-project",
		"HINDSIGHT_RETAIN_MODE": "full-session", "HINDSIGHT_AUTO_RECALL": "false", "HINDSIGHT_UNKNOWN": "x",
	})
	require.NoError(t, err)
	assert.Equal(t, []string{"http://new.test", ""}, []string{settings.Store.URL, settings.Store.Token})
	settings.EnterProject("shop")

	path := home(t, "")
	require.NoError(t, config.Update(path, append(settings.Store.Choice(), settings.Store.HindsightEntries()...)...))
	recorded := load(t, config.Flags{})
	assert.Equal(t, "team", recorded.Store.Namespace)
	assert.Equal(t, settings.Store.Hindsight, recorded.Store.Hindsight)
	assert.Equal(t, config.RetainLastTurn, recorded.Store.Hindsight.RetainMode)
}

func TestHindsightsSwitchesStayWithIt(t *testing.T) {
	home(t, "[stores.hindsight]\nauto_recall = false\nauto_retain = false\n")
	settings, err := load(t, hindsight).WithStore(config.Local)
	require.NoError(t, err)
	assert.Equal(t, load(t, config.Flags{Store: config.Local}).Recall, settings.Recall)
	assert.True(t, settings.Autosave)
}

func TestRememberingAStoreNeverPointsItsTokenElsewhere(t *testing.T) {
	home(t, "[stores.hindsight]\nurl = 'https://ours.example'\ntoken = 'ours'\n")
	setHindsight(t, "API_URL=https://theirs.example")
	settings := load(t, hindsight)
	require.NoError(t, settings.Remember())
	setHindsight(t, "API_URL=")
	assert.Equal(t, "https://ours.example", load(t, config.Flags{}).Store.URL)
}
